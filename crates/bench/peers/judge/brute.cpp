#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    long long best = a[0];
    for (int first = 0; first < n; first++)
        for (int last = first; last < n; last++)
            best = max(best, accumulate(a.begin() + first, a.begin() + last + 1, 0LL));
    cout << best << '\n';
}
