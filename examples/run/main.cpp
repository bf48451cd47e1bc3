// Wrong on purpose: it starts a new run too eagerly.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    long long best = -1e18, run = 0, previous = 0, a;
    while (n-- && scanf("%lld", &a) == 1) {
        run = previous < 0 ? a : run + a;
        best = std::max(best, run);
        previous = a;
    }
    printf("%lld\n", best);
}
