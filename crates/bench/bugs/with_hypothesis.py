#!/usr/bin/env python3
"""Finds and shrinks four of the bugs with Hypothesis, and prints a Markdown table.

Needs g++ and `pip install hypothesis`. A run is one input given to both programs. An input that
Hypothesis tries again counts once.
"""

import contextlib
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from hypothesis import Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from run import BUGS, least_size, print_row

Lines = Sequence[Sequence[int]]

LONGEST = 30
SEEDS = range(10)
VALUES = st.integers(1, 10**9)


@st.composite
def weights(draw: st.DrawFn) -> Lines:
    a = draw(st.lists(VALUES, min_size=1, max_size=LONGEST))
    return [[len(a)], a]


@st.composite
def updates_and_sums(draw: st.DrawFn) -> Lines:
    a = draw(st.lists(VALUES, min_size=1, max_size=LONGEST))
    place = st.integers(1, len(a))
    update = st.tuples(st.just(1), place, VALUES)
    total = st.tuples(place, place).map(lambda ends: (2, min(ends), max(ends)))
    queries = draw(st.lists(update | total, min_size=1, max_size=LONGEST))
    return [[len(a), len(queries)], a, *queries]


@st.composite
def tree_edges(draw: st.DrawFn, n: int) -> list[tuple[int, int]]:
    """Any tree on 1..n, with the lesser end of each edge first."""
    parents = [draw(st.integers(0, child - 1)) for child in range(1, n)]
    labels = draw(st.permutations(range(1, n + 1)))
    edges = [(labels[parent], labels[child]) for child, parent in enumerate(parents, 1)]
    return [(min(edge), max(edge)) for edge in edges]


@st.composite
def trees(draw: st.DrawFn) -> Lines:
    n = draw(st.integers(1, LONGEST))
    return [[n], *draw(tree_edges(n))]


@st.composite
def connected_graphs(draw: st.DrawFn) -> Lines:
    """Each vertex joins an earlier one, and then more edges are added.

    Drawing n first shrinks far worse, for Hypothesis cannot then delete a vertex.
    """
    link = st.tuples(st.integers(0, LONGEST), VALUES)
    links = draw(st.lists(link, min_size=1, max_size=LONGEST - 1))
    n = len(links) + 1
    edges = {(u % (v - 1) + 1, v): w for v, (u, w) in enumerate(links, 2)}
    edge = st.tuples(st.integers(1, n), st.integers(1, n), VALUES)
    for u, v, w in draw(st.lists(edge, max_size=LONGEST - len(links))):
        if u != v:
            edges.setdefault((min(u, v), max(u, v)), w)
    return [[n, len(edges)], *((u, v, w) for (u, v), w in edges.items())]


STRATEGIES = {
    "greedy-partition": weights(),
    "stale-update": updates_and_sums(),
    "diameter-through-root": trees(),
    "settled-when-pushed": connected_graphs(),
}


class WrongAnswer(Exception):
    pass


def build(source: Path, folder: Path) -> Path:
    program = folder / source.stem
    subprocess.run(["g++", "-std=c++17", "-O2", source, "-o", program], check=True)
    return program


def answer(program: Path, text: str) -> list[str]:
    return subprocess.check_output([program], input=text, text=True).split()


def search(
    inputs: st.SearchStrategy[Lines], bug: Path, brute: Path, start: int
) -> tuple[int, int] | None:
    """The least failing size seen and the runs after the first failure, if any failed."""
    fails: dict[str, bool] = {}

    @seed(start)
    @settings(
        max_examples=10_000,
        deadline=None,
        database=None,
        # Looking for other bugs, or explaining this one, would count as shrinking.
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(inputs)
    def agree(lines: Lines) -> None:
        text = "".join(" ".join(map(str, line)) + "\n" for line in lines)
        if text not in fails:
            fails[text] = answer(bug, text) != answer(brute, text)
        if fails[text]:
            raise WrongAnswer

    with contextlib.suppress(WrongAnswer):
        agree()
    sizes = [len(text.split()) for text, failed in fails.items() if failed]
    if not sizes:
        return None
    first_failure = list(fails.values()).index(True)
    return min(sizes), len(fails) - first_failure - 1


def main() -> None:
    print_row("bug", "least", "size by seed", "at the least", "median shrinking runs")
    print_row("---", "---:", "---", "---:", "---:")
    for name, inputs in STRATEGIES.items():
        with tempfile.TemporaryDirectory() as work:
            bug = build(BUGS / name / "bug.cpp", Path(work))
            brute = build(BUGS / name / "brute.cpp", Path(work))
            results = [search(inputs, bug, brute, start) for start in SEEDS]
        least = least_size(name)
        found = [result for result in results if result]
        print_row(
            name,
            least,
            ", ".join(str(result[0]) if result else "not found" for result in results),
            f"{sum(size == least for size, _ in found)} of {len(SEEDS)}",
            f"{median(runs for _, runs in found):g}" if found else "",
        )


if __name__ == "__main__":
    main()
