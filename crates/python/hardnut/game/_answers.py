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


class Move(Record):
    """A move, and the position after it."""

    text: str
    to: Any
    """The arguments that solve it; for a game given by a function, the position itself."""
    part: int
    touches: list[dict[str, Any]]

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
    """Grundy values: `values` for heaps, or `grid` by rows. With cycles, some are None."""

    from_: int
    to: int
    values: list[Any] | None
    grid: list[list[Any]] | None
    outcomes: list[Any] | None
    game: str
    term: str | None
    variables: list[str]
    largest: int | None
    lost_count: int
    draw_count: int
    period: int | None
    preperiod: int | None
    observed: Periodicity | None
    """A repetition that the values show, but that is not proved to last."""

    _RESULT = ("values", "grid", "outcomes")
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
        table = "values" if self.grid is None else "grid"
        return ["game", "from_", table, *([] if self.complete else ["complete"])]

    def _repr_html_(self) -> str:
        is_quick = self.complete and self.to ** len(self.variables) <= self._MOST_DRAWN_UNASKED
        picture = ""
        with contextlib.suppress(InputError, LimitError, OSError):
            picture = _html.picture(self.plot) if is_quick else ""
        return picture + super()._repr_html_()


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
