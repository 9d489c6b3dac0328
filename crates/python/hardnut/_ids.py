"""Arrays, columns and lists of ids, in a form that `gaps` reads."""

import datetime
import json
import math
import numbers
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from importlib.util import find_spec
from typing import Any

from ._errors import InputError
from ._frames import library_of

BLOCK_IDS = 1 << 15
NO_ID = "?"  # what the engine counts as a bad row, under any reading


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


def integer_blocks(column: Any) -> Blocks | None:
    """The column with no Python loop, if it holds nothing but exact whole numbers."""
    array = _array_without_nulls(column)
    if array is None or array.dtype.kind not in "iuf":
        return None
    if array.ndim != 1:
        raise InputError(f"the ids must have one dimension, but their shape is {array.shape}")
    if array.dtype.kind == "f" and not (
        (abs(array) < _first_inexact(array.dtype.itemsize)).all() and (array == array.round()).all()
    ):
        return None
    return Blocks(array)


def _array_without_nulls(column: Any) -> Any:
    match library_of(column):
        case "numpy":
            mask = getattr(column, "mask", None)
            return None if mask is not None and mask.any() else column
        case "pandas":
            return None if column.isna().any() else column.to_numpy()
        case "polars" if find_spec("numpy") and column.dtype.is_numeric():
            too_wide = "128" in str(column.dtype)
            return None if too_wide or column.null_count() else column.to_numpy()
        case "pyarrow" if find_spec("numpy"):
            return None if column.null_count else column.to_numpy(zero_copy_only=False)
    return None


def _first_inexact(float_bytes: int) -> int:
    """From here on a float may be the rounding of another whole number."""
    return 1 << {2: 11, 4: 24}.get(float_bytes, 53)


def spelled(column: Any, label: str, *, skip_bad: bool = False) -> list[str]:
    """Each id as text. A null or an inexact float is an error, or with `skip_bad` a bad row."""
    narrow = str(getattr(column, "dtype", getattr(column, "type", ""))).lower()
    float_bytes = {"float16": 2, "halffloat": 2, "float32": 4, "float": 4}.get(narrow, 8)
    texts = []
    for row, value in enumerate(values(column), 1):
        text = _spelling(value, float_bytes)
        if text is None and not skip_bad:
            cause = f"{value!r} is not an id, or not exactly; skip_bad=True counts such rows"
            raise InputError(f"{label}, row {row}: {cause}", label, row)
        texts.append(NO_ID if text is None else text)
    return texts


def values(column: Any) -> Iterable[Any]:
    match library_of(column):
        case "pyarrow":
            return list(column.to_pylist())
        case "pandas":
            return [None if null else it for it, null in zip(column, column.isna(), strict=True)]
    if isinstance(column, Iterable):
        return column
    raise InputError(f"expected ids, a table, a path or a summary, not {type(column)}")


def _spelling(value: Any, float_bytes: int) -> str | None:
    if isinstance(value, str):
        return value if value.strip() else None
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, Decimal):
        return str(int(value)) if value.is_finite() and value == int(value) else None
    if isinstance(value, numbers.Real):
        limit = _first_inexact(min(float_bytes, getattr(value, "itemsize", 8)))
        is_exact = abs(float(value)) < limit and value == math.floor(value)
        return str(math.floor(value)) if is_exact else None
    if isinstance(value, datetime.date):
        return value.isoformat() if value == value else None
    if type(value).__name__ == "datetime64":
        return str(value) if value == value else None
    return None


def json_lines(ids: Iterable[str], groups: Iterable[Any] | None) -> bytes:
    """Unlike plain lines or CSV, these cannot be taken for a title, a header or an empty row."""
    rows: Iterable[dict[str, str]] = ({"id": text} for text in ids)
    if groups is not None:
        names = ("" if group is None else str(group) for group in groups)
        rows = ({**row, "by": name} for row, name in zip(rows, names, strict=True))
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
