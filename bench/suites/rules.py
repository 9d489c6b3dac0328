"""Rule files against memoised Python, and the times of batches, tables and guesses."""

import json
import random
from functools import partial, reduce
from operator import xor
from pathlib import Path
from typing import Any

from harness import (
    BENCH,
    Command,
    Run,
    Setup,
    geometric_mean,
    header,
    in_turns,
    measure,
    python_peer,
    ratio,
    require,
    row,
    seconds,
)

EXAMPLES = BENCH.parent / "examples" / "rules"

# Each has the name of its function in peers/rules_memoised.py.
RULES = {
    "strip": 'f(s) -> f(s[:i]) + f(s[i + 2:]) for i in 0..len(s) - 2 if s[i:i + 2] == ".."',
    "flip": 'f(s) -> f(s[:i] ++ "--" ++ s[i + 2:]) for i in 0..len(s) - 2 if s[i:i + 2] == "++"',
    "treblecross": 'f(s) -> f(set(s, i, "x")) for i in 0..len(s) - 1'
    ' if "x" not in s[max(0, i - 2):i + 3]',
    "ends": "f(xs) -> f([x for x in set(xs, i, xs[i] - k) if x > 0])"
    " if len(xs) > 0 for i in {0, len(xs) - 1} for k in 1..xs[i]",
    "silver_dollar": "f(xs) -> f(set(xs, i, square)) for i in 0..len(xs) - 1"
    " for square in (if i == 0 then 0 else xs[i - 1] + 1)..xs[i] - 1",
    "partition": "f(xs) -> f(sorted(set(xs, i, a) ++ [xs[i] - a]))"
    " for i in 0..len(xs) - 1 for a in 1..xs[i] / 2",
    "chomp": "f(xs) -> f(xs[:i] ++ [min(x, k) for x in xs[i:]])"
    " for i in 0..len(xs) - 1 for k in (i == 0)..xs[i] - 1",
    "palindromes": "f(s) -> f(s[:i]) + f(s[i + 1:]) for i in 1..len(s) - 2 if s[i - 1] == s[i + 1]",
    "divide": "f(xs) -> f(set(xs, i, xs[i] / k)) for i in 0..len(xs) - 1 if xs[i] > 0"
    " for k in {2, 3, 5}",
    "merge": "f(xs) -> f(xs[:i] ++ [abs(xs[i] - xs[i + 1])] ++ xs[i + 2:]) for i in 0..len(xs) - 2",
    "delete": "f(s) -> f(s[:i] ++ s[i + 1:]) for i in 0..len(s) - 1",
}


def letters(alphabet: str, count: int) -> str:
    return "".join(random.Random(count).choices(alphabet, k=count))


Position = tuple[str, str, str | list[int]]
TUNED_ON: list[Position] = [
    ("strip", "400 random cells", letters("......x", 400)),
    ("strip", "2,000 free cells", "." * 2000),
    ("flip", "30 signs", "+" * 30),
    ("treblecross", "33 cells", "." * 33),
    ("ends", "40 heaps up to 20", random.Random(1).choices(range(1, 21), k=40)),
    ("silver_dollar", "6 coins", [4, 9, 13, 18, 22, 27]),
    ("partition", "a heap of 48", [48]),
    ("divide", "3 heaps to 10,000", [9973, 5000, 7777]),
]
OTHERS: list[Position] = [
    ("chomp", "9 rows of 9", [9] * 9),
    ("palindromes", "500 random letters", letters("ab", 500)),
    ("merge", "15 numbers to 1,000", random.Random(2).choices(range(1000), k=15)),
    ("delete", "22 random letters", letters("abcdef", 22)),
]

GUESSES = {
    "Lasker's Nim": "f(n) -> f(k) for k in 0..n - 1\nf(n) -> f(k) + f(n - k) for k in 1..n / 2",
    "Bachet's game": "f(n) -> f(n - k) for k in 1..5",
    "Two-heap Nim": "f(a, b) -> f(k, b) for k in 0..a - 1\nf(a, b) -> f(a, k) for k in 0..b - 1",
    "Wythoff's game": (EXAMPLES / "wythoff.rules").read_text(),
    "The divisor game": (EXAMPLES / "divisors.rules").read_text(),
    "Codeforces 768E": "heap(n, used) -> heap(n - k, used | 1 << k)"
    " for k in 1..n if (used & 1 << k) == 0",
    "Take at most half": (EXAMPLES / "stones.rules").read_text(),
    "Mock Turtles": (EXAMPLES / "mock-turtles.rules").read_text(),
    "Grundy's game": (EXAMPLES / "splitting.rules").read_text(),
}

THREE_HEAPS = (
    "heaps(a, b, c) -> heaps(a - k * x, b - k * y, c - k * z)"
    " for x in 0..1 for y in 0..1 for z in 0..1 if x + y + z > 0 for k in 1..max(a, b, c)"
)
# The published answers of Project Euler 260.
SUMS_OF_LOST_HEAPS = {100: 173_895, 1000: 167_542_057}


