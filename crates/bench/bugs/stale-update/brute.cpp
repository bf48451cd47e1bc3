#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    vector<int> a(n + 1);
    for (int k = 1; k <= n; k++) cin >> a[k];
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) {
            a[x] = y;
        } else {
            long long sum = 0;
            for (int k = x; k <= y; k++) sum += a[k];
            cout << sum << '\n';
        }
    }
}
