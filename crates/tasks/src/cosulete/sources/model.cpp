// Plays the game: each round looks at each ball once.
#include <fstream>
#include <utility>
#include <vector>
using namespace std;

using Basket = vector<int>;

int main() {
    ifstream in("cosulete.in");
    ofstream out("cosulete.out");

    int n = 0, q = 0;
    in >> n >> q;
    vector<Basket> baskets = {Basket(n)};
    for (int& ball : baskets[0]) in >> ball;

    for (int round = 0; round < q; round++) {
        int divisor, thrown = 0;
        in >> divisor;
        vector<Basket> kept;
        for (const Basket& basket : baskets) {
            Basket halves[2];
            for (int ball : basket) halves[ball % divisor == 0].push_back(ball);
            for (Basket& half : halves) {
                if (half.empty()) thrown++;
                else kept.push_back(std::move(half));
            }
        }
        baskets.swap(kept);
        out << thrown << '\n';
    }
}
