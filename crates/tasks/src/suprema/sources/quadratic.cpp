#include <iostream>
#include <vector>
using namespace std;

using Counts = vector<long long>;

// a[r] and b[r] count sequences whose sum leaves r. So does the result, for one of each in a row.
Counts combine(const Counts& a, const Counts& b) {
    int m = a.size();
    Counts c(m);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < m; j++) {
            int r = i + j < m ? i + j : i + j - m;
            c[r] = (c[r] + a[i] * b[j]) % 998244353;
        }
    return c;
}

Counts repeat(const Counts& once, int times) {
    if (times == 1) return once;
    Counts half = repeat(once, times / 2), even = combine(half, half);
    return times % 2 ? combine(even, once) : even;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, base, k, q, number;
    cin >> n >> base >> k;
    int m = base - 1;
    Counts once(m);
    while (n-- > 0 && cin >> number) once[number % m]++;
    Counts ways = repeat(once, k);
    for (cin >> q; q > 0 && cin >> number; q--) cout << ways[(m - number % m) % m] << '\n';
}
