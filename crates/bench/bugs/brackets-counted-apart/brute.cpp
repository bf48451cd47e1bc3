#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int n;
    string s;
    cin >> n >> s;
    while (true) {
        auto place = min(s.find("()"), s.find("{}"));
        if (place == string::npos) break;
        s.erase(place, 2);
    }
    cout << (s.empty() ? "YES" : "NO") << '\n';
}
