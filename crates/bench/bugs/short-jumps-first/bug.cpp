#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    const int levels = 18;
    int n, q;
    cin >> n >> q;
    vector up(levels, vector<int>(n + 1, 1));
    vector<int> depth(n + 1);
    for (int v = 2; v <= n; v++) {
        cin >> up[0][v];
        depth[v] = depth[up[0][v]] + 1;
    }
    for (int k = 1; k < levels; k++)
        for (int v = 1; v <= n; v++) up[k][v] = up[k - 1][up[k - 1][v]];
    while (q--) {
        int u, v;
        cin >> u >> v;
        if (depth[u] < depth[v]) swap(u, v);
        int gap = depth[u] - depth[v];
        for (int k = 0; k < levels; k++)
            if (gap >> k & 1) u = up[k][u];
        for (int k = 0; k < levels; k++)
            if (up[k][u] != up[k][v]) u = up[k][u], v = up[k][v];
        cout << (u == v ? u : up[0][u]) << '\n';
    }
}
