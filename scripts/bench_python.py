"""The Python part of scripts/bench. Its argument is the command, to compare with."""

import random
import subprocess
import sys
import timeit
from collections.abc import Callable

import queens_rs as q


def seconds(call: Callable[[], object], runs: int = 5, calls: int = 1) -> float:
    return min(timeit.repeat(call, repeat=runs, number=calls)) / calls


def command(*words: str) -> None:
    subprocess.run([sys.argv[1], *words, "--threads", "1"], stdout=subprocess.DEVNULL, check=True)


def solved(n: int, seed: int | None = None) -> q.Board:
    board = q.solve(n, seed=seed, threads=1)
    assert board is not None
    return board


def puzzles(n: int, given: int, number: int) -> None:
    choose = random.Random(1).sample
    for seed in range(number):
        assert q.count(n, queens=choose(solved(n, seed).queens, given), threads=1) > 0


total = q.count(15)
assert len(q.solutions_array(15)) == sum(1 for _ in q.solutions(15)) == total
assert q.check(solved(10**7, 1))

print(f"count(8): {1e6 * seconds(lambda: q.count(8), calls=1000):.1f} microseconds")
print(f"solve(8): {1e6 * seconds(lambda: q.solve(8), calls=1000):.1f} microseconds")
for name, call, words in [
    ("count(18)", lambda: q.count(18, threads=1), ("count", "18")),
    ("solutions_array(15)", lambda: q.solutions_array(15, threads=1), ("list", "15")),
    ("solve(10**7, seed=1)", lambda: solved(10**7, 1), ("solve", "10000000", "--seed", "1")),
]:
    ours, theirs = seconds(call), seconds(lambda: command(*words))  # noqa: B023
    print(f"{name}: {ours:.3f} s, {ours / theirs:.2f} times the command")
print(f"solutions(15): {total / seconds(lambda: max(q.solutions(15)), 3) / 1e6:.1f} million a second")
for n, given in [(8, 3), (20, 10)]:
    time = seconds(lambda: puzzles(n, given, 100_000), 1)  # noqa: B023
    print(f"100,000 puzzles of n = {n} with {given} queens, made and counted: {time:.2f} s")
