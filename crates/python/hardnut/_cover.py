"""`hardnut cover`."""

import numbers
from collections.abc import Set
from types import GeneratorType
from typing import Any, Literal, Unpack

from ._answer import ask
from ._columns import is_a, library_of
from ._cover_answer import Alternative, LeftOut, Member, Staffing, Supply
from ._cover_frames import attach_points, attach_problem, attach_side
from ._cover_sets import by_index, costs_by_index, names_to_indices
from ._cover_terms import Amount, Groups, Quotas, spell_out
from ._errors import InputError
from ._flags import Flags, Pairs, Path, Word, Words, words
from ._question import Question, Source

# A pickled answer may name its classes by this module.
__all__ = ["Alternative", "CoverFlags", "LeftOut", "Member", "Staffing", "Supply", "cover"]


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
    alternatives: int | None
    why_not: Words | None
    curve: bool
    plot: bool | Path | None
    what_if: bool
    order: bool
    certificate: bool | Path | None
    prove: Source | None
    with_problem: bool
    budget: Amount | None
    max_members: int | None
    at_most: Quotas | None
    at_least: Quotas | None
    apart: Groups | None
    together: Groups | None
    where: Pairs | None
    max_skills: int | None
    reuse: bool
    copies_column: Word | None
    within: Amount | None
    points: Any
    points_sheet: Word | None
    map: bool | Path | None
    branches: bool
    diff: Source | None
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


def cover(problem: Any, *more_files: Path, **flags: Unpack[CoverFlags]) -> Staffing:
    """Find the cheapest team that holds every skill often enough.

    `problem` is a path, bytes or an open file in any format that the command reads; a data frame
    of any of its three shapes; or a mapping from names to skills, or to levels by skill.
    `costs` and `needs` are likewise files or tables, or mappings from names to numbers, and
    `costs` may be a list of them. `levels` are words, lowest first, and `min_level` may be one.

    >>> skills = {"Ana": {"Math", "Art"}, "Bo": {"Math"}, "Cyril": {"Art"}}
    >>> cover(skills, costs={"Ana": 40, "Bo": 20, "Cyril": 15.5})
    Staffing(status='optimal', cost=Decimal('35.5'), chosen=['Bo', 'Cyril'])

    Or it is a list of sets. Then the chosen are its indices, and `costs` may be a parallel list.

    >>> cover([{1, 2}, {2, 3}, {1, 2, 3}], costs=[1, 1, 3]).chosen
    [0, 1]

    `apart` and `together` take a list of names, or several lists. `at_most` and `at_least` also
    take a mapping such as `{"Department": 3}`, and `where` one such as `{"Site": "North"}`.

    >>> cover(skills, need=2, apart=["Ana", "Bo"], max_members=2).unmet
    ['Math']
    """
    question = Question.of("cover", flags, CoverFlags)
    fields = question.fields
    if isinstance(problem, Set):
        raise InputError("problem: the sets of a set have no indices; pass a list of them")
    set_count = None
    if isinstance(problem, list | tuple):
        set_count = len(problem)
        problem = by_index(problem)
        question.amend = names_to_indices
    fields["files"] = [attach_problem(question, problem), *words(more_files)]
    if isinstance(levels := flags.get("levels"), str):
        fields["levels"] = levels.split(",")
    if "needs" in fields:
        fields["needs"] = attach_side(question, "needs", fields["needs"])
    if "costs" in fields:
        tables = _tables(fields["costs"], set_count)
        fields["costs"] = [attach_side(question, "costs", table) for table in tables]
    if "points" in fields:
        fields["points"] = attach_points(question, fields["points"])
    for flag, label in [("prove", "answer"), ("diff", "diff")]:
        if flag in fields:
            fields[flag] = question.source(label, fields[flag])
    spell_out(fields)
    return ask(question, Staffing)


def _tables(costs: Any, set_count: int | None) -> list[Any]:
    """`set_count` is the length of the problem, if that is a list of sets."""
    # `Path.glob` gives a generator or a map.
    is_list = isinstance(costs, list | tuple | range | GeneratorType | map)
    is_vector = is_a(costs, "ndarray") and costs.ndim == 1 and not costs.dtype.names
    # A pandas series has an index, which names the candidates.
    is_column = library_of(costs) == "polars" and is_a(costs, "Series")
    if not (is_list or is_vector or is_column):
        return [costs]
    tables = list(costs)
    if not tables:
        raise InputError("costs: the list is empty; for equal costs, leave it out")
    if not any(isinstance(each, numbers.Number) for each in tables):
        return tables
    if set_count is None:
        raise InputError("costs: bare numbers go with a list of sets; map the names to their costs")
    return [costs_by_index(tables, set_count)]
