#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    vector<int> parent(n + 1);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    while (q--) {
        int u, v;
        cin >> u >> v;
        vector<bool> above(n + 1);
        for (; u != 0; u = parent[u]) above[u] = true;
        while (!above[v]) v = parent[v];
        cout << v << '\n';
    }
}
