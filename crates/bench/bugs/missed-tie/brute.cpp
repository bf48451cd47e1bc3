#include <algorithm>
#include <iostream>
#include <utility>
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
    // The length of the best path, and then its number of edges.
    vector<pair<long long, int>> best(n + 1, {1e18, 0});
    best[1] = {0, 0};
    for (int round = 0; round < n; round++)
        for (auto [u, v, w] : edges) {
            best[v] = min(best[v], {best[u].first + w, best[u].second + 1});
            best[u] = min(best[u], {best[v].first + w, best[v].second + 1});
        }
    cout << best[n].second << '\n';
}
