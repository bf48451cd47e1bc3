// Wrong on purpose. The vertex with the most neighbours may be far from the centre.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    vector<int> degree(n + 1);
    for (int v; scanf("%d", &v) == 1;) degree[v]++;
    printf("%d\n", int(max_element(degree.begin() + 1, degree.end()) - degree.begin()));
}
