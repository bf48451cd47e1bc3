#include <iostream>
#include <set>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int q;
    cin >> q;
    multiset<int> bag;
    while (q--) {
        char kind;
        int x = 0;
        cin >> kind;
        if (kind != '?') cin >> x;
        if (kind == '+') bag.insert(x);
        if (kind == '-') bag.erase(x);
        if (kind == '?') cout << (bag.empty() ? -1 : *bag.begin()) << '\n';
    }
}
