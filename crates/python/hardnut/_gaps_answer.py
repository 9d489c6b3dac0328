"""The answer of `hardnut gaps`."""

from typing import Any

from . import _html
from ._answer import Answer
from ._errors import InputError
from ._gaps_table import FindingsTable, findings_in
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
    voided_present_count: int
    out_of_order_count: int
    known_count: int
    """Of the findings beside missing ids that `allow` lists as known."""


class Series(Counts):
    """Ids of one shape. They are strings, spelled as the input spells them."""

    name: str
    group: str | None
    keys: list[str]
    """The value of each of `by`. `group` joins them."""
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
    voided_present: list[list[str]]
    out_of_order: list[list[str]]
    """Pairs of neighbouring ids, from the first of which `order_by` falls to the second."""
    cut: bool

    def _shown_fields(self) -> list[str]:
        return ["name", "first", "last", "missing", "duplicates"]


class Row(Record):
    """One of the input's own. In a data frame, `line` counts the rows from 1."""

    file: str
    line: int
    id: str | None
    fault: str | None
    """Why it was skipped."""
    cells: dict[str, str]


class Finding(Record):
    """A row of `format="csv"`, and the rows behind it. One that was skipped has no ids."""

    finding: str
    series: str | None
    group: str | None
    run: int | None
    first: str | None
    last: str | None
    count: int
    times: int
    rows: list[Row]


class Input(Record):
    """A file as it was read."""

    name: str
    role: str
    bytes: int
    sha256: str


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
    filtered_count: int
    ignored_count: int
    blank_count: int
    column: str | None
    columns: list[str]
    every: str | None
    radix: int | None
    series_count: int
    series: list[Series]
    findings: list[Finding] | None
    """This and the next three come with `rows` or `show`."""
    ignored_rows: list[Row] | None
    blank_rows: list[Row] | None
    inputs: list[Input] | None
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

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame` with a row for each finding, and the columns of `format="csv"`.

        `first` and `last` are integers or timestamps if the ids are, and otherwise text. A week,
        month, quarter or year is its first day. `allow=` takes the frame as it is.
        """
        return self._table().to_pandas()

    def to_polars(self) -> Any:
        """The same as `to_pandas`, as a `polars.DataFrame`."""
        return self._table().to_polars()

    def _table(self) -> FindingsTable:
        extras = self._extras
        if not self.complete or extras.stop is not None:
            raise self._lack("list of findings")
        if self.findings is None and extras.csv is None:
            raise InputError("there is no list of findings: this answer has lost its question")
        with_rows = map(vars, self.findings or [])
        ends = (end for it in self.series for end in (it.first, it.last, it.from_, it.to))
        return FindingsTable.of(
            with_rows if extras.csv is None else findings_in(extras.csv),
            [end for end in ends if end is not None],
            are_numbers=self.every is None and self.radix in (None, 10),
            are_times=self.every is not None,
            zone=None if extras.question is None else extras.question.fields.get("tz"),
        )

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
