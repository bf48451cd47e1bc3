#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        vector<int> ends(2 * (n - 1));
        for (int& v : ends) cin >> v;
        int leaves = 0;
        for (int v = 1; v <= n; v++) leaves += count(ends.begin(), ends.end(), v) == 1;
        cout << leaves << '\n';
    }
}
