"""`gaps` and `survey` on a Dask cluster. Install `hardnut[dask]` on every worker.

The work runs on the current `dask.distributed.Client`, or on Dask's local threads without one.
"""

import importlib
import os
from collections.abc import Iterable
from typing import Any, Unpack

from . import _gaps, _native, game
from ._choice import choose_column, has_choice, note_on_choice
from ._columns import is_a, library_of
from ._errors import InputError
from ._flags import Flags, LimitFlags, Word, word, words
from ._frames import as_frame
from ._gaps import Gaps, GapsFlags, ReadingFlags, summarize
from ._gaps_frames import FrameReader
from ._question import Question
from ._summary import Summary

__all__ = ["gaps", "survey"]

_FAN_IN = 8
_ROWS_TO_INFER_FROM = 1_000_000
_MOST_SURVEY_TASKS = 256


def gaps(source: Any, **flags: Unpack[GapsFlags]) -> Gaps:
    """`hardnut.gaps` over files and folders that every worker can open, or a Dask frame.

    The column, and how to read its ids, are inferred once: from a frame's first million rows, or
    from the first file that has any. Each partition becomes a summary, and these merge in a tree.
    `time_limit`, `memory` and `threads` apply to each task; a task that runs out of time raises
    `LimitError`. Dask repeats the tasks of a lost worker. A summary holds neither the rows nor
    their order, so `wrap`, `restart`, `order_by`, `rows` and `show` are refused.
    """
    question = Question.of("gaps", flags, GapsFlags)
    if flags.get("wrap") is not None or flags.get("restart") is not None:
        raise InputError("wrap and restart depend on the order of the rows; use hardnut.gaps")
    if refused := [flag for flag in ("order_by", "rows", "show") if question.fields.get(flag)]:
        raise InputError(f"{refused[0]} needs the rows, and a summary has none; use hardnut.gaps")
    dask = importlib.import_module("dask")
    limits = _only(flags, LimitFlags.__annotations__)
    reading = _only(flags, ReadingFlags.__annotations__.keys() - Flags.__annotations__.keys())
    parts = _partitions(source, question)
    reader = FrameReader()
    if library_of(source) == "dask" and is_a(source, "DataFrame", "Series"):
        _settle_reading(source, parts, question, reading, limits)
        _learn_labels(source, question, reading, reader)
    elif reading.get("like") is None:
        inferred = (dask.delayed(_reading_of)(part, reading | limits).compute() for part in parts)
        reading["like"] = next(filter(None, inferred), None)
    level = [dask.delayed(summarize)(part, **reading, **limits) for part in parts]
    while len(level) > 1:
        groups = (level[start : start + _FAN_IN] for start in range(0, len(level), _FAN_IN))
        level = [dask.delayed(summarize)(*group, **limits) for group in groups]
    scope = _only(flags, flags.keys() - reading.keys())
    answer = _gaps.gaps_with(reader, [level[0].compute()], scope)
    answer.notes[:0] = question.notes
    vars(answer).update(question.known)
    return answer


def survey(
    codes: Word | Iterable[Word], *, to: int | None = None, **limits: Unpack[LimitFlags]
) -> game.Surveyed:
    """`hardnut.game.survey`, with the games spread over the workers.

    `time_limit`, `memory` and `threads` apply to each task.
    """
    dask = importlib.import_module("dask")
    names = [row.game for row in game.survey(codes, to=0).games]
    size = -(-len(names) // _MOST_SURVEY_TASKS)
    batches = (names[start : start + size] for start in range(0, len(names), size))
    flags = {"threads": 1, "to": to, **limits}
    parts = dask.compute(*(dask.delayed(game.survey)(batch, **flags) for batch in batches))
    return game.Surveyed(
        to=parts[0].to,
        games=[row for part in parts for row in part.games],
        complete=all(part.complete for part in parts),
    )


def _partitions(source: Any, question: Question) -> list[Any]:
    if hasattr(type(source), "to_delayed"):
        return list(source.to_delayed())
    paths: list[str] = []
    for name in words(source):
        files, notes = _native.files_of(name)
        # A worker has a working directory of its own.
        paths += map(os.path.abspath, files)
        question.notes += notes
    if not paths:
        raise InputError("give at least one file")
    return paths


def _settle_reading(
    table: Any,
    parts: list[Any],
    question: Question,
    reading: dict[str, Any],
    limits: dict[str, Any],
) -> None:
    """Adds `column` and `like` to `reading`. Left to themselves, partitions might each differ."""
    like = reading.get("like")
    empty = as_frame(table._meta)
    is_open = has_choice(empty, question)
    usual = like._column if isinstance(like, Summary) else None
    if is_open and usual is not None and empty.find(usual) is not None:
        reading["column"] = usual
        return
    if like is not None and not is_open:
        return
    rows, is_whole = _first_rows(parts)
    if is_open:
        frame = as_frame(rows)
        at = choose_column(frame, question, is_whole=is_whole)
        reading["column"] = frame.labels[at]
        question.notes.append(note_on_choice(frame, at))
        question.known = {"column": frame.labels[at], "columns": frame.labels}
    if like is None:
        reading["like"] = _reading_of(rows, reading | limits)


def _learn_labels(
    table: Any, question: Question, reading: dict[str, Any], reader: FrameReader
) -> None:
    """So that a frame for `allow` and its like is read as it would be beside `table` itself."""
    empty = as_frame(table._meta)
    if not empty.is_series:
        reader.learn_keys(empty, question.fields)
        reader.usual_label = empty.labels[empty.position(word(reading.get("column") or 1))]


def _first_rows(parts: list[Any]) -> tuple[Any, bool]:
    """Enough of them to show how to read the rest, and whether they are all."""
    first: list[Any] = []
    while len(first) < len(parts) and sum(map(len, first)) < _ROWS_TO_INFER_FROM:
        # Twice as many each time, since there may be thousands of small partitions.
        more = parts[len(first) : 2 * len(first) + 1]
        heads = (part.head(_ROWS_TO_INFER_FROM) for part in more)
        first += importlib.import_module("dask").compute(*heads)
    rows = importlib.import_module("pandas").concat(first)
    return rows, len(rows) < _ROWS_TO_INFER_FROM


def _reading_of(part: Any, flags: dict[str, Any]) -> Summary | None:
    """A summary of no ids that reads them as `part` is read; None if `part` has no ids."""
    first = _gaps.gaps(part, save=True, save_only=True, **flags)
    if first.complete and first.rows == 0:
        return None
    return summarize(b"", like=first.summary)


def _only(flags: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: flags[name] for name in names if name in flags}
