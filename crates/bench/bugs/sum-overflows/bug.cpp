#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    int first = 0, sum = 0, best = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        if (i == 0 || x < first) first = x, sum = 0;
        sum += x;
        best = max(best, sum);
    }
    cout << best << '\n';
}
