// An input validator, which castout made from a task file. The task's own part is at the end.
//
//   validate [--subtask S]... < TEST
//
// Exits with 42 if the test has the exact layout and meets the constraints, and with 43 if not.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// Arithmetic. Nothing wraps: what passes LIMIT stays there.

__extension__ typedef __int128 Int;
__extension__ typedef unsigned __int128 Unsigned;

constexpr Int LIMIT = (Int(1) << 126) - 1;
// A value that is not there, such as a[0], excuses a constraint. A division by zero fails it.
constexpr Int UNDEFINED = LIMIT + 1, ABSENT = LIMIT + 2;

constexpr Int from_digits(const char* digits) {
    Int value = 0;
    while (*digits) value = 10 * value + (*digits++ - '0');
    return value;
}

std::string to_text(Int value) {
    if (value < 0) return "-" + to_text(-value);
    return (value < 10 ? "" : to_text(value / 10)) + char('0' + value % 10);
}

bool is_missing(Int a) { return a > LIMIT; }
bool is_huge(Int a) { return a == LIMIT || a == -LIMIT; }
Int magnitude(Int a) { return a < 0 ? -a : a; }

#define PASS_ON_MISSING(a, b) \
    if (is_missing(a) || is_missing(b)) return std::max(a, b)

Int add(Int a, Int b) {
    PASS_ON_MISSING(a, b);
    if (is_huge(a) || is_huge(b)) return a == -b ? UNDEFINED : is_huge(a) ? a : b;
    return std::clamp(a + b, -LIMIT, LIMIT);
}

Int subtract(Int a, Int b) { return add(a, is_missing(b) ? b : -b); }

Int multiply(Int a, Int b) {
    PASS_ON_MISSING(a, b);
    if (b == 0 || magnitude(a) <= LIMIT / magnitude(b)) return a * b;
    return (a < 0) == (b < 0) ? LIMIT : -LIMIT;
}

// Rounds down.
Int divide(Int a, Int b) {
    PASS_ON_MISSING(a, b);
    if (b == 0 || is_huge(a) || is_huge(b)) return UNDEFINED;
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

Int modulo(Int a, Int b) {
    Int quotient = divide(a, b);
    return is_missing(quotient) ? quotient : a - b * quotient;
}

Int power(Int a, Int b) {
    PASS_ON_MISSING(a, b);
    if (b < 0 || (a < 0 && is_huge(b))) return UNDEFINED;
    Int result = 1;
    // Past 127, only an exponent's parity matters.
    for (b = std::min(b, 128 + b % 2); b > 0; b /= 2, a = multiply(a, a))
        if (b % 2) result = multiply(result, a);
    return result;
}

Int smaller(Int a, Int b) { PASS_ON_MISSING(a, b); return std::min(a, b); }
Int larger(Int a, Int b) { return std::max(a, b); }

// A condition is 1, 0 or missing.
Int is_less(Int a, Int b) { PASS_ON_MISSING(a, b); return a < b; }
Int is_at_most(Int a, Int b) { PASS_ON_MISSING(a, b); return a <= b; }
Int is_equal(Int a, Int b) { PASS_ON_MISSING(a, b); return a == b; }
Int is_unequal(Int a, Int b) { PASS_ON_MISSING(a, b); return a != b; }

Int is_member(Int a, const std::vector<Int>& rising) {
    return is_missing(a) ? a : std::binary_search(rising.begin(), rising.end(), a);
}

// Miller and Rabin's test, with bases that decide every number below 2^64.
Int is_prime(Int n) {
    if (is_missing(n)) return n;
    if (n < 2 || n >> 64) return 0;
    const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    for (int base : bases)
        if (n % base == 0) return n == base;
    Unsigned modulus = n, odd = n - 1;
    int twos = 0;
    for (; odd % 2 == 0; odd /= 2) twos++;
    for (Unsigned base : bases) {
        Unsigned x = 1;
        for (Unsigned rest = odd; rest > 0; rest /= 2, base = base * base % modulus)
            if (rest % 2) x = x * base % modulus;
        bool passes = x == 1;
        for (int k = 0; k < twos && !passes; k++, x = x * x % modulus) passes = x == modulus - 1;
        if (!passes) return 0;
    }
    return 1;
}
