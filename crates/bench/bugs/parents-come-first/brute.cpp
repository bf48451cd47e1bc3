#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> parent(n + 1), size(n + 1);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    for (int v = 1; v <= n; v++)
        for (int above = v; above != 0; above = parent[above]) size[above]++;
    for (int v = 1; v <= n; v++) cout << size[v] << " \n"[v == n];
}
