#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

int main(int, char** arguments) {
    mt19937 random(atoi(arguments[1]));
    int n = uniform_int_distribution(1, 20)(random);
    cout << n << '\n';
    for (int i = 1; i <= n; i++)
        cout << uniform_int_distribution(-1'000'000'000, 1'000'000'000)(random) << " \n"[i == n];
}
