"""Who wins, and how? Impartial games, built in, from rule files or from a Python function."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Unpack, overload

from .._answer import ask
from .._errors import InputError
from .._flags import Flags, Path, Word, Words, shown, text, word, words
from .._grid import Grid, bar_source
from .._question import Question, Source, is_source
from ._answers import (
    FoundPeriod,
    FoundQuotient,
    Guessed,
    Listed,
    Move,
    Shown,
    Solved,
    SolvedBatch,
    Surveyed,
    Values,
)
from ._callback import Sum, search
from ._position import set_position

__all__ = [
    "FoundPeriod",
    "FoundQuotient",
    "Guessed",
    "Listed",
    "Move",
    "Shown",
    "Solved",
    "SolvedBatch",
    "Sum",
    "Surveyed",
    "Values",
    "guess",
    "list",
    "period",
    "position",
    "quotient",
    "solve",
    "survey",
    "values",
]


class _GameFlags(Flags, total=False):
    texts: Mapping[str, str] | None


class _SolveFlags(_GameFlags, total=False):
    misere: bool
    certificate: bool | Path | None


class _PositionFlags(_GameFlags, total=False):
    misere: bool
    move: str | None
    reply: bool
    moves: int | None


class _ValuesFlags(_GameFlags, total=False):
    from_: int | None
    to: int | None
    term: str | None
    misere: bool
    lost: bool
    count: bool
    plot: Path | None
    checkpoint: Word | None


class _GuessFlags(_GameFlags, total=False):
    term: str | None
    at: str | int | None
    from_: int | None
    to: int | None


class _PeriodFlags(_GameFlags, total=False):
    term: str | None
    to: int | None
    certificate: bool | Path | None
    checkpoint: Word | None


class _QuotientFlags(_GameFlags, total=False):
    term: str | None
    to: int | None
    max_order: int | None
    certificate: bool | Path | None


class _SurveyFlags(Flags, total=False):
    to: int | None


class _NotGiven:
    """None cannot stand for this, since it may be a position."""

    def __repr__(self) -> str:
        return "<not given>"


_NOT_GIVEN: Any = _NotGiven()


@overload
def solve(
    *arguments: Words | Grid,
    moves: int | Callable[[Any], Iterable[Any]] | None = None,
    position: Any = _NOT_GIVEN,
    batch: None = None,
    **flags: Unpack[_SolveFlags],
) -> Solved: ...


@overload
def solve(
    *arguments: Words,
    moves: int | None = None,
    batch: Source | Iterable[Words],
    **flags: Unpack[_SolveFlags],
) -> SolvedBatch: ...


def solve(
    *arguments: Words | Grid,
    moves: int | Callable[[Any], Iterable[Any]] | None = None,
    position: Any = _NOT_GIVEN,
    batch: Source | Iterable[Words] | None = None,
    **flags: Unpack[_SolveFlags],
) -> Solved | SolvedBatch:
    """Find who wins a position, its Grundy value and its winning moves.

    The arguments are the command's, with `"+"` between the parts of a sum; `moves` caps the moves
    listed. A grid of counts may follow `"nut-chocolate"`, in place of a file.

    >>> solve("nim", 2, 8, 13).winning_moves[0].to
    ['nim', '2', '8', '10']

    Or `moves` is a function that yields the positions that follow a hashable `position`. It yields
    a `Sum` where a move leaves independent parts. Cycles are found, and may give a draw.

    >>> solve(moves=lambda n: [n - k for k in (1, 3, 4) if k <= n], position=100).outcome
    'loss'

    The positions of a `batch` share their tables.

    >>> [each.outcome for each in solve("nim", batch=[[1, 2, 3], [2, 8, 13]]).answers]
    ['loss', 'win']
    """
    question = _question("game solve", flags, _SolveFlags)
    if callable(moves):
        if arguments or position is _NOT_GIVEN or batch is not None:
            raise InputError("a function of moves needs a position, and no other game")
        return search(moves, position, question)
    if position is not _NOT_GIVEN:
        arguments = (*arguments, position)
    set_position(question, arguments)
    if moves is not None:
        question.fields["moves"] = moves
    if batch is None:
        return ask(question, Solved)
    if "certificate" in question.fields:
        raise InputError("a certificate is of one position, and not of a batch")
    question.fields["batch"] = question.source(
        "batch", batch if is_source(batch) else _lines(batch)
    )
    return ask(question, SolvedBatch)


def _lines(positions: Any) -> bytes:
    if not isinstance(positions, Iterable):
        raise InputError(f"batch: expected a source or an iterable, not {shown(positions)}")
    lines = []
    for number, position in enumerate(positions, 1):
        line = " ".join(words(position)).strip()
        # A file would pass over it or read it as two, and the later answers would be out of step.
        if len(line.splitlines()) != 1 or line.startswith("#"):
            raise InputError(f"batch: item {number} is not one position: {shown(position)}")
        lines.append(line)
    return text("\n".join(lines)).encode()


def position(*arguments: Words | Grid, **flags: Unpack[_PositionFlags]) -> Shown:
    """Draw a position and list its legal moves, after `move` and a perfect `reply` if wanted.

    >>> position("nim", 3, 4, move="take 2 from heap 2", reply=True).position
    ['nim', '2', '2']
    """
    question = _question("game position", flags, _PositionFlags)
    set_position(question, arguments)
    return ask(question, Shown)


def values(game: Path, file: Source | Grid | None = None, **flags: Unpack[_ValuesFlags]) -> Values:
    """The Grundy values of a range of heaps, or of a grid; with `misere`, their outcomes.

    `file` is that of a graph, or a bar of nut chocolate: its file, or its rows of counts.

    >>> values("kayles", to=7).values
    [0, 1, 2, 3, 1, 4, 3, 2]
    """
    question = _question("game values", flags, _ValuesFlags)
    question.fields["game"] = _code(game)
    if file is not None:
        question.fields["file"] = question.source("bar", bar_source(file))
    return ask(question, Values)


def guess(game: Path, **flags: Unpack[_GuessFlags]) -> Guessed:
    """Guess a formula for a game's Grundy values, or else for its lost positions.

    >>> guess("bachet:3", to=1000, at=10**18 + 2)
    Guessed(status='guessed', formula='n % 4', tested_to=1000, value=2, outcome='win')
    """
    question = _question("game guess", flags, _GuessFlags)
    question.fields["game"] = _code(game)
    return ask(question, Guessed)


def period(game: Path, **flags: Unpack[_PeriodFlags]) -> FoundPeriod:
    """The least period and preperiod of a heap game, stated only when they are proved.

    >>> period("0.137")
    FoundPeriod(status='proved', period=34, preperiod=52)
    """
    question = _question("game period", flags, _PeriodFlags)
    question.fields["game"] = _code(game)
    return ask(question, FoundPeriod)


def quotient(game: Path, **flags: Unpack[_QuotientFlags]) -> FoundQuotient:
    """The misère quotient of a heap game: of all heaps if a period is proved, or else partial.

    >>> quotient("kayles")
    FoundQuotient(status='proved', order=40, p_count=9, computed_to=167)
    """
    question = _question("game quotient", flags, _QuotientFlags)
    question.fields["game"] = _code(game)
    return ask(question, FoundQuotient)


def survey(*games: Words, **flags: Unpack[_SurveyFlags]) -> Surveyed:
    """Look for the periods of many games, on all cores. In a code, `?` is any digit."""
    question = Question.of("game survey", flags, _SurveyFlags)
    question.fields["games"] = _joined(games)
    return ask(question, Surveyed)


def _question(command: str, flags: Mapping[str, object], declared: type) -> Question:
    question = Question.of(command, flags, declared)
    texts = question.fields.pop("texts", {})
    if not isinstance(texts, Mapping) or not all(isinstance(it, str) for it in texts.values()):
        raise InputError(f"texts: expected names of files with their text, not {shown(texts)}")
    question.inputs |= {text(name): text(content).encode() for name, content in texts.items()}
    return question


def _code(game: object) -> str:
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"write the game as a string, such as '0.137', not as {game!r}")
    return word(game)


def _joined(arguments: Iterable[Words]) -> Any:
    return [each for argument in arguments for each in words(argument)]


def list(**flags: Unpack[Flags]) -> Listed:
    """The built-in games, and how to write their positions."""
    return ask(Question.of("game list", flags, Flags), Listed)
