#include <iostream>
#include <string>
using namespace std;

int main() {
    string s;
    cin >> s;
    int n = s.size(), border = n - 1;
    while (s.substr(0, border) != s.substr(n - border)) border--;
    cout << border << '\n';
}
