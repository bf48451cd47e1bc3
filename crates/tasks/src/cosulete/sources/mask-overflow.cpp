#include <algorithm>
#include <fstream>
#include <vector>
using namespace std;

int main() {
    ifstream in("cosulete.in");
    ofstream out("cosulete.out");
    int n, q, divisor, baskets = 1;
    in >> n >> q;
    vector<int> balls(n);
    for (int& ball : balls) in >> ball;

    // Two balls share a basket when the same rounds have divided them.
    vector<unsigned> masks(n);
    while (q-- > 0 && in >> divisor) {
        for (int i = 0; i < n; i++) masks[i] = 2 * masks[i] + (balls[i] % divisor == 0);
        vector<unsigned> sorted = masks;
        sort(sorted.begin(), sorted.end());
        int kept = unique(sorted.begin(), sorted.end()) - sorted.begin();
        out << 2 * baskets - kept << '\n';
        baskets = kept;
    }
}
