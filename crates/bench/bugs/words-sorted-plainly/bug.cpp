#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<string> words(n);
    for (auto& word : words) cin >> word;
    sort(words.begin(), words.end());
    for (auto& word : words) cout << word;
    cout << '\n';
}
