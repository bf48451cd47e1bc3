#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> adjacent(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    vector<int> colour(n + 1), stack{1};
    colour[1] = 1;
    bool possible = true;
    while (!stack.empty()) {
        int v = stack.back();
        stack.pop_back();
        for (int u : adjacent[v]) {
            if (colour[u] == colour[v]) possible = false;
            if (colour[u] != 0) continue;
            colour[u] = -colour[v];
            stack.push_back(u);
        }
    }
    cout << (possible ? "YES" : "NO") << '\n';
}
