#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    long long ending_here = 0, best = a[0];
    for (auto x : a) {
        ending_here = max(ending_here + x, x);
        best = max(best, ending_here);
    }
    cout << best << '\n';
}
