#!/usr/bin/env python3
"""Runs `castout stress` on the bugs beside this file, and prints a Markdown table.

Each folder has a task, a program with a bug, a brute force, and a failing input of the least
size. Size counts numbers, tags and letters, and a comment in the task file states it.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

BUGS = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Outcome:
    least: int
    size: int | None  # None if the bug was not found.
    shrinking_runs: int
    seconds: float


def least_size(name: str) -> int:
    task = BUGS / name / "task.task"
    stated = re.search(r"^# Least size: (\d+)$", task.read_text(), re.MULTILINE)
    if stated is None:
        sys.exit(f"error: {task} has no comment `# Least size: N`")
    return int(stated[1])


def stress(castout: str, name: str, seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as work:
        # In a copy, castout cannot see least.in, and what it saves is thrown away.
        shutil.copytree(
            BUGS / name, Path(work, name), ignore=shutil.ignore_patterns("*.in")
        )
        command = [castout, "stress", f"{name}/task.task", f"{name}/bug.cpp"]
        command += ["--reference", f"{name}/brute.cpp", "--json", "--seed", str(seed)]
        start = time.perf_counter()
        done = subprocess.run(
            command,
            cwd=work,
            env=os.environ | {"CASTOUT_CACHE": str(Path(work, "cache"))},
            capture_output=True,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - start
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"error: castout failed on {name} with seed {seed}\n{done.stderr}")
    report = json.loads(done.stdout)
    if report["verdict"] == "accepted":
        return Outcome(least_size(name), None, 0, seconds)
    return Outcome(least_size(name), report["size"], report["shrinking_runs"], seconds)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_totals(outcomes: list[Outcome]) -> None:
    found = [outcome for outcome in outcomes if outcome.size is not None]
    least = sum(outcome.size == outcome.least for outcome in found)
    print(f"\nFound {len(found)} of {len(outcomes)}, and {least} at the least size.")
    if found:
        runs = [outcome.shrinking_runs for outcome in found]
        print(f"Runs spent shrinking: median {median(runs):g}, total {sum(runs)}.")
    seconds = [outcome.seconds for outcome in outcomes]
    print(
        f"Seconds, with compilation: median {median(seconds):.1f},"
        f" longest {max(seconds):.1f}, total {sum(seconds):.1f}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("castout", help="the executable")
    parser.add_argument("names", nargs="*", help="the bugs to run (default: all)")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], help="default: 0")
    arguments = parser.parse_args()

    castout = shutil.which(arguments.castout)
    if castout is None:
        parser.error(f"{arguments.castout} is not an executable")
    known = sorted(task.parent.name for task in BUGS.glob("*/task.task"))
    for name in arguments.names:
        if name not in known:
            parser.error(f"no bug is named {name}; there are {', '.join(known)}")

    print_row("bug", "seed", "found", "size", "least", "shrinking runs", "seconds")
    print_row("---", "---:", "---", *["---:"] * 4)
    outcomes = []
    for name in arguments.names or known:
        for seed in arguments.seeds:
            outcome = stress(os.path.abspath(castout), name, seed)
            outcomes.append(outcome)
            cells = (
                ("no", "", outcome.least, "")
                if outcome.size is None
                else ("yes", outcome.size, outcome.least, outcome.shrinking_runs)
            )
            print_row(name, seed, *cells, f"{outcome.seconds:.1f}")
    print_totals(outcomes)


if __name__ == "__main__":
    main()
