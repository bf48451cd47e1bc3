// Tries every run.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    std::vector<long long> a(n);
    for (auto &value : a)
        if (scanf("%lld", &value) != 1) return 1;
    long long best = a[0];
    for (int first = 0; first < n; first++) {
        long long sum = 0;
        for (int last = first; last < n; last++) best = std::max(best, sum += a[last]);
    }
    printf("%lld\n", best);
}
