"""One face for the tables of every library, from which only the wanted columns are fetched."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ._columns import Column, column_of, is_a, library_of
from ._errors import InputError

Fetch = Callable[[list[int]], Iterable[Any]]
"""The library's own arrays at some positions, with their rows in one order."""


@dataclass
class Frame:
    """Labelled columns. After a pandas frame's own come the levels of its index that are data."""

    labels: list[str]
    fetch: Fetch
    index_names: list[str | None] = field(default_factory=list)
    is_series: bool = False
    """Whether it was passed as one column, perhaps with an index, and not as a table."""
    is_lazy: bool = False
    """Whether fetching a column has a cost."""
    _fetched: dict[int, Column] = field(default_factory=dict)

    @property
    def width(self) -> int:
        """The number of columns, without the index."""
        return len(self.labels) - len(self.index_names)

    def columns(self, positions: Sequence[int]) -> list[Column]:
        """A stream can be read once, so the first call must name all that will be wanted."""
        if not self._fetched.keys() >= set(positions):
            # All at once, since a query need not give its rows in the same order twice.
            distinct = sorted(set(positions))
            self._fetched = dict(zip(distinct, map(column_of, self.fetch(distinct)), strict=True))
        return [self._fetched[position] for position in positions]

    def all_columns(self) -> list[Column]:
        return self.columns(range(len(self.labels)))

    def columns_at_hand(self) -> dict[int, Column]:
        """By position: all, or those of a lazy frame that have been fetched."""
        return self._fetched if self.is_lazy else dict(enumerate(self.all_columns()))

    def find(self, label: str) -> int | None:
        """The position of the column with this label, in any case."""
        for spell in (str, lambda text: text.strip().lower()):
            found = [at for at, each in enumerate(self.labels) if spell(each) == spell(label)]
            if len(found) > 1:
                numbers = " and ".join(str(at + 1) for at in found[:2])
                raise InputError(f"columns {numbers} are both called {label!r}; give the number")
            if found:
                return found[0]
        return None

    def position(self, wanted: str) -> int:
        """Of the column with this label, or else with this number from 1."""
        numbers = [str(at + 1) for at in range(len(self.labels))]
        found = self.find(wanted)
        if found is None and wanted not in numbers:
            raise InputError(f"there is no column {wanted!r}; there are {self.listing()}")
        return numbers.index(wanted) if found is None else found

    def listing(self) -> str:
        """The labels, for a message."""
        return ", ".join(map(repr, self.labels)) or "none"


def frame_of(source: Any) -> Frame | None:
    """None if `source` is no table."""
    match library_of(source):
        case "pandas" if is_a(source, "DataFrame"):
            labels = list(map(str, source.columns))
            return _with_index(labels, lambda at: source.iloc[:, at], source.index)
        case "pandas" if is_a(source, "MultiIndex"):
            return frame_of(source.to_frame(index=False, allow_duplicates=True))
        case "polars" if is_a(source, "DataFrame"):
            return _in_memory(source.columns, source.to_series)
        case "polars" if is_a(source, "LazyFrame"):
            return _polars_query(source)
        case "pyarrow" if is_a(source, "Table", "RecordBatch"):
            return _in_memory(source.column_names, source.column)
        case "pyarrow" if is_a(source, "Dataset"):
            return _arrow_dataset(source)
        case "pyarrow" if is_a(source, "Scanner"):
            return _arrow_stream(source.to_reader())
        case "pyarrow" if is_a(source, "RecordBatchReader"):
            return _arrow_stream(source)
        case "duckdb" if is_a(source, "DuckDBPyRelation"):
            return _duckdb_relation(source)
        case "numpy" if is_a(source, "ndarray") and source.dtype.names:
            return _in_memory(source.dtype.names, lambda at: source[source.dtype.names[at]])
        case "dask" if is_a(source, "DataFrame"):
            raise InputError("compute a Dask frame first, or pass it to hardnut.dask.gaps")
    return None


def matrix_of(source: Any) -> Frame | None:
    """A NumPy array of two dimensions, with its columns numbered from 0; otherwise None."""
    if library_of(source) != "numpy" or not is_a(source, "ndarray") or source.ndim != 2:
        return None
    return _in_memory(map(str, range(source.shape[1])), lambda at: source[:, at].ravel())


def as_frame(source: Any) -> Frame:
    """A table as it is, and any other iterable as a series."""
    frame = frame_of(source)
    if frame is not None:
        return frame
    if is_pandas_series(source):
        label = "values" if source.name is None else str(source.name)
        frame = _with_index([label], lambda _: source, source.index)
    else:
        frame = Frame(["values"], lambda _: [source])
    frame.is_series = True
    return frame


def is_pandas_series(source: object) -> bool:
    return library_of(source) == "pandas" and is_a(source, "Series")


def _in_memory(labels: Iterable[str], column_at: Callable[[int], Any]) -> Frame:
    return Frame(list(labels), lambda positions: map(column_at, positions))


def _with_index(labels: list[str], column_at: Callable[[int], Any], index: Any) -> Frame:
    """Integers without a name only number the rows, or what a filter has left of them."""
    width = len(labels)
    levels, names = [], []
    for level, name in enumerate(index.names):
        name = None if name is None else str(name)
        kind = (index.levels[level] if is_a(index, "MultiIndex") else index).dtype.kind
        # `set_index(drop=False)` leaves a copy among the columns.
        is_copy = name in labels and index.get_level_values(level).equals(
            import_module("pandas").Index(column_at(labels.index(name)))
        )
        if not is_copy and (name is not None or kind not in "iu"):
            levels.append(level)
            names.append(name)
    unnamed = "index" if index.nlevels == 1 else "level_{}"
    labels += [name or unnamed.format(level) for level, name in zip(levels, names, strict=True)]

    def column_or_level(at: int) -> Any:
        return column_at(at) if at < width else index.get_level_values(levels[at - width])

    return Frame(labels, lambda positions: map(column_or_level, positions), names)


def _polars_query(query: Any) -> Frame:
    nth = import_module("polars").nth

    def fetch(positions: list[int]) -> Any:
        return query.select(nth(*positions)).collect().get_columns()

    return Frame(query.collect_schema().names(), fetch, is_lazy=True)


def _arrow_dataset(dataset: Any) -> Frame:
    labels = dataset.schema.names

    def fetch(positions: list[int]) -> Any:
        return dataset.to_table(columns=[labels[at] for at in positions]).columns

    return Frame(labels, fetch, is_lazy=True)


def _arrow_stream(reader: Any) -> Frame:
    def fetch(positions: list[int]) -> Any:
        arrow = import_module("pyarrow")
        schema = arrow.schema([reader.schema.field(at) for at in positions])
        batches = (batch.select(positions) for batch in reader)
        return arrow.Table.from_batches(batches, schema).columns

    return Frame(reader.schema.names, fetch, is_lazy=True)


def _duckdb_relation(relation: Any) -> Frame:
    def fetch(positions: list[int]) -> Any:
        narrowed = relation.project(", ".join(f"#{at + 1}" for at in positions))
        if find_spec("pyarrow"):
            return import_module("pyarrow").table(narrowed).columns
        rows = narrowed.fetchall()
        return [[row[at] for row in rows] for at in range(len(positions))]

    return Frame(relation.columns, fetch, is_lazy=True)
