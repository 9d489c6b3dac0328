"""`hardnut cover`."""

import json
from decimal import Decimal
from types import GeneratorType
from typing import Any, Literal, Unpack

from . import _html
from ._answer import Proved, ask
from ._cover_frames import attach_problem, attach_side
from ._errors import InputError
from ._flags import Flags, Path, Word, Words, words
from ._question import Question, Source
from ._records import Record


class CoverFlags(Flags, total=False):
    need: int | None
    needs: Any
    costs: Any
    skill: Words | None
    min_level: int | str | None
    levels: Words | None
    require: Words | None
    exclude: Words | None
    partial: bool
    alternatives: int
    why_not: Words | None
    certificate: bool | Path | None
    prove: Source | None
    with_problem: bool
    input_format: str | None
    sheet: Word | None
    needs_sheet: Word | None
    costs_sheet: Word | None
    encoding: str | None
    delimiter: str | None
    decimal_mark: Literal["point", "comma"] | None
    people_in: Literal["rows", "columns"] | None
    name_column: Word | None
    cost_column: Word | None
    hired_column: Word | None
    skills_column: Word | None
    ignore_column: Words | None
    ignore_row: Words | None


class Supply(Record):
    """How many holders a skill needs, and how many there are."""

    skill: str
    need: int
    available: int


class Alternative(Record):
    """Another team, from which no optional member can be dropped."""

    cost: int | Decimal
    chosen: list[str]


class Member(Record):
    """A member of the team, and the skills that would fall short without them."""

    name: str
    cost: int | Decimal
    hired: bool
    needed_for: list[str]


class LeftOut(Record):
    """A candidate who is not in the team, and the members who hold their skills."""

    name: str
    cost: int | Decimal
    excluded: bool
    covered_by: list[str]


class Staffing(Proved):
    """The cheapest team that was found, and the reasons for it. Costs are exact."""

    status: Literal["optimal", "feasible", "infeasible", "unknown"]
    cost: int | Decimal | None
    lower_bound: int | Decimal | None
    gap: float | None
    chosen: list[str]
    shortfalls: list[Supply]
    alternatives: list[Alternative]
    members: list[Member]
    thin_skills: list[Supply]
    """The skills of which the team has no spare holder."""
    left_out: list[LeftOut]
    problem: dict[str, Any] | None

    _HEADLINE = ("status", "cost", "chosen")
    _RESULT = ("cost", "chosen", "shortfalls")

    def _why_unproved(self) -> str | None:
        return self._extras.stop if self.status == "unknown" else None

    def _repeated(self, question: Question) -> Question:
        # A Decimal keeps its digits only if it is written by hand.
        cost, bound = ("null" if it is None else it for it in (self.cost, self.lower_bound))
        earlier = f'{{"chosen": {json.dumps(self.chosen)}, "cost": {cost}, "lower_bound": {bound}}}'
        prove = question.attach("answer", earlier.encode())
        question.fields.update(prove=prove, alternatives=0, with_problem=False)
        return question

    def _repr_html_(self) -> str:
        if self.cost is None:
            return super()._repr_html_()
        rows = [(each.name, each.cost, _html.some(each.needed_for)) for each in self.members]
        caption = str(self).partition("\n")[0]
        return _html.table(caption, ("Member", "Cost", "Needed for"), rows)


def cover(problem: Any, *more_files: Path, **flags: Unpack[CoverFlags]) -> Staffing:
    """Find the cheapest team that holds every skill often enough.

    `problem` is a path, bytes or an open file in any format that the command reads; a data frame
    of any of its three shapes; or a mapping from names to skills, or to levels by skill.
    `costs` and `needs` are likewise files or tables, or mappings from names to numbers, and
    `costs` may be a list of them. `levels` are words, lowest first, and `min_level` may be one.

    >>> skills = {"Ana": {"Math", "Art"}, "Bo": {"Math"}, "Cyril": {"Art"}}
    >>> cover(skills, costs={"Ana": 40, "Bo": 20, "Cyril": 15.5})
    Staffing(status='optimal', cost=Decimal('35.5'), chosen=['Bo', 'Cyril'])
    """
    question = Question.of("cover", flags, CoverFlags)
    fields = question.fields
    fields["files"] = [attach_problem(question, problem), *words(more_files)]
    if isinstance(levels := flags.get("levels"), str):
        fields["levels"] = levels.split(",")
    if "needs" in fields:
        fields["needs"] = attach_side(question, "needs", fields["needs"])
    if "costs" in fields:
        fields["costs"] = [attach_side(question, "costs", it) for it in _tables(fields["costs"])]
    if "prove" in fields:
        fields["prove"] = question.source("answer", fields["prove"])
    return ask(question, Staffing)


def _tables(costs: Any) -> list[Any]:
    # `Path.glob` gives a generator or a map.
    tables = list(costs) if isinstance(costs, list | tuple | GeneratorType | map) else [costs]
    if not tables:
        raise InputError("costs: the list is empty; for equal costs, leave it out")
    return tables
