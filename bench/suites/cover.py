"""`cover` against HiGHS and CP-SAT on published instances, and Headmaster against a plain table.

The two solvers take many minutes, so their results are kept in the work folder. The suite
`cover-afresh-long` measures them again, side by side. If ortools is in another environment, set
ORTOOLS_PYTHON to its interpreter.
"""

import json
import os
import random
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import staffing
from harness import PEERS, Setup, geometric_mean, header, measure, ratio, require, row, seconds

SOLVERS = {"HiGHS": sys.executable, "CP-SAT": os.environ.get("ORTOOLS_PYTHON", sys.executable)}
PEER_LIMIT = 20
KEPT_RESULT = "cover of"
# By instance and need. A need of None marks an instance of staffing.py, which has its own needs.
OPTIMA: dict[tuple[str, int | None], int] = {
    ("scp41", 1): 429,
    ("scp42", 1): 512,
    ("scp49", 1): 641,
    ("scp51", 1): 253,
    ("scp52", 1): 302,
    ("scp61", 1): 138,
    ("scp62", 1): 146,
    ("scpa1", 1): 253,
    ("scpa2", 1): 252,
    ("scpb1", 1): 69,
    ("scpb2", 1): 76,
    ("scpc1", 1): 227,
    ("scpc2", 1): 219,
    ("scpd1", 1): 60,
    ("scpd2", 1): 66,
    ("scpe1", 1): 5,
    ("scpe2", 1): 5,
    ("scp41", 2): 1148,
    ("scp51", 2): 579,
    ("scp61", 2): 283,
    ("scpa1", 2): 562,
    ("scpb1", 2): 149,
    ("scpc1", 2): 514,
    ("staff8x120rand", None): 82047,
    ("staff8x120corr", None): 186757,
    ("staff20x300rand", None): 147760,
    ("staff20x300corr", None): 382582,
    ("staff60x2000rand", None): 191566,
}
UNPROVED = [("scpcyc06", 1), ("staff60x2000corr", None)]
BEST_KNOWN = {"rail516": 182, "rail582": 211, "scpnre1": 29, "scpnrg1": 176}


@dataclass(frozen=True)
class Problem:
    """As this script reads it. A row lists the columns that hold it, from 0."""

    costs: list[int]
    needs: list[int]
    rows: list[list[int]]

    def cost_of(self, chosen: list[int]) -> int:
        team = set(chosen)
        held = (len(team.intersection(holders)) for holders in self.rows)
        require(all(map(int.__ge__, held, self.needs)), "the team is not a cover")
        return sum(self.costs[column] for column in team)


@dataclass(frozen=True)
class Result:
    cost: int | None
    optimal: bool
    cpu: float
    bound: int | None = None


def read_matrix(path: Path) -> tuple[list[int], list[list[int]]]:
    if path.suffix == ".hgr":
        lines = (line.split() for line in path.read_text().splitlines())
        head, *edges = (words for words in lines if words and words[0] != "c")
        return [1] * int(head[2]), [sorted({int(word) - 1 for word in edge}) for edge in edges]
    numbers = map(int, path.read_text().split())
    height, width = next(numbers), next(numbers)

    def indices() -> list[int]:
        return sorted({next(numbers) - 1 for _ in range(next(numbers))})

    if not path.name.startswith("rail"):
        return [next(numbers) for _ in range(width)], [indices() for _ in range(height)]
    costs: list[int] = []
    rows: list[list[int]] = [[] for _ in range(height)]
    for column in range(width):
        costs.append(next(numbers))
        for index in indices():
            rows[index].append(column)
    return costs, rows


