"""One face for the columns of every library. None is imported before its objects are passed."""

import functools
import random
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from ._errors import InputError
from ._flags import items

LIBRARIES = ("numpy", "pandas", "polars", "pyarrow", "duckdb", "dask")

_GLANCE_ROWS = 400
_NARROW_FLOATS = {"float16": 2, "halffloat": 2, "float32": 4, "float": 4}


def library_of(value: object) -> str | None:
    """One of `LIBRARIES`, also for a subclass that is defined elsewhere."""
    homes = (str(kind.__module__).partition(".")[0].lstrip("_") for kind in type(value).__mro__)
    return next((home for home in homes if home in LIBRARIES), None)


def is_a(value: object, *class_names: str) -> bool:
    """`isinstance` by name, for the classes of libraries that may not be installed."""
    kind: type = type(value)
    return not _ancestors(kind).isdisjoint(class_names)


@functools.lru_cache(maxsize=256)
def _ancestors(kind: type) -> frozenset[str]:
    return frozenset(ancestor.__name__ for ancestor in kind.__mro__)


class Times(NamedTuple):
    """Arrays of `datetime64`: what the clock on the wall showed, and UTC if there is a zone."""

    local: Any
    utc: Any = None


class Column:
    """Python objects in a list. The subclasses keep a library's own array, and use its loops."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def __len__(self) -> int:
        return len(self.data)

    @property
    def float_bytes(self) -> int:
        """The width of its floats, which says how many of their digits mean anything."""
        kind = getattr(self.data, "dtype", getattr(self.data, "type", ""))
        return _NARROW_FLOATS.get(str(kind).lower().removesuffix("[pyarrow]"), 8)

    def values(self) -> list[Any]:
        """With None for a null."""
        return list(self.data)

    def numbers(self) -> Any:
        """A NumPy array of integers or floats, if it holds such and no null; otherwise None."""
        return None

    def times(self) -> Times | None:
        """If it is stored as timestamps."""
        return None

    def take(self, rows: Sequence[int]) -> "Column":
        return Column([self.data[row] for row in rows])

    def sample(self, count: int) -> list[Any]:
        """About `count` values from all over it, from the same rows of every column of a frame."""
        return (self if len(self) <= count else self.take(_random_rows(len(self), count))).values()

    @functools.cached_property
    def glance(self) -> list[Any]:
        """A sample that is large enough to show what kind of values it holds."""
        return self.sample(_GLANCE_ROWS)


class _NumPy(Column):
    def values(self) -> list[Any]:
        if self.data.dtype.kind not in "mM":
            return list(self.data.tolist())
        # `tolist` would turn nanoseconds into bare integers, and months into days.
        masked = getattr(sys.modules.get("numpy.ma"), "masked", None)
        return [None if value is masked else value for value in self.data]

    def numbers(self) -> Any:
        return None if self._has_mask() else _if_numeric(self.data)

    def times(self) -> Times | None:
        return Times(self.data) if self.data.dtype.kind == "M" and not self._has_mask() else None

    def take(self, rows: Sequence[int]) -> Column:
        return _NumPy(self.data[list(rows)])

    def _has_mask(self) -> bool:
        return hasattr(self.data, "mask") and bool(self.data.mask.any())


class _Pandas(Column):
    def values(self) -> list[Any]:
        pairs = zip(self.data.tolist(), self.data.isna().tolist(), strict=True)
        return [None if is_null else value for value, is_null in pairs]

    def numbers(self) -> Any:
        may_be_numbers = self.data.dtype.kind in "iuf" or self.data.dtype == "category"
        if not may_be_numbers or self.data.hasnans:
            return None
        return _if_numeric(self.data.to_numpy())

    def times(self) -> Times | None:
        if is_a(self.data.dtype, "DatetimeTZDtype"):
            local = self.data.dt.tz_localize(None).to_numpy()
            return Times(local, self.data.dt.tz_convert(None).to_numpy())
        return Times(self.data.to_numpy()) if is_a(self.data.dtype, "DateTime64DType") else None

    def take(self, rows: Sequence[int]) -> Column:
        return _Pandas(self.data.take(rows))


class _Polars(Column):
    def values(self) -> list[Any]:
        return list(self.data.to_list())

    def numbers(self) -> Any:
        fits = self.data.dtype.is_numeric() and "128" not in str(self.data.dtype)
        if not fits or self.data.null_count() or not find_spec("numpy"):
            return None
        return _if_numeric(self.data.to_numpy())

    def times(self) -> Times | None:
        if not is_a(self.data.dtype, "Datetime", "Date") or not find_spec("numpy"):
            return None
        if getattr(self.data.dtype, "time_zone", None) is None:
            return Times(self.data.to_numpy())
        return Times(self.data.dt.replace_time_zone(None).to_numpy(), self.data.to_numpy())

    def take(self, rows: Sequence[int]) -> Column:
        return _Polars(self.data.gather(rows) if len(rows) else self.data.clear())


class _Arrow(Column):
    def values(self) -> list[Any]:
        data = self.data
        if getattr(data.type, "unit", None) == "ns" and is_a(data.type, "TimestampType"):
            # Python's own times end at microseconds; `times` keeps the rest.
            data = data.cast(import_module("pyarrow").timestamp("us", data.type.tz), safe=False)
        return list(data.to_pylist())

    def numbers(self) -> Any:
        types = import_module("pyarrow.types")
        is_numeric = types.is_integer(self.data.type) or types.is_floating(self.data.type)
        if not is_numeric or self.data.null_count or not find_spec("numpy"):
            return None
        return self.data.to_numpy(zero_copy_only=False)

    def times(self) -> Times | None:
        if not is_a(self.data.type, "TimestampType") or not find_spec("numpy"):
            return None
        stored = self.data.to_numpy(zero_copy_only=False)
        if self.data.type.tz is None:
            return Times(stored)
        local = import_module("pyarrow.compute").local_timestamp(self.data)
        return Times(local.to_numpy(zero_copy_only=False), stored)

    def take(self, rows: Sequence[int]) -> Column:
        return _Arrow(self.data.take(rows) if len(rows) else self.data.slice(0, 0))


def column_of(source: Any) -> Column:
    """Any array of one dimension, or any other iterable."""
    library = library_of(source)
    if library == "numpy" and is_a(source, "ndarray"):
        if source.ndim != 1:
            raise InputError(f"the ids must have one dimension, but their shape is {source.shape}")
        return _NumPy(source)
    if is_a(source, "MultiIndex"):
        return Column(source.tolist())
    if library == "pandas" and is_a(source, "Series", "Index", "ExtensionArray"):
        return _Pandas(sys.modules["pandas"].Series(source, copy=False))
    if library == "polars" and is_a(source, "Series"):
        return _Polars(source)
    if library == "pyarrow" and is_a(source, "Array", "ChunkedArray"):
        # Views and runs are ways to store a column that most of Arrow's functions do not take.
        if is_a(source.type, "RunEndEncodedType") or str(source.type).endswith("_view"):
            return Column(source.to_pylist())
        is_encoded = is_a(source.type, "DictionaryType")
        return column_of(source.cast(source.type.value_type)) if is_encoded else _Arrow(source)
    values = items(source)
    if values is None:
        raise InputError(f"expected ids, a table, a path or a summary, not {type(source)}")
    return Column(values)


@functools.lru_cache(maxsize=4)
def _random_rows(height: int, count: int) -> Sequence[int]:
    # Not at even steps, which could keep time with a pattern in the rows.
    return sorted(set(random.Random(0).choices(range(height), k=count)))


def _if_numeric(array: Any) -> Any:
    return array if array.dtype.kind in "iuf" else None
