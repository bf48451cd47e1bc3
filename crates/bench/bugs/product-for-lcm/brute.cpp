#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> p(n + 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    vector<int> place = p;
    long long times = 1;
    for (; !is_sorted(place.begin(), place.end()); times++)
        for (int& at : place) at = p[at];
    cout << times << '\n';
}
