#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> p(n + 1), card(n + 1), next(n + 1);
    for (int i = 1; i <= n; i++) {
        cin >> p[i];
        card[i] = i;
    }
    while (k--) {
        for (int i = 1; i <= n; i++) next[p[i]] = card[i];
        card.swap(next);
    }
    for (int i = 1; i <= n; i++) cout << card[i] << " \n"[i == n];
}
