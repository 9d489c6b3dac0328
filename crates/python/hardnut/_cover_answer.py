"""The answer of `hardnut cover`."""

import importlib
import json
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from . import _html
from ._answer import Proved
from ._errors import ArgumentError, InputError
from ._question import Question
from ._records import Record

Candidate: TypeAlias = Any
"""A name as a `str`, or an `int` that indexes the problem if that was a list of sets."""
Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "unknown"]
Table: TypeAlias = Literal["members", "curve", "rules", "what_if"]
Columns: TypeAlias = dict[str, list[Any]]


class Supply(Record):
    """How many holders a skill needs, and how many there are."""

    skill: str
    need: int
    available: int


class Alternative(Record):
    """Another team, from which no optional member can be dropped without a loss."""

    cost: int | Decimal
    chosen: list[Candidate]
    counts: list[int] | None = None
    covered_weight: int | Decimal | None = None


class Member(Record):
    """A member of the team, and the skills that would fall short without them."""

    name: Candidate
    cost: int | Decimal
    hired: bool
    needed_for: list[str]
    count: int | None = None
    """How often they are chosen. It is None in plain covering, where that is always once."""
    assigned: list[str] | None = None
    assigned_counts: list[int] | None = None
    needed_by: list[str] | None = None
    """The rules that would break without them."""
    covered_so_far: float | None = None
    columns: dict[str, str] | None = None
    """Their cells in your own columns, such as a department."""


class LeftOut(Record):
    """A candidate who is not in the team, and the members who hold their skills."""

    name: Candidate
    cost: int | Decimal
    excluded: bool
    covered_by: list[Candidate]


class Condition(Record):
    """A need, a rule or a limit. Fields that do not apply to its kind are None."""

    kind: str
    text: str
    skill: str | None
    count: int | None
    column: str | None
    value: str | None
    names: list[Candidate] | None


class Scenario(Record):
    """How good the best team would be after some change."""

    status: Status
    cost: int | Decimal | None
    covered_weight: int | Decimal | None


class RuleCost(Condition):
    """A rule, and the best team without it."""

    binds: bool | None
    without: Scenario


class NeedChange(Record):
    """The best team with another need for one skill."""

    skill: str
    need: int
    one_more: Scenario
    one_fewer: Scenario


class Training(Scenario):
    """The best team once one candidate has one more skill."""

    name: Candidate
    skill: str


class WhatIf(Record):
    """What small changes of the question would do."""

    skills: list[NeedChange]
    training: Training | None


class CurveStep(Record):
    """The best team for the budgets from its cost up to `best_up_to`."""

    cost: int | Decimal
    best_up_to: int | Decimal
    covered_weight: int | Decimal
    members: int


