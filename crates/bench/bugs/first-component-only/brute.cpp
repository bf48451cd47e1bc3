#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int n;
vector<pair<int, int>> edges;
vector<int> colour;

bool paint(int next) {
    if (next > n) {
        for (auto [u, v] : edges)
            if (colour[u] == colour[v]) return false;
        return true;
    }
    for (int c : {0, 1}) {
        colour[next] = c;
        if (paint(next + 1)) return true;
    }
    return false;
}

int main() {
    int m;
    cin >> n >> m;
    edges.resize(m);
    for (auto& [u, v] : edges) cin >> u >> v;
    colour.resize(n + 1);
    cout << (paint(1) ? "YES" : "NO") << '\n';
}
