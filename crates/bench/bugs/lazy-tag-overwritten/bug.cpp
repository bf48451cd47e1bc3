#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<long long> top, pending;

void push(int v) {
    if (pending[v] == 0) return;
    for (int child : {2 * v, 2 * v + 1}) {
        top[child] += pending[v];
        pending[child] = pending[v];
    }
    pending[v] = 0;
}

// Adds x to l..r, and returns the largest value there.
long long add(int v, int low, int high, int l, int r, int x) {
    if (r < low || high < l) return 0;
    if (l <= low && high <= r) {
        pending[v] += x;
        return top[v] += x;
    }
    push(v);
    int middle = (low + high) / 2;
    long long left = add(2 * v, low, middle, l, r, x);
    long long right = add(2 * v + 1, middle + 1, high, l, r, x);
    top[v] = max(top[2 * v], top[2 * v + 1]);
    return max(left, right);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    top.assign(4 * n, 0);
    pending.assign(4 * n, 0);
    while (q--) {
        int kind, l, r, x = 0;
        cin >> kind >> l >> r;
        if (kind == 1) cin >> x;
        long long largest = add(1, 1, n, l, r, x);
        if (kind == 2) cout << largest << '\n';
    }
}
