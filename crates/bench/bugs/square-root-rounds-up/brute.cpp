#include <iostream>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        long long l, r, squares = 0;
        cin >> l >> r;
        for (long long k = 1; k * k <= r; k++) squares += k * k >= l;
        cout << squares << '\n';
    }
}
