#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<pair<int, int>> intervals(n);
    for (auto& [l, r] : intervals) cin >> l >> r;
    sort(intervals.begin(), intervals.end());
    int chosen = 0, last = 0;
    for (auto [l, r] : intervals)
        if (l > last) chosen++, last = r;
    cout << chosen << '\n';
}
