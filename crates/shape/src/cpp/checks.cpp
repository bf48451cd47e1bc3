
// The kinds of constraint. Each takes its own words, for the message.

[[noreturn]] void fail(const char* words, const std::string& reason) {
    reject("`" + std::string(words) + "` must hold" + reason);
}

void require(Int condition, const char* words) {
    if (condition != 1 && condition != ABSENT) fail(words, "");
}

// Collects tuples, each as a run of numbers.
struct Distinct {
    struct Tuple { size_t start, end; unsigned line; };

    std::vector<Int> numbers;
    std::vector<Tuple> tuples;
    size_t start = 0;

    void add_number(Int value) { numbers.push_back(value); }

    void add_word(const Variable& length, const Variable& letter) {
        add_number(length());
        for (Rows rows(letter.level); rows.next();) add_number(letter());
    }

    void end_tuple() {
        if (std::none_of(numbers.begin() + start, numbers.end(), is_missing))
            tuples.push_back({start, numbers.size(), line});
        start = numbers.size();
    }

    void check(const char* words) {
        const Int* all = numbers.data();
        auto precedes = [all](const Tuple& a, const Tuple& b) {
            return std::lexicographical_compare(all + a.start, all + a.end, all + b.start, all + b.end);
        };
        std::sort(tuples.begin(), tuples.end(), precedes);
        for (size_t k = 1; k < tuples.size(); k++) {
            if (precedes(tuples[k - 1], tuples[k])) continue;
            line = std::max(tuples[k - 1].line, tuples[k].line);
            fail(words, ", but a value comes again");
        }
    }
};

enum Property { ANY = 0, TREE = 1, SIMPLE = 2, CONNECTED = 4, DAG = 8 };

struct Graph {
    std::vector<Int> ends;

    void add_edge(Int u, Int v) {
        if (!is_missing(u) && !is_missing(v)) ends.insert(ends.end(), {u, v});
    }

    void check(Int first, Int last, int properties, const char* words) {
        if (is_missing(first) || is_missing(last)) fail(words, ", but its vertices are undefined");
        // Only the vertices that have edges are numbered, since there may be far more than edges.
        std::vector<Int> met = ends;
        std::sort(met.begin(), met.end());
        met.erase(std::unique(met.begin(), met.end()), met.end());
        auto number = [&](Int vertex) -> size_t { return std::lower_bound(met.begin(), met.end(), vertex) - met.begin(); };

        std::vector<size_t> leaders(met.size()), entering(met.size());
        std::vector<std::vector<size_t>> targets(met.size());
        for (size_t v = 0; v < met.size(); v++) leaders[v] = v;
        auto leader = [&](size_t v) {
            while (leaders[v] != v) v = leaders[v] = leaders[leaders[v]];
            return v;
        };
        std::vector<Int> pairs;
        Int parts = last - first + 1;
        for (size_t k = 0; k < ends.size(); k += 2) {
            size_t u = number(ends[k]), v = number(ends[k + 1]), a = leader(u), b = leader(v);
            if (u == v && (properties & (SIMPLE | DAG))) fail(words, ", but an edge is a loop");
            if (a == b && (properties & TREE)) fail(words, ", but it has a cycle");
            leaders[a] = b, parts -= a != b;
            if (properties & SIMPLE) pairs.push_back(Int(std::min(u, v)) << 64 | std::max(u, v));
            if (properties & DAG) targets[u].push_back(v), entering[v]++;
        }
        std::sort(pairs.begin(), pairs.end());
        if (std::adjacent_find(pairs.begin(), pairs.end()) != pairs.end()) fail(words, ", but an edge comes again");
        if (parts > 1 && (properties & CONNECTED)) fail(words, ", but it falls into " + to_text(parts) + " parts");

        // Vertices that no edge enters are removed, until none is left or a cycle stops it.
        std::vector<size_t> removed;
        for (size_t v = 0; v < met.size(); v++)
            if (entering[v] == 0) removed.push_back(v);
        for (size_t k = 0; k < removed.size(); k++)
            for (size_t v : targets[removed[k]])
                if (--entering[v] == 0) removed.push_back(v);
        if (removed.size() < met.size()) fail(words, ", but it has a cycle");
    }
};

extern const int SUBTASKS;
void read_input();
void check_task();
void check_subtask(int subtask);

int main(int argc, char** argv) {
    std::vector<int> subtasks;
    for (int k = 1; k + 1 < argc; k += 2)
        for (int subtask = 1; subtask <= SUBTASKS; subtask++)
            if (argv[k] == std::string("--subtask") && argv[k + 1] == to_text(subtask)) subtasks.push_back(subtask);
    if (int(2 * subtasks.size()) != argc - 1) {
        std::fprintf(stderr, "usage: validate [--subtask S]... < TEST; there are %d subtasks\n", SUBTASKS);
        return EXIT_FAILURE;
    }
    read_input();
    if (ahead != EOF) reject("expected the file to end");
    line = 0;
    check_task();
    for (int subtask : subtasks) check_subtask(subtask);
    return ACCEPT;
}

// The task.

