#include <cstdio>
#include <vector>
using namespace std;

// A breadth-first search over the residues.
int fewest_steps(int start, const vector<int>& values) {
    bool present[9] = {};
    for (int value : values) present[value % 9] = true;

    vector<int> steps(9, -1), queue = {start};
    steps[start] = 0;
    for (size_t i = 0; i < queue.size(); i++) {
        int r = queue[i];
        for (int v = 0; v < 9; v++) {
            for (int next : {(r + v) % 9, r * v % 9}) {
                if (!present[v] || steps[next] != -1) continue;
                steps[next] = steps[r] + 1;
                queue.push_back(next);
            }
        }
    }
    return steps[0];
}

int read_number() {
    int number;
    return scanf("%d", &number) == 1 ? number : 0;
}

int main() {
    vector<int> values(read_number());
    for (int& value : values) value = read_number();
    for (int left = read_number(); left > 0; left--) {
        printf("%d%c", fewest_steps(read_number() % 9, values), left > 1 ? ' ' : '\n');
    }
}
