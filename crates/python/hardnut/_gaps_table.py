"""The findings of `gaps` as a data frame, with ids as numbers or dates where they are such."""

import csv
import datetime
import io
import re
import zoneinfo
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

COLUMNS = ("finding", "series", "group", "run", "first", "last", "count", "times")
"""Those of `--format csv`."""
_IDS = ("first", "last")
_COUNTS = ("run", "count", "times")

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]*")
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d)|-Q(\d)|-W(\d\d))?")
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"\A'(?=[\t\r]|\s*[=+\-@])")
_I64 = range(-(2**63), 2**63)


@dataclass(frozen=True)
class FindingsTable:
    """Python objects by column, with None for a null."""

    columns: dict[str, list[Any]]
    id_type: type
    """`int`, `datetime.date`, `datetime.datetime` or `str`."""
    zone: str | None
    """That in which to show times, if they have offsets."""

    @classmethod
    def of(
        cls,
        findings: Iterable[Mapping[str, Any]],
        ends: Sequence[str],
        *,
        are_numbers: bool,
        are_times: bool,
        zone: str | None,
    ) -> "FindingsTable":
        """`ends` are the first and last ids of each series: they show the type if all is well."""
        listed = list(findings)
        columns = {name: [finding[name] for finding in listed] for name in COLUMNS}
        ids = [*ends, *(text for name in _IDS for text in columns[name] if text is not None)]
        read: Callable[[str], Any] = str
        # As numbers, `007` would not be found among the ids from which it came.
        if are_numbers and all(map(_PLAIN_NUMBER.fullmatch, ids)):
            read = int
        elif are_times:
            read = _start_of_period
        for name in _IDS:
            columns[name] = [None if text is None else read(text) for text in columns[name]]
        example = read(ids[0]) if ids else ""
        if getattr(example, "tzinfo", None) is None:
            return cls(columns, type(example), None)
        is_named = zone is not None and zone in zoneinfo.available_timezones()
        return cls(columns, type(example), zone if is_named else "UTC")

    def to_pandas(self) -> Any:
        pandas = import_module("pandas")

        def column(name: str, values: list[Any]) -> Any:
            kind = self._type_of(name)
            if kind is int:
                exact = "Int64" if None in values else "int64"
                return pandas.Series(values, dtype=exact if _fit_64_bits(values) else object)
            if kind is str:
                return pandas.Series(values, dtype="string")
            times = pandas.to_datetime(pandas.Series(values, dtype=object), utc=bool(self.zone))
            return times.dt.tz_convert(self.zone) if self.zone else times

        return pandas.DataFrame({name: column(name, it) for name, it in self.columns.items()})

    def to_polars(self) -> Any:
        polars = import_module("polars")
        types = {
            str: polars.String,
            datetime.date: polars.Date,
            datetime.datetime: polars.Datetime("us", self.zone and "UTC"),
        }

        def column(name: str, values: list[Any]) -> Any:
            kind = self._type_of(name)
            if kind is int:
                exact = polars.Int64 if _fit_64_bits(values) else polars.Int128
                return polars.Series(name, values, exact)
            series = polars.Series(name, values, types[kind])
            return series.dt.convert_time_zone(self.zone) if self.zone and name in _IDS else series

        return polars.DataFrame([column(name, it) for name, it in self.columns.items()])

    def _type_of(self, name: str) -> type:
        if name in _IDS:
            return self.id_type
        return int if name in _COUNTS else str


def findings_in(text: str) -> Iterable[dict[str, Any]]:
    """The rows of `--format csv`, as JSON would have them."""
    for row in csv.DictReader(io.StringIO(text, newline="")):
        cells = {name: _GUARD.sub("", cell) or None for name, cell in row.items()}
        yield cells | {name: int(row[name]) for name in _COUNTS}


def is_list_of_findings(labels: Sequence[str]) -> bool:
    return {"finding", "series", *_IDS} <= {label.lower() for label in labels}


def _start_of_period(text: str) -> datetime.date:
    """Of a time, a day, or a period such as `2026-W03`, `2026-03`, `2026-Q1` or `2026`."""
    period = _PERIOD.fullmatch(text)
    if period is None:
        return (datetime.datetime if "T" in text else datetime.date).fromisoformat(text)
    year, month, quarter, week = (int(part or 0) for part in period.groups())
    if week:
        return datetime.date.fromisocalendar(year, week, 1)
    return datetime.date(year, 3 * quarter - 2 if quarter else month or 1, 1)


def _fit_64_bits(numbers: Iterable[int | None]) -> bool:
    return all(number is None or number in _I64 for number in numbers)
