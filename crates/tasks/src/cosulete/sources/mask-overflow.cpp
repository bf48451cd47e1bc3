#include <algorithm>
#include <fstream>
#include <vector>
using namespace std;

int main() {
    ifstream fin("cosulete.in");
    ofstream fout("cosulete.out");
    int n, q, divisor, baskets = 1;
    fin >> n >> q;
    vector<int> balls(n);
    for (int& ball : balls) fin >> ball;

    // Two balls share a basket when the same rounds have divided them.
    vector<unsigned> masks(n);
    while (q-- > 0 && fin >> divisor) {
        for (int i = 0; i < n; i++) masks[i] = 2 * masks[i] + (balls[i] % divisor == 0);
        vector<unsigned> sorted = masks;
        sort(sorted.begin(), sorted.end());
        int kept = unique(sorted.begin(), sorted.end()) - sorted.begin();
        fout << 2 * baskets - kept << '\n';
        baskets = kept;
    }
}
