"""The answers of `hardnut game`."""

import contextlib
from dataclasses import replace
from typing import Any, Literal

from .. import _html
from .._answer import Answer, Proved
from .._errors import InputError, LimitError
from .._question import Question
from .._records import Record

Outcome = Literal["win", "loss", "draw", "unknown"]


class RuleChoice(Record):
    """One way in which a rule file gives a move."""

    line: int
    variables: dict[str, Any]


class Move(Record):
    """A move, and the position after it."""

    text: str
    to: Any
    """The arguments that solve it; for a game given by a function, the position itself."""
    part: int
    touches: list[dict[str, Any]]
    rules: list[RuleChoice] | None = None
    """Only for a rule file."""

    def _shown_fields(self) -> list[str]:
        return ["text", "to"]


class Row(Record):
    label: str
    value: int
    bits: str


class Columns(Record):
    """Numbers in binary, added without carrying."""

    rows: list[Row]
    modulus: int
    sums: list[int]


class Reason(Record):
    """Why the outcome is what it is."""

    steps: list[str]
    columns: Columns | None
    conclusion: str


class Solved(Proved):
    """Who wins, for the player to move."""

    outcome: Outcome
    grundy: int | None
    """None in misère play, with cycles, and where only the outcome has a formula."""
    winning_moves: list[Move]
    more_moves: bool
    other_moves_unknown: bool
    """Whether a theorem gave the one move listed, and no other was looked at."""
    drawing_moves: list[Move]
    more_drawing_moves: bool
    reason: Reason | None
    misere: bool

    _HEADLINE = ("outcome", "grundy", "winning_moves")
    _RESULT = ("outcome",)

    def _why_unproved(self) -> str | None:
        if self._extras.question is None:
            return "a game given by a function has none; write it as a rule file"
        return super()._why_unproved()


class SolvedLine(Record):
    """One position of a batch."""

    line: int
    outcome: Outcome
    grundy: int | None
    winning_moves: list[Move]
    more_moves: bool
    other_moves_unknown: bool
    drawing_moves: list[Move]
    more_drawing_moves: bool
    misere: bool
    complete: bool

    def _shown_fields(self) -> list[str]:
        return ["line", "outcome", "grundy"]


class SolvedBatch(Answer):
    """Who wins each position of a batch, in its order."""

    answers: list[SolvedLine]


class Drawing(Record):
    """One part of a sum."""

    position: list[str]
    picture: dict[str, Any]


class Shown(Answer):
    """A position, after any moves that were asked for."""

    played: Move | None
    reply: Move | None
    position: list[str]
    misere: bool
    parts: list[Drawing]
    over: bool
    result: Outcome | None
    moves: list[Move]
    more_moves: bool

    _HEADLINE = ("position", "over", "moves")


class Periodicity(Record):
    period: int
    preperiod: int


class Values(Answer):
    """Grundy values: `values` for heaps, or `grid` by rows. With cycles, some are None.

    With `misere=True` all are None, and `outcomes` has the answer.
    With `lost=True` there is only the list `lost`, and with `count=True` only the counts.
    """

    from_: int
    to: int
    values: list[Any] | None
    grid: list[list[Any]] | None
    outcomes: list[Any] | None
    lost: list[Any] | None
    """Numbers, lists of numbers, or names of vertices."""
    vertices: list[str] | None
    game: str
    term: str | None
    variables: list[str]
    misere: bool
    largest: int | None
    lost_count: int
    draw_count: int
    period: int | None
    preperiod: int | None
    observed: Periodicity | None
    """A repetition that the values show, but that is not proved to last."""

    _RESULT = ("values", "grid", "outcomes", "lost", "lost_count")
    _MOST_DRAWN_UNASKED = 100_000

    @property
    def plot(self) -> str | None:
        """The values as SVG. Unless `plot` was passed, the first use computes them again."""
        return self._written("plot", "plot").decode()

    def _repeated(self, question: Question) -> Question:
        if not self.complete:
            if not self.values:
                raise self._lack("plot")
            question.fields["to"] = self.from_ + len(self.values) - 1
            question.limits = replace(question.limits, time_limit=None)
        return question

    def _shown_fields(self) -> list[str]:
        held = (name for name in self._RESULT if getattr(self, name) is not None)
        table = "outcomes" if self.misere and self.outcomes is not None else next(held)
        return ["game", "from_", table, *([] if self.complete else ["complete"])]

    def _repr_html_(self) -> str:
        size = self.to ** len(self.variables)
        is_table = self.values is not None or self.grid is not None
        is_quick = self.complete and is_table and size <= self._MOST_DRAWN_UNASKED
        picture = ""
        with contextlib.suppress(InputError, LimitError, OSError):
            picture = _html.picture(self.plot) if is_quick else ""
        return picture + super()._repr_html_()


class Guessed(Answer):
    """A formula that agrees with a table. It is a conjecture, and no proof."""

    status: Literal["guessed", "none"]
    formula: str | None
    """In the language of rule files, where `g(…)` is the value of an earlier position."""
    about: Literal["values", "lost"] | None
    variables: list[str]
    from_: int
    fitted_to: int | None
    tested_to: int | None
    value: int | None
    """The Grundy value that the guess gives the position `at`."""
    outcome: Literal["win", "loss"] | None
    game: str
    term: str | None

    def _shown_fields(self) -> list[str]:
        names = ("status", "formula", "tested_to", "value", "outcome")
        return [name for name in names if getattr(self, name) is not None]


class FoundPeriod(Proved):
    """The least period and preperiod, if they are proved."""

    status: Literal["proved", "unknown"]
    period: int | None
    preperiod: int | None
    computed_to: int
    game: str
    largest: int
    observed: Periodicity | None

    _HEADLINE = ("status", "period", "preperiod")
    _RESULT = _HEADLINE


class Generator(Record):
    """A class that is no product of those of smaller heaps."""

    name: str
    heap: int


class FoundQuotient(Proved):
    """The classes of sums that play alike in misère play, named as products such as `a*b^2`."""

    status: Literal["proved", "partial"]
    order: int
    p_count: int
    period: int | None
    preperiod: int | None
    computed_to: int
    game: str
    generators: list[Generator]
    relations: list[list[str]]
    """Applied from left to right, they turn any product into the name of its class."""
    lost_classes: list[str]
    classes: list[str]
    """Of each heap from 0, to the end of the first period or to `computed_to`."""

    _HEADLINE = ("status", "order", "p_count", "computed_to")
    _RESULT = _HEADLINE

    def _repeated(self, question: Question) -> Question:
        # A limit would end the second run at another heap.
        question.fields["to"] = self.computed_to
        question.limits = replace(question.limits, time_limit=None)
        return question


class SurveyRow(Record):
    game: str
    status: Literal["proved", "unknown"]
    period: int | None
    preperiod: int | None
    computed_to: int
    largest: int


class Surveyed(Answer):
    """One row for each game, in the order of the request."""

    to: int
    games: list[SurveyRow]

    def _repr_html_(self) -> str:
        headings = ("Game", "Status", "Period", "Preperiod", "Computed to", "Largest")
        rows = [row.to_dict().values() for row in self.games]
        return _html.table(f"Periods up to heap {self.to:,}", headings, rows)


class Listing(Record):
    name: str
    rules: str
    position: str
    example: str


class Listed(Answer):
    """The built-in games."""

    games: list[Listing]

    def _repr_html_(self) -> str:
        rows = [game.to_dict().values() for game in self.games]
        return _html.table("Games", ("Game", "Rules", "Position", "Example"), rows)
