#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    auto reached = [&](int y, int x) {
        return 0 <= y && y < h && 0 <= x && x < w && grid[y][x] == 'o';
    };
    if (grid[0][0] == '.') grid[0][0] = 'o';
    for (bool changed = true; changed;) {
        changed = false;
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) {
                if (grid[y][x] != '.') continue;
                if (reached(y - 1, x) || reached(y + 1, x) || reached(y, x - 1) || reached(y, x + 1))
                    grid[y][x] = 'o', changed = true;
            }
    }
    cout << (reached(h - 1, w - 1) ? "YES" : "NO") << '\n';
}
