#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<long long> a(n + 1), tree(n + 1);
    auto add = [&](int k, long long x) {
        for (; k <= n; k += k & -k) tree[k] += x;
    };
    auto prefix = [&](int k) {
        long long sum = 0;
        for (; k > 0; k -= k & -k) sum += tree[k];
        return sum;
    };
    for (int k = 1; k <= n; k++) {
        cin >> a[k];
        add(k, a[k]);
    }
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) add(x, y - a[x]);
        else cout << prefix(y) - prefix(x - 1) << '\n';
    }
}
