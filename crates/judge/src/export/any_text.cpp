// The task does not say what its input looks like, so this checks only that a test is text with
// LF line ends. It exits with 42 to accept, and with 43 to reject.
#include <cstdio>

int main() {
    for (int byte; (byte = std::getchar()) != EOF;)
        if (byte < ' ' && byte != '\n' && byte != '\t') return 43;
    return 42;
}
