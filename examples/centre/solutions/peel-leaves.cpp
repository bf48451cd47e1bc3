// Removes the leaves, layer by layer. The last vertex to go is a centre.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    vector<vector<int>> neighbours(n + 1);
    for (int u, v; scanf("%d %d", &u, &v) == 2;) neighbours[u].push_back(v), neighbours[v].push_back(u);
    vector<int> degree(n + 1), queue;
    for (int v = 1; v <= n; v++)
        if ((degree[v] = neighbours[v].size()) <= 1) queue.push_back(v);
    for (size_t i = 0; i < queue.size(); i++)
        for (int next : neighbours[queue[i]])
            if (--degree[next] == 1) queue.push_back(next);
    printf("%d\n", queue.back());
}
