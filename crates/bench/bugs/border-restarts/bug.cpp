#include <iostream>
#include <string>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string s;
    cin >> s;
    int n = s.size(), border = 0;
    for (int i = 1; i < n; i++) {
        if (s[i] != s[border]) border = 0;
        if (s[i] == s[border]) border++;
    }
    cout << border << '\n';
}
