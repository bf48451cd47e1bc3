#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    long long ending, best = 0;
    cin >> n >> ending;
    for (int i = 1; i < n; i++) {
        long long x;
        cin >> x;
        best = max(best, ending + x);
        ending = max(x, ending + x);
    }
    cout << best << '\n';
}