class Staffing(Proved):
    """The best team that was found, and the reasons for it. Costs and weights are exact."""

    status: Status
    cost: int | Decimal | None
    lower_bound: int | Decimal | None
    gap: float | None
    chosen: list[Candidate]
    shortfalls: list[Supply]
    alternatives: list[Alternative]
    members: list[Member]
    thin_skills: list[Supply]
    """The skills of which the team has no spare holder."""
    left_out: list[LeftOut]
    problem: dict[str, Any] | None
    covered_weight: int | Decimal | None = None
    total_weight: int | Decimal | None = None
    upper_bound: int | Decimal | None = None
    unmet: list[str] | None = None
    clash: list[Condition] | None = None
    """Where rules leave no team: needs and rules that cannot hold together."""
    clash_is_irreducible: bool | None = None
    rules: list[RuleCost] | None = None
    curve: list[CurveStep] | None = None
    curve_is_whole: bool | None = None
    what_if: WhatIf | None = None

    _HEADLINE = ("status", "cost", "chosen")
    _RESULT = ("cost", "chosen", "shortfalls", "covered_weight")

    @property
    def plot(self) -> str:
        """The curve as SVG. Unless `plot` was passed, the first use works it out again."""
        return self._written("plot", "plot").decode()

    @property
    def map(self) -> str:
        """The sites and points as SVG. Unless `map` was passed, the first use asks again."""
        return self._written("map", "map").decode()

    def to_pandas(self, table: Table = "members") -> Any:
        """A data frame with a row for each member, and your own columns after ours.

        The other tables have a row for each step of the curve, each rule, or each skill.
        """
        return importlib.import_module("pandas").DataFrame(self._table(table))

    def to_polars(self, table: Table = "members") -> Any:
        """The same as `to_pandas`, for Polars."""
        return importlib.import_module("polars").DataFrame(self._table(table))

    def _table(self, table: str) -> Columns:
        if table == "members":
            return _members(self.members)
        if table == "rules":
            rules = self.rules or []
            without = [rule.without for rule in rules]
            return _columns(rules, "kind", "text", "binds") | _scenarios("without", without)
        if table == "curve" and self.curve is not None:
            return _columns(self.curve, "cost", "best_up_to", "covered_weight", "members")
        if table == "what_if" and self.what_if is not None:
            skills = self.what_if.skills
            more = _scenarios("one_more", [skill.one_more for skill in skills])
            fewer = _scenarios("one_fewer", [skill.one_fewer for skill in skills])
            return _columns(skills, "skill", "need") | more | fewer
        if table in ("curve", "what_if"):
            raise InputError(f"this answer has no {table}; ask with {table}=True")
        raise ArgumentError(
            f"there is no table {table!r}; there are members, curve, rules, what_if"
        )

    def _shown_fields(self) -> list[str]:
        weights = [] if self.total_weight is None else ["covered_weight", "total_weight"]
        return [*super()._shown_fields(), *weights]

    def _why_unproved(self) -> str | None:
        return self._extras.stop if self.status == "unknown" else None

    def _repeated(self, question: Question) -> Question:
        members = [{"name": str(member.name), "count": member.count} for member in self.members]
        chosen = list(map(str, self.chosen))
        lists = {"chosen": chosen, "members": members, "unmet": self.unmet or []}
        fields = [f'"{name}": {json.dumps(value)}' for name, value in lists.items()]
        # A Decimal keeps its digits only if it is written by hand.
        for name in ("cost", "lower_bound", "covered_weight", "upper_bound"):
            amount = getattr(self, name)
            fields.append(f'"{name}": {"null" if amount is None else amount}')
        prove = question.attach("answer", f"{{{', '.join(fields)}}}".encode())
        question.fields.update(prove=prove, alternatives=0, with_problem=False, what_if=False)
        return question

    def _repr_html_(self) -> str:
        is_plain = all(it is None for it in (self.unmet, self.rules, self.curve, self.what_if))
        drawings = filter(None, map(self._at_hand, ("plot", "map")))
        pictures = "".join(_html.picture(drawing.decode()) for drawing in drawings)
        if self.cost is None or not is_plain or any(each.count for each in self.members):
            return pictures + super()._repr_html_()
        rows = [(each.name, each.cost, _html.some(each.needed_for)) for each in self.members]
        caption = str(self).partition("\n")[0]
        return pictures + _html.table(caption, ("Member", "Cost", "Needed for"), rows)


def _members(members: Sequence[Member]) -> Columns:
    optional = ("assigned", "assigned_counts", "covered_so_far")
    given = [name for name in optional if any(getattr(it, name) is not None for it in members)]
    columns = _columns(members, "name", "cost", "hired", "needed_for", "count", *given)
    columns["count"] = [count or 1 for count in columns["count"]]
    cells = [member.columns or {} for member in members]
    for heading in cells[0] if cells else ():
        # As in the CSV, a heading that is taken gains a number.
        label, number = heading, 1
        while label in columns:
            number += 1
            label = f"{heading} ({number})"
        columns[label] = [each[heading] for each in cells]
    return columns


def _scenarios(prefix: str, scenarios: Sequence[Scenario]) -> Columns:
    has_weights = any(each.covered_weight is not None for each in scenarios)
    columns = _columns(scenarios, "status", "cost", *["covered_weight"] * has_weights)
    return {f"{prefix}_{name}": column for name, column in columns.items()}


def _columns(records: Sequence[Record], *names: str) -> Columns:
    return {name: _of_one_type([getattr(record, name) for record in records]) for name in names}


def _of_one_type(values: list[Any]) -> list[Any]:
    """A whole amount is an `int`, but beside fractions it must be a `Decimal` too."""
    if not any(isinstance(value, Decimal) for value in values):
        return values
    return [None if value is None else Decimal(value) for value in values]
