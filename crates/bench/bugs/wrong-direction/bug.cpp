#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    vector<int> p(n + 1), card(n + 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    for (int i = 1; i <= n; i++) {
        if (card[i] != 0) continue;
        vector<int> cycle{i};
        for (int at = p[i]; at != i; at = p[at]) cycle.push_back(at);
        int length = cycle.size();
        for (int j = 0; j < length; j++) card[cycle[j]] = cycle[(j + k) % length];
    }
    for (int i = 1; i <= n; i++) cout << card[i] << " \n"[i == n];
}
