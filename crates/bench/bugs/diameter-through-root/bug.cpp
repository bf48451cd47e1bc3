#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

vector<vector<int>> adjacent;

int height(int v, int parent) {
    int best = 0;
    for (int u : adjacent[v])
        if (u != parent) best = max(best, height(u, v));
    return best + 1;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    adjacent.assign(n + 1, {});
    for (int i = 1; i < n; i++) {
        int u, v;
        cin >> u >> v;
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    int first = 0, second = 0;
    for (int child : adjacent[1]) {
        second = max(second, height(child, 1));
        if (second > first) swap(first, second);
    }
    cout << first + second << '\n';
}
