"""`hardnut gaps`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from . import _ids
from ._answer import ask
from ._errors import InputError
from ._flags import Flags, Path, Word
from ._frames import column_names, frame_as_csv, is_frame
from ._gaps_answer import Gaps
from ._question import Question
from ._summary import Summary

__all__ = ["Gaps", "gaps", "summarize"]

SAMPLE_ROWS = 1000


class ReadingFlags(Flags, total=False):
    """How ids are read: all that a summary depends on."""

    column: Word | None
    by: Word | None
    pattern: str | None
    sheet: Word | None
    input_format: str | None
    delimiter: str | None
    encoding: str | None
    skip_bad: bool
    counter: int | None
    one_series: bool
    step: int | None
    wrap: int | None
    restart: int | None
    every: str | None
    tz: str | None
    date_format: str | None
    like: Summary | Path | None


class GapsFlags(ReadingFlags, total=False):
    from_: Word | None
    to: Word | None
    expected: Any
    allow: Any
    holidays: Any
    allow_duplicates: bool
    fail: bool
    save: bool | Path | None
    save_only: bool
    max_ranges: int | None
    max_series: int | None
    strip: int | None
    stats: bool


def gaps(*sources: Any, **flags: Unpack[GapsFlags]) -> Gaps:
    """Find the missing and repeated ids in all `sources` together.

    A source is a path, a list of paths, bytes or an open file; a `Summary`; a NumPy, pandas, Polars
    or Arrow column or table; or any iterable of numbers, codes or dates. A list of strings is one
    of paths if some name a file. `allow`, `expected` and `holidays` are files or iterables.

    A null, or a float that is not exactly a whole number, raises `InputError` unless `skip_bad`.

    >>> gaps(["INV-007", "INV-001", "INV-002"], to=8).series[0].missing
    [['INV-003', 'INV-006'], ['INV-008', 'INV-008']]
    """
    return ask(_question(sources, flags, GapsFlags), Gaps)


def summarize(*sources: Any, **flags: Unpack[ReadingFlags]) -> Summary:
    """Read `sources` as `gaps` does, into a summary that merges with others.

    To read a part exactly as another was, pass the other's summary as `like`.

    >>> gaps(summarize([1, 2]) | summarize([2, 5])).series
    [Series(name='#', first='1', last='5', missing=[['3', '4']], duplicates=[['2', 2]])]
    """
    return _summary(_question(sources, flags, ReadingFlags))


def _summary(question: Question) -> Summary:
    question.fields["save_only"] = True
    question.keep("save")
    return ask(question, Gaps).summary


def _question(sources: Sequence[Any], flags: Mapping[str, Any], declared: type) -> Question:
    question = Question.of("gaps", flags, declared)
    sources = [part for source in sources for part in _parts(source)]
    if not sources:
        raise InputError("give at least one source of ids")
    if "like" in question.fields:
        question.fields["like"] = _file(question, "like", question.fields["like"])
    if len(sources) == 1 and not _is_file(sources[0]):
        _attach_ids(question, sources[0])
    else:
        # Each column has a format of its own, and a request has one.
        files = [each if _is_file(each) else _summary(_alone(question, each)) for each in sources]
        question.fields["files"] = [_file(question, "ids", each) for each in files]
    for flag in question.fields.keys() & {"allow", "expected", "holidays"}:
        ids = question.fields[flag]
        if not _is_file(ids):
            ids = "\n".join(_ids.spelled(ids, f"<{flag}>")).encode()
        question.fields[flag] = _file(question, flag, ids)
    return question


def _alone(question: Question, ids: Any) -> Question:
    reading = question.fields.keys() & ReadingFlags.__annotations__
    fields = {flag: question.fields[flag] for flag in reading}
    alone = replace(question, fields=fields, format=None, output=None, kept=[])
    alone.inputs = dict(question.inputs)
    _attach_ids(alone, ids)
    return alone


def _parts(source: Any) -> Sequence[Any]:
    def is_source(item: object) -> bool:
        return os.path.isfile(item) if isinstance(item, str) else _is_file(item)

    is_list = isinstance(source, list | tuple) and any(map(is_source, source[:SAMPLE_ROWS]))
    return list(source) if is_list else [source]


def _is_file(source: object) -> bool:
    return isinstance(source, str | bytes | os.PathLike | Summary) or hasattr(source, "readline")


def _file(question: Question, label: str, source: object) -> str:
    if isinstance(source, Summary):
        return question.attach("summary", source.data)
    return question.source(label, source)


def _attach_ids(question: Question, ids: Any) -> None:
    fields, groups = question.fields, None
    if is_frame(ids):
        column = fields.pop("column", None) or _choose_column(question, ids)
        if "by" in fields:
            groups = _ids.values(_column(ids, fields.pop("by")))
        ids = _column(ids, column)
    elif "column" in fields or ("by" in fields and "pattern" not in fields):
        raise InputError("column and by need a table, but these ids are a single column")
    content: bytes | _ids.Blocks
    is_plain = groups is None and not fields.keys() & {"pattern", "every", "date_format"}
    if is_plain and (blocks := _ids.integer_blocks(ids)):
        content, fields["input_format"] = blocks, blocks.input_format
    else:
        texts = _ids.spelled(ids, "<ids>", skip_bad=fields.get("skip_bad", False))
        if "pattern" in fields and groups is None:
            content = "\n".join(texts).encode()
        else:
            content = _ids.json_lines(texts, groups)
            fields.update(input_format="jsonl", column="id", by=None if groups is None else "by")
    fields["files"] = [question.attach("ids", content)]


def _choose_column(question: Question, frame: Any) -> str:
    """The column that the command would choose in the same table."""
    if len(column_names(frame)) == 1:
        return "1"
    wanted: Any = {flag: question.fields.get(flag) for flag in ("by", "every", "date_format")}
    chosen = gaps(frame_as_csv(frame[:SAMPLE_ROWS]), skip_bad=True, max_series=0, **wanted).column
    return chosen or "1"


def _column(frame: Any, wanted: str) -> Any:
    names = column_names(frame)
    for spell in (str, lambda name: str(name).strip().lower()):
        if found := [name for name in names if spell(name) == spell(wanted)]:
            return frame[found[0]]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return frame[names[int(wanted) - 1]]
    raise InputError(f"there is no column {wanted!r}; there are {', '.join(map(repr, names))}")
