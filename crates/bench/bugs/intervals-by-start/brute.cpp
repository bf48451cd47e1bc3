#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

vector<pair<int, int>> intervals;

int most(int last) {
    int best = 0;
    for (auto [l, r] : intervals)
        if (l > last) best = max(best, 1 + most(r));
    return best;
}

int main() {
    int n;
    cin >> n;
    intervals.resize(n);
    for (auto& [l, r] : intervals) cin >> l >> r;
    cout << most(0) << '\n';
}
