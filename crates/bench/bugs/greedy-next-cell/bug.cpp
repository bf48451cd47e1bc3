#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector a(h, vector<int>(w));
    for (auto& row : a)
        for (int& x : row) cin >> x;
    int y = 0, x = 0;
    long long sum = a[0][0];
    while (y < h - 1 || x < w - 1) {
        if (y == h - 1 || (x < w - 1 && a[y][x + 1] <= a[y + 1][x])) x++;
        else y++;
        sum += a[y][x];
    }
    cout << sum << '\n';
}
