#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Edge {
    int u, v, w;
};

int main() {
    int n, m;
    cin >> n >> m;
    vector<Edge> edges(m);
    for (auto& [u, v, w] : edges) cin >> u >> v >> w;
    vector<long long> d(n + 1, 1e18);
    d[1] = 0;
    for (int round = 0; round < n; round++)
        for (auto [u, v, w] : edges) {
            d[v] = min(d[v], d[u] + w);
            d[u] = min(d[u], d[v] + w);
        }
    cout << d[n] << '\n';
}
