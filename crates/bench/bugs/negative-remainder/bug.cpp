#include <iostream>
#include <map>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    map<long long, int> seen{{0, 1}};
    long long sum = 0, runs = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        sum += x;
        runs += seen[sum % k]++;
    }
    cout << runs << '\n';
}
