#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<vector<int>> adjacent;

int farthest(int v, int from) {
    int best = 0;
    for (int u : adjacent[v])
        if (u != from) best = max(best, 1 + farthest(u, v));
    return best;
}

int main() {
    int n;
    cin >> n;
    adjacent.assign(n + 1, {});
    for (int i = 1; i < n; i++) {
        int u, v;
        cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    int best = 0;
    for (int v = 1; v <= n; v++) best = max(best, farthest(v, 0));
    cout << best << '\n';
}
