from collections.abc import Callable, Iterable
from typing import Any, TypedDict

from ._question import Limits, Question

VERSION: str

class Reply(TypedDict):
    json: str
    text: str
    csv: str | None
    notes: list[str]
    kept: dict[str, bytes]
    stop: str | None
    copies: dict[str, bytes]
    stamps: dict[str, str]

class Help(TypedDict):
    meanings: dict[str, str]
    formats: list[str]

class Searched(TypedDict):
    outcome: str
    grundy: int | None
    winning_moves: list[list[Any]]
    more_moves: bool

def help(command: str) -> Help: ...
def ask(question: Question, request: str) -> Reply: ...
def search(
    moves: Callable[[Any], Iterable[Any]],
    position: Any,
    sum_type: type,
    misere: bool,
    max_moves: int,
    limits: Limits,
) -> Searched | str: ...
def files_of(name: str) -> tuple[list[str], list[str]]: ...
def command(arguments: list[str]) -> int: ...
