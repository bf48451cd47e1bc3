#include <iostream>
#include <string>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    string s;
    cin >> n >> s;
    int round = 0, curly = 0;
    for (char c : s) {
        round += (c == '(') - (c == ')');
        curly += (c == '{') - (c == '}');
        if (round < 0 || curly < 0) break;
    }
    cout << (round == 0 && curly == 0 ? "YES" : "NO") << '\n';
}
