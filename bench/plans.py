"""Covering problems with a budget, team rules, capacities or reuse, in five seeded families."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

DEPARTMENTS = 6


@dataclass(frozen=True)
class Person:
    cost: int
    skills: list[int]
    department: int = 0
    is_senior: bool = False


@dataclass(frozen=True)
class Need:
    holders: int
    weight: int = 1


@dataclass(frozen=True)
class Plan:
    people: list[Person]
    needs: list[Need]
    budget: int | None = None
    max_members: int | None = None
    per_department: int | None = None
    seniors: int = 0
    apart: list[list[int]] = field(default_factory=list)
    max_skills: int | None = None
    reuse: bool = False

    def write(self, folder: Path) -> list[str | Path]:
        """Writes its tables, and returns the arguments of `hardnut cover` that ask it."""
        people = ["name,cost,Department,Grade,skills"]
        for number, person in enumerate(self.people):
            grade = "Senior" if person.is_senior else "Junior"
            skills = ";".join(f"s{skill}" for skill in person.skills)
            people.append(f"p{number},{person.cost},D{person.department},{grade},{skills}")
        needs = ["skill,need,weight"]
        needs += [f"s{skill},{it.holders},{it.weight}" for skill, it in enumerate(self.needs)]
        (folder / "people.csv").write_text("\n".join(people) + "\n")
        (folder / "needs.csv").write_text("\n".join(needs) + "\n")
        flags = {
            "--budget": self.budget,
            "--max-members": self.max_members,
            "--max-skills": self.max_skills,
            "--at-most": self.per_department and f"{self.per_department}:Department",
            "--at-least": self.seniors and f"{self.seniors}:Grade=Senior",
        }
        words = [f"{flag}={value}" for flag, value in flags.items() if value]
        words += [f"--apart=p{one},p{other}" for one, other in self.apart]
        words += ["--reuse"] * self.reuse
        return [folder / "people.csv", "--needs", folder / "needs.csv", *words]


def staff(rng: random.Random, count: int, fewest: int, most: int) -> list[Person]:
    """Each holds some of 40 skills, and costs more for each, and as a senior."""

    def person() -> Person:
        skills = rng.sample(range(40), rng.randint(fewest, most))
        is_senior = rng.random() < 0.2
        cost = 20_000 + 1_500 * len(skills) + 15_000 * is_senior + 100 * rng.randint(0, 150)
        return Person(cost, skills, rng.randrange(DEPARTMENTS), is_senior)

    return [person() for _ in range(count)]


def sites(rng: random.Random) -> Plan:
    """The best 15 of 800 points around 12 towns, as sites for all of them."""
    towns = [(rng.random(), rng.random()) for _ in range(12)]
    points = [(rng.gauss(x, 0.1), rng.gauss(y, 0.1)) for x, y in rng.choices(towns, k=800)]
    people = [
        Person(1, [number for number, it in enumerate(points) if math.dist(site, it) <= 0.09])
        for site in points
    ]
    return Plan(people, [Need(1, rng.randint(1, 100)) for _ in points], max_members=15)


def budget(rng: random.Random) -> Plan:
    people = [
        Person(rng.randint(1, 100), rng.sample(range(300), rng.randint(3, 12))) for _ in range(1500)
    ]
    return Plan(people, [Need(1, rng.randint(1, 9)) for _ in range(300)], budget=150)


def rules(rng: random.Random) -> Plan:
    """The pairs who must be apart are among those who give most for their cost."""
    people = staff(rng, 300, 3, 9)
    bargains = sorted(range(300), key=lambda it: people[it].cost / len(people[it].skills))[:60]
    apart = [rng.sample(bargains, 2) for _ in range(80)]
    needs = [Need(rng.randint(1, 3)) for _ in range(40)]
    return Plan(people, needs, per_department=3, seniors=4, apart=apart)


def capacity(rng: random.Random) -> Plan:
    people = staff(rng, 200, 2, 6)
    return Plan(people, [Need(rng.randint(1, 4)) for _ in range(40)], max_skills=3)


def shifts(rng: random.Random) -> Plan:
    """A week of 42 four-hour slots. A pattern is five days of eight hours, or three of twelve."""

    def pattern(start: int, length: int, days: int) -> Person:
        slots = {(start + 6 * day + slot) % 42 for day in range(days) for slot in range(length)}
        return Person(20 + sum(13 if slot % 6 < 2 else 10 for slot in slots), sorted(slots))

    people = [pattern(start, *shape) for start in range(42) for shape in [(2, 5), (3, 3)]]
    needs = [Need([5, 8, 16, 18, 14, 9][slot % 6] + rng.randint(0, 3)) for slot in range(42)]
    return Plan(people, needs, reuse=True)


FAMILIES: list[Callable[[random.Random], Plan]] = [sites, budget, rules, capacity, shifts]
