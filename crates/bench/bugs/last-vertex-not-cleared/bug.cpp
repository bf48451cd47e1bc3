#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int t;
    cin >> t;
    vector<int> degree(200001);
    while (t--) {
        int n;
        cin >> n;
        for (int v = 0; v < n; v++) degree[v] = 0;
        for (int i = 1; i < n; i++) {
            int u, v;
            cin >> u >> v;
            degree[u]++, degree[v]++;
        }
        int leaves = 0;
        for (int v = 1; v <= n; v++) leaves += degree[v] == 1;
        cout << leaves << '\n';
    }
}
