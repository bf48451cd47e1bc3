#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int n;
vector<int> a;

long long least(int i, long long difference) {
    if (i == n) return max(difference, -difference);
    return min(least(i + 1, difference + a[i]), least(i + 1, difference - a[i]));
}

int main() {
    cin >> n;
    a.resize(n);
    for (int& x : a) cin >> x;
    cout << least(0, 0) << '\n';
}
