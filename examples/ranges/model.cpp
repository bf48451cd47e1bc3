// A Fenwick tree.
#include <cstdio>

int n, q;
long long a[200001], tree[200001];

void set(int k, long long x) {
    for (int at = k; at <= n; at += at & -at) tree[at] += x - a[k];
    a[k] = x;
}

long long prefix(int k) { return k ? tree[k] + prefix(k & (k - 1)) : 0; }

int main() {
    if (scanf("%d %d", &n, &q) != 2) return 1;
    for (int k = 1, x; k <= n && scanf("%d", &x) == 1; k++) set(k, x);
    for (int kind, u, v; q-- && scanf("%d %d %d", &kind, &u, &v) == 3;) {
        if (kind == 1) set(u, v);
        else printf("%lld\n", prefix(v) - prefix(u - 1));
    }
}
