// A first attempt at cealalta, with a mistake for `castout stress` to find.
#include <iostream>
#include <set>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q, number;
    set<int> residues;
    cin >> n;
    while (n--) {
        cin >> number;
        residues.insert(number % 9);
    }
    vector<int> steps(9, 100);
    steps[0] = 0;
    for (int round = 0; round < 9; round++)
        for (int r = 1; r < 9; r++)
            for (int v : residues)
                if (v != 0) steps[r] = min(steps[r], 1 + min(steps[(r + v) % 9], steps[r * v % 9]));
    cin >> q;
    while (q--) {
        cin >> number;
        cout << steps[number % 9] << (q ? ' ' : '\n');
    }
}
