#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& x : a) cin >> x;
    long long best = 0;
    for (int l = 0; l < n; l++) {
        long long sum = 0;
        for (int r = l; r < n && a[r] >= a[l]; r++) sum += a[r];
        best = max(best, sum);
    }
    cout << best << '\n';
}
