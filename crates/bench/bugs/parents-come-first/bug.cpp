#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> parent(n + 1), size(n + 1, 1);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    for (int v = n; v >= 2; v--) size[parent[v]] += size[v];
    for (int v = 1; v <= n; v++) cout << size[v] << " \n"[v == n];
}
