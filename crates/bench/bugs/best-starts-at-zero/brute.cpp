#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    long long best = a[0] + a[1];
    for (int l = 0; l < n; l++) {
        long long sum = a[l];
        for (int r = l + 1; r < n; r++) {
            sum += a[r];
            best = max(best, sum);
        }
    }
    cout << best << '\n';
}
