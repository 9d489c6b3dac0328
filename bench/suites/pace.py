"""`cover` on the hitting set instances of PACE 2025, against RC2 and HiGHS."""

import json
import math
import statistics
import sys
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from harness import Command, Setup, header, measure, python_peer, ratio, require, row, seconds

from suites.cover import Problem, read_matrix

LIMIT = 10
# From github.com/fontanf/setcoveringsolver. They are not proved.
BEST_KNOWN = {"heuristic_004": 2360, "heuristic_009": 2401, "heuristic_011": 14134}


@dataclass(frozen=True)
class Outcome:
    cost: int
    bound: int
    cpu: float
    check_cpu: float
    proof_megabytes: float

    @property
    def is_optimal(self) -> bool:
        return self.cost == self.bound


class Case:
    def __init__(self, setup: Setup, path: Path) -> None:
        self.setup = setup
        self.path = path
        costs, rows = read_matrix(path)
        self.problem = Problem(costs, [1] * len(rows), rows)

    def kind(self) -> str:
        rows = self.problem.rows
        if all(len(holders) == 2 for holders in rows):
            return "Vertex cover"
        return "Dominating set" if len(rows) == len(self.problem.costs) else "3-SAT in disguise"

    def ours(self, limit: int, threads: int = 1) -> Outcome:
        """The whole process, with reading the file and writing the certificate."""
        proof = self.setup.work / "pace.proof"
        flags = ["--threads", str(threads), "--time-limit", str(limit), "--json"]
        command: Command = [self.setup.hardnut, "cover", self.path, "--certificate", proof, *flags]
        run = measure(command, codes=(0, 3))
        answer = json.loads(run.stdout)
        cost = self.problem.cost_of([int(name) - 1 for name in answer["chosen"]])
        require(cost == answer["cost"], f"{self.path.stem}: the cost is not that of the team")
        check = measure([self.setup.hardnut, "check", proof])
        megabytes = proof.stat().st_size / 1e6
        proof.unlink()
        return Outcome(cost, answer["lower_bound"], run.cpu, check.cpu, megabytes)

    def for_a_peer(self) -> Path:
        path = self.setup.work / "pace.json"
        path.write_text(json.dumps(asdict(self.problem)))
        return path

    def rc2(self) -> int | None:
        """The optimum, if it is proved in time."""
        run = measure(python_peer("cover_rc2.py", self.for_a_peer()), limit=LIMIT)
        return None if run.timed_out else self.problem.cost_of(json.loads(run.stdout))

    def highs(self) -> tuple[int | None, int]:
        """The cost of its best cover, and its lower bound."""
        run = measure(python_peer("cover_mip.py", "HiGHS", self.for_a_peer(), LIMIT))
        answer = json.loads(run.stdout)
        return answer["objective"], math.ceil(max(answer["bound"], 0) - 1e-6)


def cases(setup: Setup, pattern: str) -> list[Case]:
    paths = sorted(setup.pace_data.glob(f"{pattern}.hgr")) if setup.pace_data else []
    if not paths:
        sys.exit(f"this suite needs --pace-data, with the files {pattern}.hgr")
    return [Case(setup, path) for path in paths]


def exact(setup: Setup) -> None:
    by_kind: dict[str, list[tuple[Outcome, bool]]] = defaultdict(list)
    for case in cases(setup, "exact_*"):
        ours = case.ours(LIMIT)
        optimum = case.rc2()
        agrees = optimum is None or ours.bound <= optimum <= ours.cost
        require(agrees, f"{case.path.stem} costs {optimum}, not {ours}")
        by_kind[case.kind()].append((ours, optimum is not None))
    by_kind["All"] = [result for results in by_kind.values() for result in results]
    times = ("Median", "Slowest", "Check over solve, worst", "Largest certificate")
    header(f"One thread, {LIMIT} s", "Instances", "RC2 proves", "hardnut proves", *times)
    for kind, results in by_kind.items():
        outcomes = [ours for ours, _ in results]
        row(
            kind,
            len(results),
            sum(by_rc2 for _, by_rc2 in results),
            sum(ours.is_optimal for ours in outcomes),
            seconds(statistics.median(ours.cpu for ours in outcomes)),
            seconds(max(ours.cpu for ours in outcomes)),
            ratio(max(ours.check_cpu / ours.cpu for ours in outcomes)),
            f"{max(ours.proof_megabytes for ours in outcomes):.2g} MB",
        )


def dense(setup: Setup) -> None:
    header("Instance", "Threads, limit", "Cost", "Lower bound", "CPU", "CPU of the check")
    for case in cases(setup, "dense_*"):
        for threads, limit in [(1, 60), (2, 120)]:
            ours = case.ours(limit, threads)
            times = map(seconds, [ours.cpu, ours.check_cpu])
            row(case.path.stem, f"{threads}, {limit} s", ours.cost, ours.bound, *times)
            if ours.is_optimal:
                break


def heuristic(setup: Setup) -> None:
    results = ("hardnut", "Above the best", "Its lower bound", "HiGHS", "Its lower bound")
    header(f"One thread, {LIMIT} s", "Best known", *results)
    for name, best in BEST_KNOWN.items():
        [case] = cases(setup, name)
        ours = case.ours(LIMIT)
        cost, bound = case.highs()
        row(name, best, ours.cost, f"{ours.cost / best - 1:.2%}", ours.bound, cost or "none", bound)


SUITES = {"pace-long": exact, "pace-dense-long": dense, "pace-heuristic": heuristic}
