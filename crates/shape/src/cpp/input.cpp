
// The input. A level is something that repeats: cases, lines, a list, or the letters of a word.

const int ACCEPT = 42, REJECT = 43;
const size_t NO_ROW = size_t(-1);

// For each depth, the current row of the level there, counted from 0.
using Path = std::array<size_t, 8>;
Path path;
// The line of the current row, or 0 for the whole file.
unsigned line = 1;

[[noreturn]] void reject(const std::string& problem) {
    if (line > 0) std::fprintf(stderr, "line %u: ", line);
    std::fprintf(stderr, "%s\n", problem.c_str());
    std::exit(REJECT);
}

// The rows of a level are kept in the order of the file, each at a position.
struct Level {
    struct Span { size_t start = NO_ROW, count = 0; };

    Level* parent;
    int depth;
    std::vector<Span> spans;      // Its rows in each row of its parent, if that kind of row has them.
    std::vector<unsigned> lines;  // Where each row starts.

    Level() : parent(nullptr), depth(0), lines(1) {}
    explicit Level(Level* outer) : parent(outer), depth(outer->depth + 1) {}

    Span span() const {
        if (!parent) return {0, 1};
        size_t outer = parent->position(path[depth - 1]);
        return outer < spans.size() ? spans[outer] : Span();
    }

    size_t position(Int row) const {
        Span rows = span();
        return 0 <= row && row < Int(rows.count) ? rows.start + size_t(row) : NO_ROW;
    }

    // The number of the current row, if the rows are numbered from `first`.
    Int number(Int first) const { return is_missing(first) ? first : first + Int(path[depth]); }
};

// Goes through the rows of a level within the current row of its parent.
struct Rows {
    const Level& level;
    Level::Span span = level.span();
    size_t row = 0, old_row = path[level.depth];
    unsigned old_line = line;

    explicit Rows(const Level& of) : level(of) {}
    ~Rows() { path[level.depth] = old_row, line = old_line; }

    bool next() {
        if (row == span.count) return false;
        line = level.lines[span.start + row];
        path[level.depth] = row++;
        return true;
    }
};

// Adds rows to a level while they are read.
struct NewRows {
    Level& level;
    Int count;

    NewRows(Level& of, Int how_many) : level(of), count(how_many) {
        if (count < 0 || is_missing(count)) reject("what follows has a negative or undefined count");
        level.spans.resize(level.parent->lines.size());
        level.spans.back().start = level.lines.size();
    }

    bool next() {
        if (count-- == 0) return false;
        path[level.depth] = level.spans.back().count++;
        level.lines.push_back(line);
        return true;
    }
};

struct Variable {
    std::string name;
    Level& level;
    Int low, high;
    std::vector<Int> values = {};

    Int in_row(Int row) const {
        size_t position = level.position(row);
        return position < values.size() ? values[position] : ABSENT;
    }

    Int operator()() const { return in_row(path[level.depth]); }

    Int item(Int number, Int first) const {
        return is_missing(number) ? number : is_missing(first) ? first : in_row(number - first);
    }

    Int slice(Int number, Int from, Int to) const {
        if (is_missing(number)) return number;
        if (is_missing(from)) return from;
        if (number < from) return ABSENT;
        return is_missing(to) ? to : number > to ? ABSENT : (*this)();
    }

    void store(Int value) {
        if (value < low || value > high)
            reject(name + " is " + to_text(value) + ", but must be from " + to_text(low) + " to " + to_text(high));
        values.resize(level.lines.size(), ABSENT);
        values.back() = value;
    }
};

// Each use has a type of its own, and so remembers its own last result.
template <class Term>
Int sum(const Level& level, Term term) {
    static Path known_at = {NO_ROW};
    static Int total;
    if (std::equal(path.begin(), path.begin() + level.depth, known_at.begin())) return total;
    known_at = path, total = level.span().start == NO_ROW ? ABSENT : 0;
    for (Rows rows(level); rows.next();) {
        Int value = term();
        if (value != ABSENT) total = add(total, value);
    }
    return total;
}

int ahead = std::getchar();
bool starts_line = true;

// What stands before the next space or the end of the line.
std::string read_token(const std::string& what) {
    if (!starts_line) {
        if (ahead != ' ') reject("expected a space and " + what);
        ahead = std::getchar();
    }
    starts_line = false;
    std::string token;
    for (; ahead > ' '; ahead = std::getchar()) token += char(ahead);
    return token;
}

void read_number(Variable& variable) {
    std::string token = read_token(variable.name);
    const char* digits = token.c_str() + (token[0] == '-');
    bool is_plain = token == "0" || (*digits > '0' && token.size() <= 30);
    for (const char* digit = digits; *digit; digit++) is_plain &= '0' <= *digit && *digit <= '9';
    if (!is_plain) reject("expected " + variable.name + ", an integer in plain digits");
    variable.store(token[0] == '-' ? -from_digits(digits) : from_digits(digits));
}

void read_word(Variable& length, Variable& letter) {
    std::string token = read_token(letter.name);
    length.store(token.size());
    NewRows rows(letter.level, token.size());
    for (unsigned char code : token) {
        if (code < letter.low || code > letter.high) reject(letter.name + " has a letter outside its alphabet");
        rows.next();
        letter.store(code);
    }
}

void read_line_end() {
    if (ahead != '\n') reject("expected the line to end with LF");
    ahead = std::getchar();
    starts_line = true;
    line++;
}
