#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector<int> region(h * w);
    for (int at = 0; at < h * w; at++) region[at] = at;
    int regions = 0;
    auto join = [&](int a, int b) {
        if (a == b) return;
        replace(region.begin(), region.end(), a, b);
        regions--;
    };
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            if (grid[y][x] != '.') continue;
            regions++;
            int at = y * w + x;
            if (y > 0 && grid[y - 1][x] == '.') join(region[at], region[at - w]);
            if (x > 0 && grid[y][x - 1] == '.') join(region[at], region[at - 1]);
        }
    cout << regions << '\n';
}
