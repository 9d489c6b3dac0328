"""Keyword arguments as the fields of a request. A flag's declared type says how it is sent."""

import datetime
import functools
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias, TypedDict, get_type_hints

from ._errors import ArgumentError, InputError

Path: TypeAlias = str | os.PathLike[str]
Word: TypeAlias = Path | int | datetime.date
"""Sent as text: a name, a number that stands for one, a date or a path."""
Words: TypeAlias = Word | Iterable[Word]
"""For a flag that may be repeated."""
Pairs: TypeAlias = Words | Mapping[Word, Words]
"""`"Site=North"`, several of those, or `{"Site": ["North", "East"]}`."""


class LimitFlags(TypedDict, total=False):
    time_limit: float | None
    memory: int | str | None
    threads: int | None


class Flags(LimitFlags, total=False):
    """What every function takes."""

    format: str | None
    output: Path | None


def fields(flags: Mapping[str, object], declared: type) -> dict[str, Any]:
    """The flags that are set, under the names of the request. `from_` stands for `from`."""
    types = _types(declared)
    request: dict[str, Any] = {}
    for name, value in flags.items():
        expected = types.get(name, types.get(f"{name}_"))
        if expected is None:
            there_are = ", ".join(types)
            raise ArgumentError(f"unexpected keyword argument {name!r}; there are {there_are}")
        if value is None:
            continue
        try:
            request[name.removesuffix("_")] = _converted(value, expected)
        except InputError as error:
            raise type(error)(f"{name}: {error}") from None
    return request


def word(value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return text(os.fsdecode(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    if type(value).__name__ in ("datetime64", "Period"):
        from ._times import spelling  # It imports this module.

        return spelling(value) or "NaT"
    if isinstance(value, SupportsIndex) and not isinstance(value, bool | Iterable | type):
        return str(operator.index(value))
    raise InputError(f"expected text or a whole number, but found {shown(value)}")


def words(values: object) -> list[str]:
    listed = items(values)
    return [word(value) for value in ([values] if listed is None else listed)]


def pairs(value: object) -> list[str]:
    if not isinstance(value, Mapping):
        return words(value)
    spelled = []
    for name, wanted in value.items():
        values = words(wanted)
        if not values:
            raise InputError(f"no value is given for {shown(name)}")
        spelled += [f"{word(name)}={each}" for each in values]
    return spelled


def text(value: object) -> str:
    """A string that the native module can take."""
    if not isinstance(value, str):
        raise ArgumentError(f"expected text, but found {shown(value)}")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise ArgumentError(f"{shown(value)} is not valid Unicode") from None
    return value


def items(value: Any) -> list[Any] | None:
    """What a collection or an iterator holds. None for anything else, and for text and bytes."""
    if isinstance(value, str | bytes | bytearray) or not isinstance(value, Iterable):
        return None
    try:
        iterator = iter(value)
    except TypeError:  # Such as an array of no dimensions.
        return None
    return list(iterator)


def is_numpy_bool(value: object) -> bool:
    """It is neither a `bool` nor a number."""
    return type(value).__module__ == "numpy" and type(value).__name__ in ("bool", "bool_")


def shown(value: object) -> str:
    """For a message."""
    return reprlib.repr(value) if isinstance(value, Iterable) else repr(value)


def _converted(value: Any, expected: Any) -> Any:
    """The engine checks the values of other types, and names the flag if they are wrong."""
    if expected == Words | None:
        return words(value)
    if expected == Pairs | None:
        return pairs(value)
    if expected == Word | None:
        return word(value)
    if expected == str | None:
        return text(value)
    if expected is bool and not isinstance(value, int) and not is_numpy_bool(value):
        raise InputError(f"expected True or False, but found {shown(value)}")
    if expected is bool:
        return bool(value)
    return value


@functools.cache
def _types(declared: type) -> dict[str, Any]:
    return get_type_hints(declared)
