"""Keyword arguments as the fields of a request. A flag's declared type says how it is sent."""

import datetime
import functools
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias, TypedDict, get_type_hints

from ._errors import InputError

Path: TypeAlias = str | os.PathLike[str]
Word: TypeAlias = Path | int | datetime.date
"""Sent as text: a name, a number that stands for one, a date or a path."""
Words: TypeAlias = Word | Iterable[Word]
"""For a flag that may be repeated."""


class Flags(TypedDict, total=False):
    """What every function takes."""

    time_limit: float | None
    memory: int | str | None
    threads: int | None
    format: str | None
    output: Path | None


def fields(flags: Mapping[str, object], declared: type) -> dict[str, Any]:
    """The flags that are set, under the names of the request. `from_` stands for `from`."""
    types = _types(declared)
    request: dict[str, Any] = {}
    for name, value in flags.items():
        expected = types.get(name, types.get(f"{name}_"))
        if expected is None:
            raise TypeError(f"unexpected keyword argument {name!r}; there are {', '.join(types)}")
        if value is None:
            continue
        if expected == Words | None:
            value = words(value)
        elif expected == Word | None:
            value = word(value)
        request[name.removesuffix("_")] = value
    return request


def word(value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, SupportsIndex) and not isinstance(value, bool | Iterable):
        return str(operator.index(value))
    raise InputError(f"expected text or a whole number, but found {value!r}")


def words(values: object) -> list[str]:
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        return [word(value) for value in values]
    return [word(values)]


@functools.cache
def _types(declared: type) -> dict[str, Any]:
    return get_type_hints(declared)
