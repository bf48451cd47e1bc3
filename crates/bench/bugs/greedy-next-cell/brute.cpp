#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<vector<int>> a;

long long least(int y, int x) {
    if (y == 0 && x == 0) return a[y][x];
    if (y == 0) return a[y][x] + least(y, x - 1);
    if (x == 0) return a[y][x] + least(y - 1, x);
    return a[y][x] + min(least(y - 1, x), least(y, x - 1));
}

int main() {
    int h, w;
    cin >> h >> w;
    a.assign(h, vector<int>(w));
    for (auto& row : a)
        for (int& x : row) cin >> x;
    cout << least(h - 1, w - 1) << '\n';
}
