// The input validator of @TASK@, which castout made from the task's declaration.
//
//   validate [--subtask S] < TEST
//
// Exits with 42 if the test has the statement's exact layout and bounds, and with 43 if not.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

const int ACCEPT = 42, REJECT = 43, SUBTASKS = @SUBTASKS@;
const char LINE = '\n', SPACE = ' ';

int ahead = getchar();
int line = 1;
bool started = false;

[[noreturn]] void reject(const string& problem) {
    fprintf(stderr, "%s\n", problem.c_str());
    exit(REJECT);
}

[[noreturn]] void expected(const string& what) {
    reject("line " + to_string(line) + ": expected " + what);
}

void read_blank(char blank) {
    if (ahead != blank) expected(blank == LINE ? "the line to end with LF" : "a space");
    line += blank == LINE;
    ahead = getchar();
}

// Takes digits alone, with no leading zero, and fails before the value can overflow.
bool read_number(uint64_t least, uint64_t most, uint64_t& value) {
    int digits = 0;
    for (value = 0; '0' <= ahead && ahead <= '9'; ahead = getchar(), digits++) {
        uint64_t digit = ahead - '0';
        if (digits > 0 && value == 0) return false;
        if (digit > most || value > (most - digit) / 10) return false;
        value = 10 * value + digit;
    }
    return digits > 0 && value >= least;
}

struct Field {
    string name;
    vector<uint64_t> values;

    void at_most(uint64_t most) const {
        for (uint64_t value : values)
            if (value > most) reject("in this subtask " + name + " must be at most " + to_string(most));
    }

    void equals(uint64_t only) const {
        for (uint64_t value : values)
            if (value != only) reject("in this subtask " + name + " must be " + to_string(only));
    }

    void some_multiple_of(uint64_t divisor) const {
        for (uint64_t value : values)
            if (value % divisor == 0) return;
        reject("in this subtask some " + name + " must be a multiple of " + to_string(divisor));
    }
};

// The blank `first` stands before the first value, and `rest` before each other one.
Field read_field(string name, uint64_t count, uint64_t least, uint64_t most, char first, char rest) {
    Field field{name, vector<uint64_t>(count)};
    for (uint64_t i = 0; i < count; i++) {
        if (started) read_blank(i == 0 ? first : rest);
        started = true;
        if (!read_number(least, most, field.values[i]))
            expected(name + ", in plain digits, from " + to_string(least) + " to " + to_string(most));
    }
    return field;
}

int main(int argc, char** argv) {
    int subtask = 0;
    for (int s = 1; s <= SUBTASKS && argc == 3; s++)
        if (argv[1] == string("--subtask") && argv[2] == to_string(s)) subtask = s;
    if (argc > 1 && subtask == 0) {
        fprintf(stderr, "usage: validate [--subtask S] < TEST; there are %d subtasks\n", SUBTASKS);
        return EXIT_FAILURE;
    }

@FIELDS@
    read_blank(LINE);
    if (ahead != EOF) expected("the file to end");

@CONDITIONS@
    return ACCEPT;
}
