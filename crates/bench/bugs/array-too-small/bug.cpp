#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> tree;

void build(int v, int low, int high) {
    if (low == high) {
        cin >> tree.at(v);
        return;
    }
    int middle = (low + high) / 2;
    build(2 * v, low, middle);
    build(2 * v + 1, middle + 1, high);
    tree.at(v) = min(tree.at(2 * v), tree.at(2 * v + 1));
}

int least(int v, int low, int high, int l, int r) {
    if (r < low || high < l) return 1000000000;
    if (l <= low && high <= r) return tree.at(v);
    int middle = (low + high) / 2;
    return min(least(2 * v, low, middle, l, r), least(2 * v + 1, middle + 1, high, l, r));
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    tree.resize(2 * n);
    build(1, 1, n);
    while (q--) {
        int l, r;
        cin >> l >> r;
        cout << least(1, 1, n, l, r) << '\n';
    }
}
