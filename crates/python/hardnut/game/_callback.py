"""Games whose moves come from a Python function."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._errors import ArgumentError, InputError
from .._flags import shown
from .._question import Question
from .._records import decode
from ._answers import Solved

MOST_MOVES = 20


@dataclass(frozen=True, init=False)
class Sum:
    """Independent parts, of which a player moves in one. `Sum()` leaves nothing."""

    parts: tuple[Hashable, ...]

    def __init__(self, *parts: Hashable) -> None:
        flat = (each for part in parts for each in (part if isinstance(part, Sum) else [part]))
        object.__setattr__(self, "parts", tuple(flat))

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.parts)

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def search(moves: Callable[[Any], Iterable[Any]], position: Any, question: Question) -> Solved:
    misere = bool(question.fields.pop("misere", False))
    if question.fields or question.format or question.output:
        raise InputError("a game given by a function has no certificate, format or output")
    _check_signature(moves)

    def options(part: Any) -> Iterable[Any]:
        return _options_of_sum(moves, part) if isinstance(part, _Whole) else moves(part)

    if isinstance(position, Sum):
        found = _native.search(options, _Whole(position), Sum, misere, MOST_MOVES, question.limits)
    else:
        found = _native.search(moves, position, Sum, misere, MOST_MOVES, question.limits)
    fields: dict[str, Any] = {"outcome": "unknown", "winning_moves": [], "more_moves": False}
    stop = found if isinstance(found, str) else None
    if not isinstance(found, str):
        fields |= found
    fields["winning_moves"] = [_move(parts) for parts in fields["winning_moves"]]
    fields |= {"drawing_moves": [], "more_drawing_moves": False, "other_moves_unknown": False}
    answer = decode(Solved, fields | {"misere": misere, "complete": stop is None})
    if stop is not None:
        answer.notes.append(stop)
    return answer


def _check_signature(moves: Callable[..., object]) -> None:
    """Beforehand, since a `TypeError` from inside the function must come back as itself."""
    try:
        signature = inspect.signature(moves, follow_wrapped=False)
    except (TypeError, ValueError):  # Some built-in functions do not tell.
        return
    try:
        signature.bind(None)
    except TypeError as error:
        raise ArgumentError(f"moves must take one position: {error}") from None


@dataclass(frozen=True)
class _Whole:
    """The sum to be solved, as one position, so that its moves name all that they leave."""

    sum: Sum


def _options_of_sum(moves: Callable[[Any], Iterable[Any]], whole: _Whole) -> Iterator[Sum]:
    parts = whole.sum.parts
    for index, part in enumerate(parts):
        returned = moves(part)
        if not isinstance(returned, Iterable):
            raise ArgumentError(f"moves must return the next positions, not {shown(returned)}")
        for option in returned:
            yield Sum(*parts[:index], option, *parts[index + 1 :])


def _move(parts: list[Any]) -> dict[str, Any]:
    to = parts[0] if len(parts) == 1 else Sum(*parts)
    return {"text": f"move to {to!r}", "to": to, "part": 1, "touches": []}
