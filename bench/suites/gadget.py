"""Smallest gadgets against SAT and enumeration, and the size and speed of quick ones."""

import json
import random
from collections.abc import Callable
from itertools import permutations, product
from statistics import mean
from typing import Any

from harness import Run, Setup, header, measure, python_peer, ratio, require, row, seconds
from pysat.solvers import Solver

Relation = list[str]  # the allowed tuples, such as "001"


def every_tuple(arity: int) -> list[str]:
    return ["".join(digits) for digits in product("01", repeat=arity)]


def tabulated(arity: int, table: int) -> Relation:
    """Bit i of the table is the tuple that spells i."""
    return [it for it in every_tuple(arity) if table >> int(it, 2) & 1]


def by_weight(arity: int, allows: Callable[[int], bool]) -> Relation:
    return [it for it in every_tuple(arity) if allows(it.count("1"))]


ONE = by_weight(3, lambda ones: ones == 1)
NAE3 = by_weight(3, lambda ones: 0 < ones < 3)
OR4 = by_weight(4, lambda ones: ones > 0)
CLAUSES = [[it for it in every_tuple(3) if it != only] for only in ("000", "100", "110", "111")]
MAJORITY_GATE = [it for it in every_tuple(4) if (it[:3].count("1") > 1) == (it[3] == "1")]

# Each with its fewest constraints, as the two peers found them.
MINIMA: dict[str, tuple[Relation, list[Relation], int]] = {
    "EQ": (["00", "11"], [ONE], 2),
    "NEQ": (["01", "10"], [ONE], 2),
    "IMPL": (["00", "01", "11"], [ONE], 3),
    "XOR3": (by_weight(3, lambda ones: ones % 2 == 1), [ONE], 3),
    "OR2": (["01", "10", "11"], [ONE], 4),
    "NAND3": (by_weight(3, lambda ones: ones < 3), [ONE], 4),
    "1in4": (by_weight(4, lambda ones: ones == 1), [ONE], 4),
    "CH": (["010", "100", "101", "110"], [ONE], 5),
    "EVEN3": (by_weight(3, lambda ones: ones % 2 == 0), [ONE], 5),
    "AND gate": (["000", "010", "100", "111"], [ONE], 5),
    "OR3": (by_weight(3, lambda ones: ones > 0), [ONE], 6),
    "NAE3": (NAE3, [ONE], 6),
    "OR4": (OR4, [ONE], 7),
    "NAND4": (by_weight(4, lambda ones: ones < 4), [ONE], 7),
    "2in4": (by_weight(4, lambda ones: ones == 2), [ONE], 7),
    "Majority gate": (MAJORITY_GATE, [ONE], 7),
    "OR4 from 3-clauses": (OR4, CLAUSES, 2),
    "NAE4 from NAE3": (by_weight(4, lambda ones: 0 < ones < 4), [NAE3], 3),
}
# From ONE, for each table of three columns.
TERNARY_MINIMA = (
    "1222222223131341222222133233333223133233232543541341333243542241"
    "2332133323432554133341324322544123434322456565542554544165545464"
    "3334344524353555344545355254545424355254451465533555545465536453"
    "2452355445651453355455546564535345656564666565441453535365444460"
)
SAT_SECONDS = 10
TARGETS_PER_ARITY = 3
PATIENT_SECONDS = 12


def simulated(answer: dict[str, Any], language: list[Relation]) -> Relation:
    """The inputs that extend to a solution of the printed gadget, by an outside SAT solver."""
    numbers = {name: at for at, name in enumerate(answer["inputs"], 1)}
    with Solver(name="minisat22") as solver:

        def literals(names: list[str], digits: str) -> list[int]:
            variables = [numbers.setdefault(name, len(numbers) + 1) for name in names]
            return [it if bit == "1" else -it for it, bit in zip(variables, digits, strict=True)]

        for constraint in answer["constraints"]:
            allowed, names = language[int(constraint["relation"][1:])], constraint["variables"]
            for digits in set(every_tuple(len(names))).difference(allowed):
                solver.add_clause([-it for it in literals(names, digits)])
        inputs = answer["inputs"]
        return [it for it in every_tuple(len(inputs)) if solver.solve(literals(inputs, it))]


def find(
    setup: Setup, target: Relation, language: list[Relation], *flags: str | int, repeats: int = 1
) -> tuple[Run, dict[str, Any]]:
    """Only the empty relation of three columns is ever asked for."""
    using = [f"--using=R{at}={','.join(relation)}" for at, relation in enumerate(language)]
    arguments = ["gadget", "find", ",".join(target) or "FALSE3", *using, "--json", *flags]
    run = measure([setup.hardnut, *arguments], repeats=repeats, codes=(0, 3))
    answer = json.loads(run.stdout)
    require(simulated(answer, language) == target, f"the gadget for {target}")
    return run, answer


