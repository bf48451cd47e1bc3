// Wrong on purpose: the sum overflows, and the array is one too short.
#include <iostream>

int n, a[1000];

int main() {
    std::cin >> n;
    int sum = 0;
    for (int i = 1; i <= n; i++) {
        std::cin >> a[i];
        sum += a[i];
    }
    std::cout << sum << "\n";
}
