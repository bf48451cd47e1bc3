// Keeps the number of each ball's basket. Basket b splits into halves 2b and 2b + 1, and the
// halves that get a ball are numbered anew.
#include <stdio.h>

#define MOST 1000

int ball[MOST], basket[MOST], renumbered[2 * MOST];

int main(void) {
    FILE *in = fopen("cosulete.in", "r"), *out = fopen("cosulete.out", "w");
    int n, q, divisor, baskets = 1;
    if (!in || !out || fscanf(in, "%d %d", &n, &q) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (fscanf(in, "%d", &ball[i]) != 1) return 1;

    while (q-- > 0 && fscanf(in, "%d", &divisor) == 1) {
        int kept = 0;
        for (int half = 0; half < 2 * baskets; half++) renumbered[half] = -1;
        for (int i = 0; i < n; i++) {
            int half = 2 * basket[i] + (ball[i] % divisor == 0);
            if (renumbered[half] == -1) renumbered[half] = kept++;
            basket[i] = renumbered[half];
        }
        fprintf(out, "%d\n", 2 * baskets - kept);
        baskets = kept;
    }
    return fclose(out) != 0;
}
