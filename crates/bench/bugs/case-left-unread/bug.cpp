#include <iostream>
using namespace std;

bool increasing() {
    int n = 0, last = 0;
    cin >> n;
    for (int i = 0; i < n; i++) {
        int x = 0;
        cin >> x;
        if (x <= last) return false;
        last = x;
    }
    return true;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int t;
    cin >> t;
    while (t--) cout << (increasing() ? "YES" : "NO") << '\n';
}