def written(setup: Setup, name: str, text: str) -> Path:
    path = setup.work / name
    path.write_text(text)
    return path


def game(setup: Setup, *arguments: str | int | Path, repeats: int = 3) -> tuple[Run, Any]:
    command = [setup.hardnut, "game", *arguments, "--json"]
    run = measure(command, repeats=repeats, codes=(0, 3))
    return run, json.loads(run.stdout)


def wythoff(setup: Setup) -> None:
    side = 300
    header("Wythoff's game", "hardnut, by rule file", "Memoised Python", "Ratio")
    rules = EXAMPLES / "wythoff.rules"
    ours, answer = game(setup, "solve", rules, f"pair({side},{side})", "--moves", 0)
    theirs = measure(python_peer("wythoff_memoised.py", side, side))
    require(answer["grundy"] == int(theirs.stdout), "Wythoff's value")
    row(f"({side}, {side})", seconds(ours.cpu), seconds(theirs.cpu), ratio(theirs.cpu / ours.cpu))


def lists(positions: list[Position], setup: Setup) -> None:
    header("Game", "Position", "hardnut", "Memoised Python", "Ratio")
    ratios = []
    for name, description, position in positions:
        rules = written(setup, f"{name}.rules", RULES[name])
        spelled = json.dumps(position)
        arguments = [f"f({spelled})", "--moves", "0", "--json"]
        solve: Command = [setup.hardnut, "game", "solve", rules, *arguments]
        peer = python_peer("rules_memoised.py", name, spelled)
        ours, theirs = in_turns(3, partial(measure, solve), partial(measure, peer))
        require(json.loads(ours.stdout)["grundy"] == int(theirs.stdout), f"the value of {name}")
        ratios.append(theirs.cpu / ours.cpu)
        row(f"`{name}`", description, seconds(ours.cpu), seconds(theirs.cpu), ratio(ratios[-1]))
    row("Geometric mean", "", "", "", ratio(geometric_mean(ratios)))


def three_heaps(last: int, setup: Setup) -> Run:
    rules = written(setup, "three.rules", THREE_HEAPS)
    run, table = game(setup, "values", rules, "--to", last, "--lost", repeats=1)
    total = sum(sum(heaps) for heaps in table["lost"] if heaps == sorted(heaps))
    require(total == SUMS_OF_LOST_HEAPS[last], "the sum of the lost heaps")
    return run


def nim_batch(lines: int, heaps: int, setup: Setup) -> Run:
    generator = random.Random(lines)
    positions = [[generator.randrange(10**9) for _ in range(heaps)] for _ in range(lines)]
    text = "".join(f"nim {' '.join(map(str, position))}\n" for position in positions)
    run, batch = game(setup, "solve", "--batch", written(setup, "batch.txt", text))
    values = [answer["grundy"] for answer in batch["answers"]]
    require(values == [reduce(xor, position) for position in positions], "the values of a batch")
    return run


def full_size(setup: Setup) -> None:
    header("Work", "Time")
    row("`--batch`: 200,000 Nim heaps on a line", seconds(nim_batch(1, 200_000, setup).cpu))
    row("`--batch`: 100,000 lines of 3 heaps", seconds(nim_batch(100_000, 3, setup).cpu))
    run, table = game(setup, "values", EXAMPLES / "divisors.rules", "--to", 10**6)
    zeros = [(heap & -heap).bit_length() - 1 for heap in range(1, 10**6 + 1)]
    require(table["values"][1:] == zeros, "the values of the divisor game")
    row("The divisor game, heaps to 1,000,000", seconds(run.cpu))
    row("Project Euler 260 to 100, by `--lost`", seconds(three_heaps(100, setup).cpu))
    run, table = game(setup, "values", "0.07", "--to", 10**12, "--count")
    require(abs(table["lost_count"] - 10**12 * 5 // 34) < 34, "the lost heaps of 0.07")
    row("`values 0.07 --to 1000000000000 --count`", seconds(run.cpu))


def three_heaps_to_1000(setup: Setup) -> None:
    run = three_heaps(1000, setup)
    header("Work", "Time", "Memory")
    row("Project Euler 260 to 1,000, by `--lost`", seconds(run.cpu), f"{run.megabytes:.0f} MB")


def guesses(setup: Setup) -> None:
    header("Rule file", "Time", "Tested to", "Guess")
    for name, rules in GUESSES.items():
        term = ["--term", "heap(n, 0)"] if "used" in rules else []
        run, guess = game(setup, "guess", written(setup, "guess.rules", rules), *term)
        require((guess["status"] == "none") == (name == "Grundy's game"), f"the guess for {name}")
        formula = f"`{guess['formula']}`" if guess["formula"] else "None"
        row(name, seconds(run.cpu), f"{guess['tested_to']:,}", formula)


SUITES = {
    "rule-file": wythoff,
    "rule-lists": partial(lists, TUNED_ON),
    "rule-lists-others": partial(lists, OTHERS),
    "rule-full-size": full_size,
    "rule-full-size-long": three_heaps_to_1000,
    "guess": guesses,
}
