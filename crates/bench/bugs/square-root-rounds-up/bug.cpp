#include <cmath>
#include <iostream>
using namespace std;

long long root(long long x) {
    return sqrt(x);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int t;
    cin >> t;
    while (t--) {
        long long l, r;
        cin >> l >> r;
        cout << root(r) - root(l - 1) << '\n';
    }
}
