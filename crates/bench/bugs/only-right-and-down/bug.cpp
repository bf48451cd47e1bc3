#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector reached(h + 1, vector<bool>(w + 1));
    reached[0][1] = true;
    for (int y = 1; y <= h; y++) {
        string row;
        cin >> row;
        for (int x = 1; x <= w; x++)
            reached[y][x] = row[x - 1] == '.' && (reached[y - 1][x] || reached[y][x - 1]);
    }
    cout << (reached[h][w] ? "YES" : "NO") << '\n';
}
