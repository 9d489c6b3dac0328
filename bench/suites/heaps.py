"""Heap games against ogsolve and a plain loop, and nut chocolate."""

import json
import random
import re
from functools import partial
from pathlib import Path

from harness import (
    Run,
    Setup,
    geometric_mean,
    header,
    in_turns,
    measure,
    ratio,
    require,
    row,
    seconds,
)

SPARSE_GAMES = [
    ("0.6", 200_000),
    ("0.376", 250_000),
    ("0.106", 4_000_000),
    ("0.354", 1_000_000),
    ("0.127", 90_000),
    # These three have no known period.
    ("0.14", 200_000),
    ("0.64", 400_000),
    ("0.104", 2_000_000),
]
# From few rare heaps to many.
OTHER_GAMES = [
    ("0.454", 3_000_000),
    ("0.167", 1_000_000),
    ("0.774", 500_000),
    ("0.161", 200_000),
    ("0.142", 300_000),
    ("0.74", 50_000),
    ("0.163", 40_000),
    ("0.162", 60_000),
    ("0.146", 40_000),
    ("0.164", 40_000),
]
DENSE_GAMES = [("0.007", 50_000), ("0.76", 50_000), ("0.06", 40_000), ("0.006", 40_000)]
PUBLISHED_PERIODS = {"0.376": (2_268_248, 4), "0.354": (10_061_916, 1180)}
LONG_PERIODS = {"0.454": (160_949_019, 60_620_715)}
BAR_SIDE = 4000


def run_values(setup: Setup, code: str, last: int) -> tuple[Run, list[int]]:
    """Our time includes writing every value."""
    arguments = ["game", "values", code, "--to", str(last), "--threads", "1", "--json"]
    run = measure([setup.hardnut, *arguments], repeats=3)
    return run, json.loads(run.stdout)["values"]


def fletcher_checksum(values: list[int]) -> int:
    """What ogsolve prints of all its values."""
    total = total_of_totals = 0
    for value in values:
        total += value
        total_of_totals += total
    return (total_of_totals & 0xFFFF) << 16 | total & 0xFFFF


def best_ogsolve(code: str, last: int) -> tuple[str, Run]:
    """The faster of its two methods. The second is stopped once it has lost."""
    command = ["ogsolve", code, "-n", str(last), "-m"]
    runs = {"rc2": measure([*command, "rc2"])}
    runs["rcs"] = measure([*command, "rcs"], limit=1.2 * runs["rc2"].wall)
    finished = {method: run for method, run in runs.items() if not run.timed_out}
    return min(finished.items(), key=lambda item: item[1].cpu)


def against_ogsolve(games: list[tuple[str, int]], setup: Setup) -> None:
    header("Game", "Last heap", "hardnut", "ogsolve", "Ratio")
    ratios = []
    for code, last in games:
        ours, values = run_values(setup, code, last)
        method, theirs = best_ogsolve(code, last)
        checksum = re.findall(r"checksum: ([0-9A-F]+)", theirs.stdout)[0]
        require(int(checksum, 16) == fletcher_checksum(values), f"the values of {code}")
        ratios.append(theirs.cpu / ours.cpu)
        peer = f"{seconds(theirs.cpu)} ({method})"
        row(code, f"{last:,}", seconds(ours.cpu), peer, ratio(ratios[-1]))
    row("Geometric mean", "", "", "", ratio(geometric_mean(ratios)))


def dense_games(setup: Setup) -> None:
    header("Game", "Last heap", "hardnut", "plain_grundy.c", "Ratio")
    for code, last in DENSE_GAMES:
        ours, values = run_values(setup, code, last)
        theirs = measure([setup.compiled("plain_grundy.c"), code, last], repeats=3)
        require(int(theirs.stdout) == values[last], f"the last value of {code}")
        times = seconds(ours.cpu), seconds(theirs.cpu)
        row(code, f"{last:,}", *times, ratio(theirs.cpu / ours.cpu))


def periods(published: dict[str, tuple[int, int]], setup: Setup) -> None:
    header("Game", "Preperiod", "Period", "Heaps computed", "CPU", "Memory")
    for code, (preperiod, period) in published.items():
        run = measure([setup.hardnut, "game", "period", code, "--json"])
        answer = json.loads(run.stdout)
        require((answer["preperiod"], answer["period"]) == (preperiod, period), f"{code}'s period")
        counts = (f"{count:,}" for count in (preperiod, period, answer["computed_to"] + 1))
        row(code, *counts, seconds(run.cpu), f"{run.megabytes:.0f} MB")


def survey(setup: Setup) -> None:
    header("Survey", "One thread, wall", "Two threads, wall", "Gain")
    for pattern, last in [("0.1??", 50_000), ("0.???", 20_000)]:
        arguments = ["game", "survey", pattern, "--to", str(last), "--json", "--threads"]
        one, two = in_turns(3, *(partial(measure, [setup.hardnut, *arguments, n]) for n in (1, 2)))
        require(one.stdout == two.stdout, f"the survey of {pattern} on two threads")
        times = seconds(one.wall), seconds(two.wall)
        row(f"`{pattern}` to {last:,}", *times, ratio(one.wall / two.wall))


def write_bar(most_nuts: int, path: Path) -> None:
    generator = random.Random(most_nuts)
    counts = [str(generator.randint(0, most_nuts)) for _ in range(100_000)]
    with path.open("w") as out:
        print(BAR_SIDE, BAR_SIDE, file=out)
        for _ in range(BAR_SIDE):
            print(" ".join(generator.choices(counts, k=BAR_SIDE)), file=out)


def nut_chocolate(setup: Setup) -> None:
    header("Nuts in a square", "hardnut", "Memory", "plain_chocolate.c", "Ratio")
    for most_nuts in (9, 1000, 10**9):
        bar = setup.generated(f"bar-{most_nuts}.txt", partial(write_bar, most_nuts))
        ours = measure([setup.hardnut, "contest", "nut-chocolate"], stdin=bar, repeats=5)
        theirs = measure([setup.compiled("plain_chocolate.c")], stdin=bar, repeats=3)
        require(ours.stdout == theirs.stdout, f"the winner of {bar.name}")
        figures = seconds(ours.cpu), f"{ours.megabytes:.0f} MB", seconds(theirs.cpu)
        row(f"0 to {most_nuts:,}", *figures, ratio(theirs.cpu / ours.cpu))


SUITES = {
    "octal-sparse": partial(against_ogsolve, SPARSE_GAMES),
    "octal-others": partial(against_ogsolve, OTHER_GAMES),
    "octal-dense": dense_games,
    "octal-periods": partial(periods, PUBLISHED_PERIODS),
    "octal-periods-long": partial(periods, LONG_PERIODS),
    "octal-survey": survey,
    "nut-chocolate": nut_chocolate,
}
