#include <iostream>
#include <set>
using namespace std;

// The residues that a start can have become, before its multiplication and after it.
int fewest_steps(int start, const set<int>& values) {
    set<int> before = {start}, after;
    int steps = 0;
    while (!before.count(0) && !after.count(0)) {
        set<int> next_before, next_after;
        for (int v : values) {
            for (int r : before) next_before.insert((r + v) % 9);
            for (int r : before) next_after.insert(r * v % 9);
            for (int r : after) next_after.insert((r + v) % 9);
        }
        before = next_before;
        after = next_after;
        steps++;
    }
    return steps;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q, number, answer[9];
    set<int> values;
    for (cin >> n; n > 0 && cin >> number; n--) values.insert(number % 9);
    for (int r = 0; r < 9; r++) answer[r] = fewest_steps(r, values);
    for (cin >> q; q > 0 && cin >> number; q--) cout << answer[number % 9] << (q > 1 ? ' ' : '\n');
}
