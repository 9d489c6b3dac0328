"""The answer of `hardnut gaps`."""

from typing import Any

from . import _html
from ._answer import Answer
from ._records import Record
from ._summary import Summary


class Counts(Record):
    """Of one series, or of all together."""

    present_count: int
    missing_count: int
    gap_count: int
    duplicate_count: int
    """Rows beyond the first of each id."""
    duplicated_id_count: int
    allowed_count: int
    out_of_range_count: int
    off_step_count: int
    unexpected_count: int


class Series(Counts):
    """Ids of one shape. They are strings, spelled as the input spells them."""

    name: str
    group: str | None
    run: int
    first: str | None
    last: str | None
    from_: str | None
    to: str | None
    strip: list[float] | None
    missing: list[list[str]]
    """Inclusive ranges `[first, last]`, ascending."""
    duplicates: list[list[Any]]
    """Pairs `[id, times]`."""
    out_of_range: list[list[str]]
    off_step: list[list[str]]
    unexpected: list[list[str]]
    cut: bool

    def _shown_fields(self) -> list[str]:
        return ["name", "first", "last", "missing", "duplicates"]


class Stats(Record):
    """What a run cost, in numbers read and written."""

    reads: int
    writes: int
    peak_temp_files: int


class Gaps(Counts, Answer):
    """What is missing, repeated or out of place. Cut short, it lists nothing as missing."""

    rows: int
    skipped: int
    passed_over: int
    column: str | None
    columns: list[str]
    series_count: int
    series: list[Series]
    cut: bool
    """Whether `max_ranges` or `max_series` left anything out."""
    stats: Stats | None

    _HEADLINE = ("rows", "missing_count", "duplicate_count", "series")
    _RESULT = ("rows", "present_count", "missing_count", "duplicate_count", "series")

    @property
    def summary(self) -> Summary:
        """The ids that were read. Unless `save` was passed, the first use reads them again.

        It raises if they have changed meanwhile, or if a limit ran out before all were read.
        """
        if not self.complete and self._at_hand("save") is None:
            raise self._lack("summary")
        return Summary(self._written("save", "summary"), _column=self.column)

    def _repr_html_(self) -> str:
        if not self.complete:
            return super()._repr_html_()
        headings = ("Series", "Group", "First", "Last", "Missing", "Duplicated", "Gaps")
        caption = f"{self.missing_count:,} missing in {self.rows:,} rows"
        return _html.table(caption, headings, [_row(series) for series in self.series])


def _row(series: Series) -> tuple[object, ...]:
    gaps = [first if first == last else f"{first} – {last}" for first, last in series.missing[:9]]
    counts = (series.missing_count, series.duplicate_count)
    return (series.name, series.group, series.first, series.last, *counts, _html.some(gaps))
