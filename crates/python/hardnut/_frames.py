"""Data frames as CSV, without importing the library that made them."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

LIBRARIES = ("numpy", "pandas", "polars", "pyarrow")


def library_of(value: object) -> str | None:
    """One of `LIBRARIES`, also for a subclass that is defined elsewhere."""
    homes = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((home for home in homes if home in LIBRARIES), None)


def is_frame(value: object) -> bool:
    return library_of(value) is not None and hasattr(type(value), "columns")


def column_names(frame: Any) -> list[Any]:
    return list(frame.column_names if library_of(frame) == "pyarrow" else frame.columns)


def frame_as_csv(frame: Any) -> bytes:
    """A pandas index counts as a column if it has a name or holds anything but integers."""
    match library_of(frame):
        case "pandas":
            if any(frame.index.names) or frame.index.dtype.kind not in "iu":
                frame = frame.reset_index(names=[name or "name" for name in frame.index.names])
            rows = frame.astype(object).where(frame.notna(), None).itertuples(False, None)
        case "polars":
            rows = frame.iter_rows()
        case _:
            rows = zip(*(column.to_pylist() for column in frame.columns), strict=True)
    return as_csv(column_names(frame), rows)


def as_csv(headings: Sequence[object], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue().encode()


def cell(value: object) -> str:
    """A float keeps 15 digits, as in a workbook, so that 0.1 + 0.2 costs 0.3."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ";".join(sorted(map(cell, value)))
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, Decimal):
        return format(value, "f")
    return str(value)