class Case:
    """An instance with its needs."""

    def __init__(self, setup: Setup, name: str, need: int | None) -> None:
        self.setup = setup
        self.name = name if need in (1, None) else f"{name}, need {need}"
        self.flags: list[str | Path]
        if need is None:
            made = staffing.generate(staffing.SHAPES[name])
            self.path = setup.generated(f"{name}.txt", lambda p: p.write_text(made.as_or_library()))
            costs, rows = read_matrix(self.path)
            needs = made.needs
            table = "skill,need\n" + "".join(f"{i},{n}\n" for i, n in enumerate(needs, 1))
            self.flags = ["--needs", setup.generated(f"{name}.csv", lambda p: p.write_text(table))]
        else:
            if setup.cover_data is None:
                sys.exit("this suite needs --cover-data")
            self.path = setup.cover_data / f"{name}.txt"
            costs, rows = read_matrix(self.path)
            needs = [need] * len(rows)
            self.flags = ["--need", str(need)]
        self.problem = Problem(costs, needs, rows)

    def ours(self, *flags: str, repeats: int = 1) -> Result:
        """The whole process, with reading the file and writing the certificate."""
        proof = self.setup.work / "cover.proof"
        command = [self.setup.hardnut, "cover", self.path, *self.flags, *flags, "--json"]
        run = measure([*command, "--certificate", proof], repeats=repeats, codes=(0, 3))
        answer = json.loads(run.stdout)
        cost = self.problem.cost_of([int(name) - 1 for name in answer["chosen"]])
        require(cost == answer["cost"], f"{self.name}: the cost is not that of the team")
        measure([self.setup.hardnut, "check", proof])
        proof.unlink()
        return Result(cost, answer["status"] == "optimal", run.cpu, answer["lower_bound"])

    def peer(self, solver: str) -> Result:
        """The solve call alone. One that hits the limit counts as the limit."""

        def solve(result: Path) -> None:
            result.write_text(json.dumps(asdict(self.problem)))
            run = measure([SOLVERS[solver], PEERS / "cover_mip.py", solver, result, PEER_LIMIT])
            result.write_text(run.stdout)

        kept = self.setup.generated(f"{KEPT_RESULT} {self.name} by {solver}.json", solve)
        answer = json.loads(kept.read_text())
        cost = None if answer["chosen"] is None else self.problem.cost_of(answer["chosen"])
        return Result(cost, answer["optimal"], min(answer["seconds"], PEER_LIMIT))


def optima(setup: Setup) -> None:
    header("Instance", "Optimum", "hardnut", *SOLVERS, *(f"Ratio to {name}" for name in SOLVERS))
    ratios = []
    for (name, need), optimum in OPTIMA.items():
        case = Case(setup, name, need)
        ours, peers = case.ours("--threads", "1", repeats=5), [*map(case.peer, SOLVERS)]
        proved = {ours.cost, *(peer.cost for peer in peers if peer.optimal)}
        require(ours.optimal and proved == {optimum}, f"{case.name} costs {optimum}, not {proved}")
        ratios.append([peer.cpu / ours.cpu for peer in peers])
        times = (seconds(one.cpu) if one.optimal else "limit" for one in [ours, *peers])
        row(case.name, optimum, *times, *map(ratio, ratios[-1]))
    means = (ratio(geometric_mean(column)) for column in zip(*ratios, strict=True))
    row("Geometric mean", "", "", *("" for _ in SOLVERS), *means)


def equal_time(setup: Setup) -> None:
    header(f"One thread, {PEER_LIMIT} s", "hardnut", "Its lower bound", *SOLVERS)
    for name, need in UNPROVED:
        case = Case(setup, name, need)
        ours = case.ours("--threads", "1", "--time-limit", str(PEER_LIMIT))
        row(case.name, ours.cost, ours.bound, *(case.peer(solver).cost for solver in SOLVERS))


def best_known(setup: Setup) -> None:
    header("All cores, 30 s", "Best known", "hardnut", "Its lower bound", "CPU")
    for name, best in BEST_KNOWN.items():
        ours = Case(setup, name, 1).ours("--time-limit", "30")
        row(name, best, ours.cost, ours.bound, seconds(ours.cpu))


def afresh(setup: Setup) -> None:
    for kept in setup.work.glob(f"{KEPT_RESULT} *"):
        kept.unlink()
    optima(setup)
    equal_time(setup)


def write_headmaster(path: Path) -> None:
    rng = random.Random(10817)

    def person() -> str:
        subjects = sorted(rng.sample(range(1, 9), rng.randint(1, 4)))
        return f"{rng.randint(10_000, 50_000)} {' '.join(map(str, subjects))}\n"

    cases = ("8 1 100\n" + "".join(person() for _ in range(101)) for _ in range(1000))
    path.write_text("".join(cases) + "0 0 0\n")


def headmaster(setup: Setup) -> None:
    cases = setup.generated("headmaster.txt", write_headmaster)
    ours = measure([setup.hardnut, "contest", "headmaster"], stdin=cases, repeats=5)
    plain = measure([setup.compiled("plain_headmaster.c")], stdin=cases, repeats=3)
    require(ours.stdout == plain.stdout, "the costs differ from those of the plain table")
    header("Headmaster", "hardnut", "plain_headmaster.c", "Ratio")
    row("1,000 cases", seconds(ours.cpu), seconds(plain.cpu), ratio(plain.cpu / ours.cpu))


SUITES = {
    "cover": optima,
    "cover-equal-time": equal_time,
    "cover-best-known": best_known,
    "cover-afresh-long": afresh,
    "headmaster": headmaster,
}
