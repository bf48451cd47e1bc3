// A number and its digit sum in base B leave the same residue modulo m = B - 1. Let f be the sum
// of t^(v mod m) over the values. In f^K modulo t^m - 1, the coefficient of t^r counts the
// sequences whose sum leaves r.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Poly = vector<unsigned>;
const unsigned MOD = 998244353, GENERATOR = 3;

// Of the two candidates, the wrong one is too large or has wrapped around.
unsigned add(unsigned a, unsigned b) { return min(a + b, a + b - MOD); }
unsigned subtract(unsigned a, unsigned b) { return min(a - b, a - b + MOD); }
unsigned multiply(unsigned a, unsigned b) { return 1ULL * a * b % MOD; }

unsigned power(unsigned base, unsigned exponent) {
    if (exponent == 0) return 1;
    return multiply(power(multiply(base, base), exponent / 2), exponent % 2 ? base : 1);
}

// roots[half + j] is w^j, for a root of unity w of order 2 * half.
Poly make_roots(int points) {
    Poly roots(points, 1);
    for (int half = 1; half < points; half *= 2) {
        unsigned w = power(GENERATOR, (MOD - 1) / (2 * half));
        for (int j = 1; j < half; j++) roots[half + j] = multiply(roots[half + j - 1], w);
    }
    return roots;
}

// The values of a polynomial at the roots of unity, in bit-reversed order.
Poly evaluate(Poly a, const Poly& roots) {
    int points = roots.size();
    a.resize(points);
    for (int half = points / 2; half >= 1; half /= 2)
        for (int start = 0; start < points; start += 2 * half)
            for (int j = 0; j < half; j++) {
                unsigned low = a[start + j], high = a[start + half + j];
                a[start + j] = add(low, high);
                a[start + half + j] = multiply(low + MOD - high, roots[half + j]);
            }
    return a;
}

// The product of two evaluated polynomials, as coefficients modulo t^m - 1.
Poly product(Poly a, const Poly& b, const Poly& roots, int m) {
    int points = roots.size();
    for (int i = 0; i < points; i++) a[i] = multiply(a[i], b[i]);
    for (int half = 1; half < points; half *= 2)
        for (int start = 0; start < points; start += 2 * half)
            for (int j = 0; j < half; j++) {
                unsigned low = a[start + j], high = multiply(a[start + half + j], roots[half + j]);
                a[start + j] = add(low, high);
                a[start + half + j] = subtract(low, high);
            }
    // Evaluating twice gives the coefficients times the number of points, and all but one reversed.
    reverse(a.begin() + 1, a.end());
    unsigned scale = power(points, MOD - 2);
    Poly folded(m);
    for (int i = 0; i < points; i++) folded[i % m] = add(folded[i % m], multiply(a[i], scale));
    return folded;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int n, base, k;
    cin >> n >> base >> k;
    int m = base - 1;
    Poly ways(m);
    for (int i = 0; i < n; i++) {
        int value;
        cin >> value;
        ways[value % m]++;
    }

    int points = 1;
    while (points < 2 * m - 1) points *= 2;
    Poly roots = make_roots(points), f = evaluate(ways, roots);

    // From K's highest bit down, ways is f to the power of the bits read so far.
    int bit = 0;
    while (k >> bit > 1) bit++;
    while (bit-- > 0) {
        Poly evaluated = evaluate(ways, roots);
        ways = product(evaluated, evaluated, roots, m);
        if (k >> bit & 1) ways = product(evaluate(ways, roots), f, roots, m);
    }

    int q;
    cin >> q;
    for (int i = 0; i < q; i++) {
        int x;
        cin >> x;
        cout << ways[(m - x % m) % m] << '\n';
    }
}
