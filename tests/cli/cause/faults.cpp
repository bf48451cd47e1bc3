// The input is the name of a fault, and the number 10.
#include <cstdio>
#include <cstring>
#include <queue>
#include <string>
#include <vector>

int global[10], grid[3][4];

int sign(int n) {
    if (n < 0) return -1;
}

int main() {
    char name[20];
    int n;
    scanf("%19s %d", name, &n);
    std::string fault = name, word = "abc";
    std::vector<int> v(10), w(20);
    std::queue<int> waiting;
    int local[10] = {1, 2}, *heap = new int[n], *volatile nowhere = 0;
    if (fault == "global") global[n] = local[1];
    if (fault == "local") n = local[n - 11];
    if (fault == "row") n = grid[1][n];
    if (fault == "vector") n = v[n];
    if (fault == "either") n = w[n] + v[n];
    if (fault == "string") n = word[n];
    if (fault == "queue") n = waiting.front();
    if (fault == "int") n = n * 300000000;
    if (fault == "long") printf("%lld", -9223372036854775800 - n);
    if (fault == "shift") n = 1 << 4 * n;
    if (fault == "zero") n = 7 % (n - 10);
    if (fault == "return") n = sign(n);
    if (fault == "null") *nowhere = n;
    if (fault == "at") n = v.at(n);
    if (fault == "heap") n = heap[n];
    printf("%d\n", n + global[0]);
}
