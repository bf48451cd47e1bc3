#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<string> words(n);
    for (auto& word : words) cin >> word;
    sort(words.begin(), words.end());
    string best;
    do {
        string joined;
        for (auto& word : words) joined += word;
        if (best.empty() || joined < best) best = joined;
    } while (next_permutation(words.begin(), words.end()));
    cout << best << '\n';
}
