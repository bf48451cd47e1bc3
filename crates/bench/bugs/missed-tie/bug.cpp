#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> adjacent(n + 1);
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        adjacent[u].push_back({v, w});
        adjacent[v].push_back({u, w});
    }
    vector<long long> d(n + 1, 1e18);
    vector<int> steps(n + 1);
    priority_queue<pair<long long, int>> nearest;
    d[1] = 0;
    nearest.push({0, 1});
    while (!nearest.empty()) {
        auto [negated, v] = nearest.top();
        nearest.pop();
        if (-negated != d[v]) continue;
        for (auto [u, w] : adjacent[v]) {
            if (d[v] + w >= d[u]) continue;
            d[u] = d[v] + w;
            steps[u] = steps[v] + 1;
            nearest.push({-d[u], u});
        }
    }
    cout << steps[n] << '\n';
}