def prove(
    setup: Setup, target: Relation, language: list[Relation], minimum: int, repeats: int = 3
) -> Run:
    run, answer = find(setup, target, language, "--smallest", repeats=repeats)
    is_right = answer["minimal"] and len(answer["constraints"]) == minimum
    require(is_right, f"the minimum for {target}")
    return run


def against_sat(setup: Setup) -> None:
    header("Target", "Minimum", "hardnut", "gadget_sat.py", "Ratio")
    for name, (target, language, minimum) in MINIMA.items():
        ours = prove(setup, target, language, minimum)
        relations = (",".join(relation) for relation in (target, *language))
        theirs = measure(python_peer("gadget_sat.py", *relations), limit=SAT_SECONDS)
        require(theirs.timed_out or int(theirs.stdout) == minimum, f"the peer's minimum for {name}")
        over = "over " if theirs.timed_out else ""
        figures = over + seconds(theirs.cpu), over + ratio(theirs.cpu / ours.cpu)
        row(name, minimum, seconds(ours.cpu), *figures)


def against_enumeration(setup: Setup) -> None:
    theirs = measure([setup.compiled("gadget_enumerate.cpp"), 7])
    lines = (map(int, line.split()) for line in theirs.stdout.splitlines())
    sizes = {tuple(tabulated(arity, table)): size for arity, table, size in lines}
    header("Target", "hardnut", "gadget_enumerate.cpp, to 7", "Ratio")
    for name, (target, language, minimum) in MINIMA.items():
        if minimum == 7:
            orders = permutations(range(4))
            forms = (sorted("".join(it[at] for at in order) for it in target) for order in orders)
            require(min(sizes.get(tuple(it), 8) for it in forms) == 7, f"the peer's {name}")
            ours = prove(setup, target, language, minimum)
            row(name, seconds(ours.cpu), seconds(theirs.cpu), ratio(theirs.cpu / ours.cpu))


def ternary(setup: Setup) -> None:
    times = [
        prove(setup, tabulated(3, table), [ONE], int(minimum), repeats=1).cpu
        for table, minimum in enumerate(TERNARY_MINIMA)
    ]
    header("Minima proved", "CPU in all", "Slowest")
    row("All 256 relations of 3 columns, from ONE", seconds(sum(times)), seconds(max(times)))


def random_targets(arity: int) -> list[Relation]:
    generator = random.Random(arity)
    return [tabulated(arity, generator.getrandbits(1 << arity)) for _ in range(TARGETS_PER_ARITY)]


def mean_size(answers: list[dict[str, Any]]) -> float:
    return mean(len(answer["constraints"]) for answer in answers)


def quick(setup: Setup) -> None:
    header("Arity", "Constraints", "Weak construction", "Slowest, wall")
    for arity in (4, 5, 6, 7, 8, 10):
        runs = [find(setup, target, [ONE]) for target in random_targets(arity)]
        weak = "" if arity > 8 else f"{weak_size(setup, arity):,.0f}"
        size = mean_size([answer for _, answer in runs])
        row(arity, f"{size:,.0f}", weak, seconds(max(run.wall for run, _ in runs)))


def weak_size(setup: Setup, arity: int) -> float:
    targets = random_targets(arity)
    return mean_size([find(setup, it, [ONE], "--construction=weak")[1] for it in targets])


def quick_against_best(setup: Setup) -> None:
    header("Arity", "Quick", f"`--smallest`, {PATIENT_SECONDS} s", "Excess", "Lower bound")
    for arity in range(4, 9):
        first, best = (
            [find(setup, target, [ONE], *flags)[1] for target in random_targets(arity)]
            for flags in ([], ["--smallest", "--threads=1", f"--time-limit={PATIENT_SECONDS}"])
        )
        sizes = mean_size(first), mean_size(best)
        bound = mean(answer["lower_bound"] for answer in best)
        excess = f"{sizes[0] / sizes[1] - 1:.0%}"
        row(arity, *(f"{size:.1f}" for size in sizes), excess, f"{bound:.1f}")


SUITES = {
    "gadget-sat": against_sat,
    "gadget-enumeration": against_enumeration,
    "gadget-ternary": ternary,
    "gadget-quick": quick,
    "gadget-best-long": quick_against_best,
}
