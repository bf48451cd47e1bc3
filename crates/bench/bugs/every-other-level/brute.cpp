#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int n;
vector<int> parent, chosen;

int most(int v) {
    if (v > n) return 0;
    int best = most(v + 1);
    if (!chosen[parent[v]]) {
        chosen[v] = true;
        best = max(best, 1 + most(v + 1));
        chosen[v] = false;
    }
    return best;
}

int main() {
    cin >> n;
    parent.assign(n + 1, 0);
    chosen.assign(n + 1, false);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    cout << most(1) << '\n';
}
