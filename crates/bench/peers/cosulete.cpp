// A plain solution that keeps real baskets.
#include <iostream>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n, q, x;
    std::cin >> n >> q;
    std::vector<std::vector<int>> baskets(1, std::vector<int>(n));
    for (int& ball : baskets[0]) std::cin >> ball;

    while (q-- && std::cin >> x) {
        std::vector<std::vector<int>> kept;
        for (const auto& basket : baskets) {
            std::vector<int> halves[2];
            for (int ball : basket) halves[ball % x == 0].push_back(ball);
            for (auto& half : halves)
                if (!half.empty()) kept.push_back(std::move(half));
        }
        std::cout << 2 * baskets.size() - kept.size() << '\n';
        baskets = std::move(kept);
    }
}
