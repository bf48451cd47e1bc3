// A plain solution: unsynchronised streams, and shortest paths over the nine residues.
#include <algorithm>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q, value;
    bool present[9] = {};
    std::cin >> n;
    while (n-- && std::cin >> value) present[value % 9] = true;

    int steps[9] = {0, 99, 99, 99, 99, 99, 99, 99, 99};
    for (int round = 0; round < 9; round++)
        for (int x = 0; x < 9; x++)
            for (int v = 0; v < 9; v++)
                if (present[v])
                    steps[x] = std::min({steps[x], steps[(x + v) % 9] + 1, steps[x * v % 9] + 1});

    std::cin >> q;
    while (q-- && std::cin >> value) std::cout << steps[value % 9] << (q ? ' ' : '\n');
}
