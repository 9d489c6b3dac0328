"""Columns of ids, in a form that `gaps` reads: raw integers, or cells."""

import datetime
import math
import numbers
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, cast

from . import _cells, _times
from ._cells import DATE, NUMBER
from ._columns import Column, is_a
from ._errors import InputError
from ._flags import shown

BLOCK_IDS = 1 << 15
_NO_ID = _cells.text("?")  # what the engine counts as a bad row, under any reading

# No id is as long, and Python refuses to spell integers of thousands of digits.
_BEYOND_ANY_ID = 10**100


@dataclass(frozen=True)
class Blocks:
    """An integer array as raw 64-bit numbers, converted a block at a time."""

    array: Any

    @property
    def input_format(self) -> str:
        return "u64le" if self.array.dtype.kind == "u" else "i64le"

    def __iter__(self) -> Iterator[bytes]:
        layout = "<u8" if self.array.dtype.kind == "u" else "<i8"
        for start in range(0, len(self.array), BLOCK_IDS):
            yield self.array[start : start + BLOCK_IDS].astype(layout, copy=False).tobytes()


def integer_blocks(column: Column) -> Blocks | None:
    """The column with no Python loop, if it holds nothing but exact whole numbers."""
    array = column.numbers()
    if array is None:
        return None
    if array.dtype.kind == "f" and not (
        (abs(array) < _first_inexact(array.dtype.itemsize)).all() and (array == array.round()).all()
    ):
        return None
    return Blocks(array)


def strict_cells(
    column: Column, label: str, *, skip_bad: bool = False, keeps_blanks: bool = False
) -> list[bytes]:
    """An inexact float is an error, or with `skip_bad` a bad row. So is a null, unless it
    `keeps_blanks` for the engine, which may have been told to pass over their rows."""
    cells = _id_cells(column)
    if keeps_blanks and None in cells:
        pairs = zip(cells, column.values(), strict=True)
        cells = [_cells.BLANK if _is_blank(value) else cell for cell, value in pairs]
    if not skip_bad and None in cells:
        row = cells.index(None)
        value = shown(column.take([row]).values()[0])
        cause = f"{value} is not an id, or not exactly; skip_bad=True counts such rows"
        raise InputError(f"{label}, row {row + 1}: {cause}", label, row + 1)
    return [cell or _NO_ID for cell in cells]


def lenient_cells(column: Column) -> list[bytes]:
    """Of a column that may hold anything. What is an id is spelled as by `strict_cells`."""
    cells = _id_cells(column)
    if None not in cells:
        return cast(list[bytes], cells)
    pairs = zip(cells, column.values(), strict=True)
    return [cell or _cells.cell(value) for cell, value in pairs]


def group_cells(column: Column) -> list[bytes]:
    """Groups are called what Python calls them."""
    return [_cells.text("" if group is None else str(group)) for group in column.values()]


def typed_group_cells(column: Column) -> list[bytes]:
    """The same, but numbers and dates where that changes no name."""
    pairs = zip(group_cells(column), _cells.cells(column), strict=True)
    return [typed if typed[1:] == name[1:] else name for name, typed in pairs]


def time_of_day_cells(column: Column) -> list[bytes]:
    """The time since midnight, as pandas often holds it, is a time of day too."""

    def cell(value: Any) -> bytes:
        if isinstance(value, datetime.timedelta) and value.days == 0:
            value = (datetime.datetime.min + datetime.timedelta(0, value.total_seconds())).time()
        return _cells.cell(value)

    return list(map(cell, column.values()))


def id_cell(value: Any, float_bytes: int = 8) -> bytes | None:
    """None if `value` is no id, or not exactly."""
    if isinstance(value, str):
        return _cells.text(value) if value.strip() else None
    if type(value) is int:
        return NUMBER + b"%d" % value if abs(value) < _BEYOND_ANY_ID else None
    if _times.is_time(value):
        spelling = _times.spelling(value)
        return None if spelling is None else DATE + spelling.encode()
    if isinstance(value, bool) or is_a(value, "timedelta64"):
        return None
    if isinstance(value, numbers.Integral):
        return id_cell(int(value))
    if isinstance(value, Decimal):
        is_exact = value.is_finite() and abs(value) < _BEYOND_ANY_ID and value == int(value)
        return id_cell(int(value)) if is_exact else None
    if isinstance(value, numbers.Real):
        limit = _first_inexact(min(float_bytes, getattr(value, "itemsize", 8)))
        is_exact = abs(float(value)) < limit and value == math.floor(value)
        return id_cell(math.floor(value)) if is_exact else None
    return None


def _id_cells(column: Column) -> list[bytes | None]:
    if blocks := integer_blocks(column):
        layout = NUMBER + b"%d"
        return [layout % number for number in blocks.array.tolist()]
    if times := column.times():
        return _times.cells(times)
    float_bytes = column.float_bytes
    return [id_cell(value, float_bytes) for value in column.values()]


def _is_blank(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else _cells.is_null(value)


def _first_inexact(float_bytes: int) -> int:
    """From here on a float may be the rounding of another whole number."""
    return 1 << {2: 11, 4: 24}.get(float_bytes, 53)
