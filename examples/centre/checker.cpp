// checker INPUT ANSWER OUTPUT: prints 1 if the output is as central as the answer, and else 0.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<vector<int>> neighbours;

int farthest(int start) {
    vector<int> depth(neighbours.size(), -1), queue{start};
    depth[start] = 0;
    for (size_t i = 0; i < queue.size(); i++)
        for (int next : neighbours[queue[i]])
            if (depth[next] < 0) depth[next] = depth[queue[i]] + 1, queue.push_back(next);
    return depth[queue.back()];
}

int main(int, char** argv) {
    ifstream input(argv[1]), answer(argv[2]), output(argv[3]);
    int n, best, given;
    input >> n;
    answer >> best;
    neighbours.resize(n + 1);
    for (int u, v; input >> u >> v;) neighbours[u].push_back(v), neighbours[v].push_back(u);
    string rest;
    bool is_vertex = output >> given && 1 <= given && given <= n && !(output >> rest);
    bool is_centre = is_vertex && farthest(given) == farthest(best);
    cout << is_centre << '\n';
    cerr << (is_centre ? "a centre" : is_vertex ? "not a centre" : "expected one vertex") << '\n';
}
