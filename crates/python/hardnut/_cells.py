"""Values as typed cells, and cells as the tables that `crates/input/src/table/frame.rs` reads."""

import datetime
import math
import numbers
import struct
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, repeat
from typing import Any

from ._columns import Column, is_a
from ._flags import items

# A cell is one of these marks, and then UTF-8, which has none of them.
TEXT = b"\xf8"
NUMBER = b"\xf9"
DATE = b"\xfa"
BLANK = TEXT

_MAGIC = b"\0hardnut frame\0"
_END_OF_ROW = b"\xff"
_ROWS_JOINED_AT_ONCE = 1 << 14

# These part, quote or enclose the items of a list in a cell.
_LIST_SYNTAX = frozenset(';,|\n\r"[{')


def table(labels: Sequence[str], columns: Sequence[Sequence[bytes]], *, first_line: int) -> bytes:
    """Columns of equal length. Messages place their first row on `first_line`, which is 1 or 2."""
    pieces = [_MAGIC, b"%d" % (first_line - 1), *map(text, labels), _END_OF_ROW]
    for start in range(0, max(map(len, columns), default=0), _ROWS_JOINED_AT_ONCE):
        block = [column[start : start + _ROWS_JOINED_AT_ONCE] for column in columns]
        rows = zip(*block, repeat(_END_OF_ROW, len(block[0])), strict=True)
        pieces.append(b"".join(chain.from_iterable(rows)))
    return b"".join(pieces)


def text(value: str) -> bytes:
    return TEXT + value.encode(errors="backslashreplace")


def cells(column: Column) -> list[bytes]:
    float_bytes = column.float_bytes
    values = column.values()
    if column.numbers() is None:
        return [cell(value, float_bytes) for value in values]
    # A matrix has few distinct numbers.
    spelled = {value: cell(value, float_bytes) for value in set(values)}
    return [spelled[value] for value in values]


def cell(value: Any, float_bytes: int = 8) -> bytes:
    """Any value. `float_bytes` is the width that a float had before it came to Python."""
    if isinstance(value, str):
        return text(value)
    if isinstance(value, bool):
        return TEXT + (b"True" if value else b"False")
    if type(value) is int and value.bit_length() <= 128:
        return NUMBER + b"%d" % value
    if is_null(value):
        return BLANK
    if isinstance(value, float) or is_a(value, "floating"):
        width = min(float_bytes, getattr(value, "itemsize", 8))
        return _number(Decimal(_significant_digits(float(value), width)))
    if isinstance(value, int | Decimal):
        return _number(Decimal(value))
    if isinstance(value, numbers.Integral) and not is_a(value, "timedelta64"):
        return _number(Decimal(int(value)))
    if isinstance(value, datetime.date | datetime.time) or is_a(value, "datetime64"):
        return DATE + str(value).encode()
    if isinstance(value, bytes | bytearray):
        return text(value.decode(errors="backslashreplace"))
    listed = _levels(value) if isinstance(value, Mapping) else items(value)
    return text(str(value) if listed is None else _joined(listed, float_bytes))


def is_null(value: Any) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    if isinstance(value, Decimal):
        return value.is_nan()
    if is_a(value, "floating", "datetime64", "timedelta64"):
        return bool(value != value)
    return value is None or is_a(value, "NAType", "NaTType")


def _number(value: Decimal) -> bytes:
    return (NUMBER if value.is_finite() else TEXT) + format(value, "f").encode()


def _significant_digits(value: float, float_bytes: int) -> str:
    """A double keeps 15, as in a workbook, so that 0.1 + 0.2 costs 0.3.

    A narrower float keeps the fewest that tell it from its neighbours.
    """
    layout = {2: "e", 4: "f"}.get(float_bytes)
    if layout is not None and not value.is_integer():
        for count in range(1, 10):
            digits = f"{value:.{count}g}"
            if struct.pack(layout, float(digits)) == struct.pack(layout, value):
                return digits
    return f"{value:.15g}"


def _levels(skills: Mapping[Any, Any]) -> list[str]:
    """A mapping in one cell, as a person would list it: `Math: 3`, or `Math` for a plain yes."""
    levels = {skill: cell(level)[1:].decode() for skill, level in skills.items()}
    held = {skill: level for skill, level in levels.items() if level not in ("", "False")}
    return [str(skill) if level == "True" else f"{skill}: {level}" for skill, level in held.items()]


def _joined(values: Iterable[Any], float_bytes: int) -> str:
    """A list in one cell. An item that holds a separator is quoted as in CSV, and stays whole."""
    # Sorted, because the order of a set of strings changes from run to run.
    texts = sorted(cell(value, float_bytes)[1:].decode() for value in values)
    return ";".join(
        each if _LIST_SYNTAX.isdisjoint(each) else '"' + each.replace('"', '""') + '"'
        for each in texts
    )
