#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int q;
    cin >> q;
    vector<int> bag;
    while (q--) {
        char kind;
        int x = 0;
        cin >> kind;
        if (kind != '?') cin >> x;
        if (kind == '+') bag.push_back(x);
        if (kind == '-') {
            auto place = find(bag.begin(), bag.end(), x);
            if (place != bag.end()) bag.erase(place);
        }
        if (kind == '?') cout << (bag.empty() ? -1 : *min_element(bag.begin(), bag.end())) << '\n';
    }
}
