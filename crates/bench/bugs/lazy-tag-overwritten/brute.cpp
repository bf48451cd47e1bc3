#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    vector<long long> a(n + 1);
    while (q--) {
        int kind, l, r;
        cin >> kind >> l >> r;
        if (kind == 1) {
            int x;
            cin >> x;
            for (int k = l; k <= r; k++) a[k] += x;
        } else {
            cout << *max_element(a.begin() + l, a.begin() + r + 1) << '\n';
        }
    }
}
