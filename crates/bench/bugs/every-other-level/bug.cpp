#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> depth(n + 1);
    int odd = 0;
    for (int v = 2; v <= n; v++) {
        int parent;
        cin >> parent;
        depth[v] = depth[parent] + 1;
        odd += depth[v] % 2;
    }
    cout << max(odd, n - odd) << '\n';
}
