"""`cover` under budgets, rules, capacities and reuse, against HiGHS and CP-SAT."""

import json
import random
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import plans
from harness import PEERS, Run, Setup, geometric_mean, header, measure, ratio, require, row, seconds

from suites.cover import PEER_LIMIT, SOLVERS

Terms = list[tuple[int, int]]


@dataclass
class Model:
    """Minimise `costs·x` over whole x from 0 to `uppers`, with each row at least its need."""

    costs: list[int] = field(default_factory=list)
    uppers: list[int] = field(default_factory=list)
    rows: list[list[int]] = field(default_factory=list)
    coefficients: list[list[int]] = field(default_factory=list)
    needs: list[int] = field(default_factory=list)

    def variable(self, cost: int, upper: int = 1) -> int:
        self.costs.append(cost)
        self.uppers.append(upper)
        return len(self.costs) - 1

    def require(self, terms: Terms, least: int) -> None:
        self.rows.append([variable for variable, _ in terms])
        self.coefficients.append([coefficient for _, coefficient in terms])
        self.needs.append(least)


def worth_of_a_weight(plan: plans.Plan) -> int:
    """More than any team costs, so that weight comes first. It is 0 unless needs are goals."""
    most = plan.budget or (plan.max_members or 0) * max(person.cost for person in plan.people)
    return most and most + 1


def usual_model(plan: plans.Plan) -> Model:
    """With a variable for each assignment, and one objective for weight and cost."""
    model = Model()
    copies = max(need.holders for need in plan.needs) if plan.reuse else 1
    people = {model.variable(person.cost, copies): person for person in plan.people}
    holders: list[Terms] = [[] for _ in plan.needs]
    for chosen, person in people.items():
        assigned = [model.variable(0) if plan.max_skills else chosen for _ in person.skills]
        for skill, variable in zip(person.skills, assigned, strict=True):
            holders[skill].append((variable, 1))
        if plan.max_skills:
            model.require([(chosen, plan.max_skills), *((it, -1) for it in assigned)], 0)
            for variable in assigned:
                model.require([(chosen, 1), (variable, -1)], 0)
    worth = worth_of_a_weight(plan)
    for terms, need in zip(holders, plan.needs, strict=True):
        if worth:
            model.require([*terms, (model.variable(-worth * need.weight), -need.holders)], 0)
        else:
            model.require(terms, need.holders)
    if plan.budget:
        model.require([(it, -person.cost) for it, person in people.items()], -plan.budget)
    if plan.max_members:
        model.require([(it, -1) for it in people], -plan.max_members)
    if plan.per_department:
        for department in range(plans.DEPARTMENTS):
            within = [(it, -1) for it, person in people.items() if person.department == department]
            model.require(within, -plan.per_department)
    if plan.seniors:
        model.require([(it, 1) for it, person in people.items() if person.is_senior], plan.seniors)
    for pair in plan.apart:
        model.require([(it, -1) for it in pair], -1)
    return model


def ours(setup: Setup, arguments: list[str | Path], repeats: int) -> tuple[dict[str, Any], Run]:
    """The whole process on one thread, with a certificate that is then checked."""
    proof = setup.work / "plan.proof"
    flags = ["--threads=1", "--json", f"--certificate={proof}"]
    run = measure([setup.hardnut, "cover", *arguments, *flags], repeats=repeats, codes=(0, 3))
    measure([setup.hardnut, "check", proof])
    proof.unlink()
    return json.loads(run.stdout), run


def compare(setup: Setup, seeds: range) -> None:
    header("Family, seed", "Weight", "Cost", "hardnut", *SOLVERS, "Ratio to the faster")
    ratios = []
    for family, seed in [(family, seed) for family in plans.FAMILIES for seed in seeds]:
        name = f"{family.__name__} {seed}"
        plan = family(random.Random(seed))
        answer, run = ours(setup, [*plan.write(setup.work), f"--time-limit={PEER_LIMIT}"], 3)
        weight = answer.get("covered_weight")
        objective = answer["cost"] - worth_of_a_weight(plan) * (weight or 0)
        times = [run.cpu if answer["status"] == "optimal" else None]
        model = setup.work / "plan.json"
        model.write_text(json.dumps(asdict(usual_model(plan))))
        for solver, python in SOLVERS.items():
            solved = measure([python, PEERS / "cover_mip.py", solver, model, PEER_LIMIT])
            peer = json.loads(solved.stdout)
            require(not peer["optimal"] or peer["objective"] == objective, f"{name}: {solver}")
            times.append(peer["seconds"] if peer["optimal"] else None)
        own, *others = (min(time or PEER_LIMIT, PEER_LIMIT) for time in times)
        ratios.append(min(others) / own)
        shown = ("limit" if time is None else seconds(time) for time in times)
        row(name, weight or "", answer["cost"], *shown, ratio(ratios[-1]))
    row("Geometric mean", "", "", "", *("" for _ in SOLVERS), ratio(geometric_mean(ratios)))


def many_sites(setup: Setup) -> None:
    rng = random.Random(1)
    towns = [(100 * rng.random(), 100 * rng.random()) for _ in range(40)]

    def places(name: str, count: int, amount: str, low: int, high: int) -> Path:
        lines = [f"name,x,y,{amount}"]
        for number, (x, y) in enumerate(rng.choices(towns, k=count)):
            place = f"{rng.gauss(x, 6):.4f},{rng.gauss(y, 6):.4f}"
            lines.append(f"{name}{number},{place},{rng.randint(low, high)}")
        path = setup.work / f"{name}.csv"
        path.write_text("\n".join(lines) + "\n")
        return path

    sites = places("site", 5000, "cost", 50, 150)
    points = places("point", 50_000, "weight", 1, 100)
    header("5,000 sites, 50,000 points", "Time limit", "Wall", "Gap", "Memory")
    for flags, limit in [
        ("--within 4 --max-members 50", 1),
        ("--within 4 --max-members 50", 10),
        ("--within 4 --budget 5000", 10),
        ("--within 4 --partial", 10),
        ("--within 20 --max-members 8", 20),
    ]:
        arguments: list[str | Path] = [sites, "--points", points, *flags.split()]
        answer, run = ours(setup, [*arguments, f"--time-limit={limit}"], 1)
        gap = f"{answer['gap']:.1%}"
        row(f"`{flags}`", f"{limit} s", seconds(run.wall), gap, f"{run.megabytes:.0f} MB")


SUITES = {
    "plans": lambda setup: compare(setup, range(1, 4)),
    "plans-other-seeds": lambda setup: compare(setup, range(101, 104)),
    "plans-sites": many_sites,
}
