// Made by castout. Compares an output with its answer as `castout grade` does.
//
//   on Kilonova:  checker INPUT ANSWER OUTPUT, which prints 1 or 0
//   elsewhere:    checker INPUT ANSWER FEEDBACK_DIR < OUTPUT, which exits with 42 or 43
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
using std::string;

@SETTINGS@

bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

struct Words {
    FILE* file;
    int ahead = getc(file);
    long line = 1;
    // The current word, which is empty at the end, and the blanks before it, with LF for CRLF.
    string word, gap;
    bool starts_line = true;

    explicit Words(FILE* file) : file(file) {}

    void advance() {
        starts_line = word.empty();
        for (gap.clear(); is_blank(ahead); ahead = getc(file)) {
            if (ahead == '\n') {
                if (!gap.empty() && gap.back() == '\r') gap.pop_back();
                starts_line = true, line++;
            }
            gap += char(ahead);
        }
        for (word.clear(); ahead != EOF && !is_blank(ahead); ahead = getc(file))
            word += char(IGNORES_CASE && ahead >= 'A' && ahead <= 'Z' ? ahead - 'A' + 'a' : ahead);
    }

    bool is_indented() const { return starts_line && !gap.empty() && gap.back() != '\n'; }
};

bool read_number(const string& word, double& number) {
    if (word.empty() || word.find_first_not_of("0123456789+-.eE") != string::npos) return false;
    char* end;
    number = strtod(word.c_str(), &end);
    return *end == 0 && std::isfinite(number);
}

bool are_equal(const string& expected, const string& got) {
    double right, given;
    if (expected == got) return true;
    if (!read_number(expected, right) || !read_number(got, given)) return false;
    // The slack covers the rounding of a difference that is exactly the error allowed.
    double difference = std::fabs(right - given), slack = 1 + 1e-9;
    return difference <= ABSOLUTE_ERROR * slack ||
           (RELATIVE_ERROR >= 0 && difference <= RELATIVE_ERROR * std::fabs(right) * slack);
}

// What is wrong with the output, or nothing. It shows none of the answer, since students read it.
string fault(Words expected, Words got) {
    do {
        expected.advance();
        got.advance();
        if (!are_equal(expected.word, got.word)) return "wrong answer on line " + std::to_string(got.line);
        bool is_moved = expected.starts_line != got.starts_line || expected.is_indented() != got.is_indented();
        if ((EXACTLY && expected.gap != got.gap) || (BY_LINES && is_moved && !got.word.empty()))
            return "wrong layout on line " + std::to_string(got.line);
    } while (!got.word.empty());
    return "";
}

int main(int argc, char** argv) {
    if (argc < 4) return EXIT_FAILURE;
    FILE *answer = fopen(argv[2], "rb"), *output = FOR_KILONOVA ? fopen(argv[3], "rb") : stdin;
    FILE* message = FOR_KILONOVA ? stderr : fopen((argv[3] + string("/judgemessage.txt")).c_str(), "w");
    if (!answer || !output || !message) return EXIT_FAILURE;
    string found = fault(Words(answer), Words(output));
    fputs(found.empty() && FOR_KILONOVA ? "translate:success" : found.c_str(), message);
    if (!FOR_KILONOVA) return found.empty() ? 42 : 43;
    puts(found.empty() ? "1" : "0");
}
