// A number and its digit sum leave the same residue modulo 9, so only residues matter.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int NEVER = 100;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int n;
    cin >> n;
    vector<bool> present(9);
    for (int i = 0; i < n; i++) {
        int value;
        cin >> value;
        present[value % 9] = true;
    }

    // steps[r] is the fewest steps from residue r to 0. Each round finds paths one step longer.
    vector<int> steps(9, NEVER);
    steps[0] = 0;
    for (int round = 0; round < 8; round++) {
        vector<int> before = steps;
        for (int r = 0; r < 9; r++) {
            for (int v = 0; v < 9; v++) {
                if (!present[v]) continue;
                steps[r] = min(steps[r], before[(r + v) % 9] + 1);
                steps[r] = min(steps[r], before[r * v % 9] + 1);
            }
        }
    }

    int q;
    cin >> q;
    for (int i = 0; i < q; i++) {
        int x;
        cin >> x;
        cout << (steps[x % 9] == NEVER ? -1 : steps[x % 9]) << (i + 1 < q ? ' ' : '\n');
    }
}
