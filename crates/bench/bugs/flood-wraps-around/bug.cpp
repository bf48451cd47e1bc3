#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    string cells(h * w, '#');
    for (char& c : cells) cin >> c;
    int regions = 0;
    for (int start = 0; start < h * w; start++) {
        if (cells[start] != '.') continue;
        regions++;
        vector<int> stack{start};
        while (!stack.empty()) {
            int at = stack.back();
            stack.pop_back();
            if (at < 0 || at >= h * w || cells[at] != '.') continue;
            cells[at] = '#';
            for (int step : {-w, -1, 1, w}) stack.push_back(at + step);
        }
    }
    cout << regions << '\n';
}
