#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> p(n + 1), seen(n + 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    long long times = 1;
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int at = i; !seen[at]; at = p[at]) seen[at] = true, length++;
        if (length > 0) times *= length;
    }
    cout << times << '\n';
}
