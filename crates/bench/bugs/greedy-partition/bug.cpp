#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& x : a) cin >> x;
    sort(a.rbegin(), a.rend());
    long long light = 0, heavy = 0;
    for (int x : a) {
        light += x;
        if (light > heavy) swap(light, heavy);
    }
    cout << heavy - light << '\n';
}
