"""A number and its digit sum leave the same residue modulo 9, so only residues matter."""

import sys


def fewest_steps(start: int, values: set[int]) -> int:
    """There is always a path: multiply by any v, then add v until 9 divides the number."""
    reached, steps = {start}, 0
    while 0 not in reached:
        reached = {end % 9 for r in reached for v in values for end in (r + v, r * v)}
        steps += 1
    return steps


def main() -> None:
    numbers = [int(word) for word in sys.stdin.read().split()]
    n = numbers[0]
    values = {value % 9 for value in numbers[1 : n + 1]}
    answers = [str(fewest_steps(start, values)) for start in range(9)]
    print(" ".join(answers[x % 9] for x in numbers[n + 2 :]))


main()
