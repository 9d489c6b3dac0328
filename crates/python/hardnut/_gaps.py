"""`hardnut gaps`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from ._answer import ask
from ._errors import InputError
from ._flags import Flags, Pairs, Path, Word, Words
from ._gaps_answer import Gaps
from ._gaps_frames import FrameReader
from ._question import Question, is_source
from ._summary import Summary

__all__ = ["Gaps", "gaps", "summarize"]

SAMPLE_ROWS = 1000


class ReadingFlags(Flags, total=False):
    """How ids are read: all that a summary depends on."""

    column: Word | None
    time_column: Word | None
    by: Words | None
    pattern: str | None
    sheet: Word | None
    table: str | None
    input_format: str | None
    delimiter: str | None
    encoding: str | None
    where: Pairs | None
    ignore_row: Words | None
    skip_blank: bool
    skip_bad: bool
    counter: int | None
    radix: int | None
    ignore_suffix: bool
    one_series: bool
    step: int | None
    wrap: int | None
    restart: int | None
    every: str | None
    tolerance: str | None
    hours: Words | None
    tz: str | None
    date_format: str | None
    like: Summary | Path | None


class SummaryFlags(ReadingFlags, total=False):
    names: Words | None


class GapsFlags(SummaryFlags, total=False):
    from_: Pairs | None
    to: Pairs | None
    expected: Any
    allow: Any
    voided: Any
    holidays: Any
    expected_sheet: Word | None
    allow_sheet: Word | None
    voided_sheet: Word | None
    holidays_sheet: Word | None
    order_by: Word | None
    allow_duplicates: bool
    fail: bool
    save: bool | Path | None
    save_only: bool
    rows: bool
    show: Words | None
    max_ranges: int | None
    max_series: int | None
    strip: int | None
    stats: bool


def gaps(*sources: Any, **flags: Unpack[GapsFlags]) -> Gaps:
    """Find the missing and repeated ids in all `sources` together.

    A source is a path, a list of paths, bytes or an open file; a `Summary`; a column or a table of
    NumPy, pandas, Polars, Arrow or DuckDB; or any iterable of numbers, codes or dates. A list of
    strings is one of paths if some name a file. `allow`, `voided`, `expected` and `holidays` are
    files, tables or iterables. `where`, `from_` and `to` also take a mapping, such as
    `{"Type": ["INV", "CRN"]}` or `{"North": 500}`.

    A null, or a float that is not exactly a whole number, raises `InputError` unless `skip_bad`.

    >>> gaps(["INV-007", "INV-001", "INV-002"], to=8).series[0].missing
    [['INV-003', 'INV-006'], ['INV-008', 'INV-008']]
    """
    return gaps_with(FrameReader(), sources, flags)


def gaps_with(reader: FrameReader, sources: Sequence[Any], flags: Mapping[str, Any]) -> Gaps:
    """`gaps`, with a reader that may know the frames from which the summaries came."""
    question = Question.of("gaps", flags, GapsFlags)
    fields = question.fields
    if _is_for_workpaper(question) and not fields.get("save_only"):
        fields["rows"] = True
    # With the rows, JSON has the findings already.
    question.wants_csv = not fields.get("rows") and not fields.get("show")
    _attach(question, sources, reader)
    return ask(question, Gaps)


def summarize(*sources: Any, **flags: Unpack[SummaryFlags]) -> Summary:
    """Read `sources` as `gaps` does, into a summary that merges with others.

    To read a part exactly as another was, pass the other's summary as `like`.

    >>> gaps(summarize([1, 2]) | summarize([2, 5])).series
    [Series(name='#', first='1', last='5', missing=[['3', '4']], duplicates=[['2', 2]])]
    """
    question = Question.of("gaps", flags, SummaryFlags)
    _attach(question, sources, FrameReader(is_summarized=True))
    return _summary(question)


def _summary(question: Question) -> Summary:
    question.fields["save_only"] = True
    question.keep("save")
    return ask(question, Gaps).summary


def _is_for_workpaper(question: Question) -> bool:
    if question.format is not None:
        return question.format == "xlsx"
    return (question.output or "").lower().endswith(".xlsx")


def _attach(question: Question, sources: Sequence[Any], reader: FrameReader) -> None:
    fields = question.fields
    sources = [part for source in sources for part in _parts(source)]
    if not sources and not fields.get("names"):
        raise InputError("give at least one source of ids")
    if any(map(_lists_folders, sources)):
        question.notes.append("the names of folders were taken as ids; as Paths, they are read")
    like = fields.get("like")
    if like is not None:
        fields["like"] = _file(question, "like", like)
    if isinstance(like, Summary):
        reader.usual_label = like._column
    reader.is_summarized |= len(sources) > 1 or "names" in fields
    if len(sources) == 1 and not _is_file(sources[0]) and "names" not in fields:
        reader.attach_ids(question, sources[0])
    elif any(fields.get(flag) for flag in ("rows", "show", "order_by")):
        _attach_with_rows(question, sources, reader)
    else:
        _attach_several(question, sources, reader)
    for flag in fields.keys() & {"allow", "expected", "voided", "holidays"}:
        ids = fields[flag]
        fields[flag] = _file(question, flag, ids if _is_file(ids) else reader.side_list(flag, ids))


def _attach_with_rows(question: Question, sources: Sequence[Any], reader: FrameReader) -> None:
    """A summary has no rows, so the frames go as they are, and must agree on their headings."""
    given = dict(question.fields)
    files = []
    for source in sources:
        if _is_file(source):
            files.append(_file(question, "ids", source))
            continue
        alone = replace(question, fields=dict(given))
        reader.attach_ids(alone, source)
        files += alone.fields.pop("files")
        if question.fields.get("column") not in (given.get("column"), alone.fields.get("column")):
            raise InputError("to be read with their rows, the frames must label their ids alike")
        question.fields.update(alone.fields)
        question.known = question.known or alone.known
    question.fields["files"] = files


def _attach_several(question: Question, sources: Sequence[Any], reader: FrameReader) -> None:
    """Each column has a format of its own, and a request has one, so columns go as summaries."""
    reader.is_among_files = any(_is_file(it) and not isinstance(it, Summary) for it in sources)
    reading = question.fields.keys() & ReadingFlags.__annotations__
    files = []
    for source in sources:
        if not _is_file(source):
            alone = Question("gaps", {}, question.limits, None, None, dict(question.inputs))
            alone.fields = {flag: question.fields[flag] for flag in reading}
            reader.attach_ids(alone, source)
            source = _summary(alone)
            question.notes += [note for note in alone.notes if note not in question.notes]
            question.known = question.known or alone.known
        files.append(_file(question, "ids", source))
    question.fields["files"] = files
    if question.known and not reader.is_among_files:
        # They named columns of the frames, which the summaries know by other headings.
        question.fields.update(column=None, by=[], where=[])


def _parts(source: Any) -> Sequence[Any]:
    def is_part(item: object) -> bool:
        return os.path.isfile(item) if isinstance(item, str) else _is_file(item)

    is_list = isinstance(source, list | tuple) and any(map(is_part, source[:SAMPLE_ROWS]))
    return list(source) if is_list else [source]


def _lists_folders(source: object) -> bool:
    first = source[0] if isinstance(source, list | tuple) and source else None
    return isinstance(first, str) and os.path.isdir(first)


def _is_file(source: object) -> bool:
    return isinstance(source, Summary) or is_source(source)


def _file(question: Question, label: str, source: object) -> str:
    if isinstance(source, Summary):
        return question.source("summary", source.data)
    return question.source(label, source)
