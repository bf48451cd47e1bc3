#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    const long long far = 1e18;
    int n, m;
    cin >> n >> m;
    vector d(n + 1, vector<long long>(n + 1, far));
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        d[u][v] = d[v][u] = w;
    }
    for (int k = 1; k <= n; k++)
        for (int u = 1; u <= n; u++)
            for (int v = 1; v <= n; v++) d[u][v] = min(d[u][v], d[u][k] + d[k][v]);
    cout << (d[1][n] == far ? -1 : d[1][n]) << '\n';
}
