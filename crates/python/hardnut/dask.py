"""`gaps` and `survey` on a Dask cluster. Install `hardnut[dask]` on every worker.

The work runs on the current `dask.distributed.Client`, or on Dask's local threads without one.
"""

import importlib
import os
from collections.abc import Iterable
from typing import Any, Unpack

from . import _gaps, game
from ._errors import InputError
from ._flags import Flags, Word, words
from ._gaps import Gaps, GapsFlags, ReadingFlags, summarize
from ._summary import Summary

__all__ = ["gaps", "survey"]

_FAN_IN = 8
_MOST_SURVEY_TASKS = 256


def gaps(source: Any, **flags: Unpack[GapsFlags]) -> Gaps:
    """`hardnut.gaps` over a list of files that every worker can open, or a Dask series or frame.

    How to read the ids is inferred once, from the first partition that has any. Each partition
    becomes a summary, and these merge in a tree. `time_limit`, `memory` and `threads` apply to each
    task; a task that runs out of time raises `LimitError`. Dask repeats the tasks of a lost worker.
    """
    if flags.get("wrap") is not None or flags.get("restart") is not None:
        raise InputError("wrap and restart depend on the order of the rows; use hardnut.gaps")
    dask = importlib.import_module("dask")
    limits = _only(flags, {"time_limit", "memory", "threads"})
    reading = _only(flags, ReadingFlags.__annotations__.keys() - Flags.__annotations__.keys())
    parts = _partitions(source)
    if reading.get("like") is None:
        inferred = (dask.delayed(_reading_of)(part, reading | limits).compute() for part in parts)
        reading["like"] = next(filter(None, inferred), None)
    level = [dask.delayed(summarize)(part, **reading, **limits) for part in parts]
    while len(level) > 1:
        groups = (level[start : start + _FAN_IN] for start in range(0, len(level), _FAN_IN))
        level = [dask.delayed(summarize)(*group, **limits) for group in groups]
    return _gaps.gaps(level[0].compute(), **_only(flags, flags.keys() - reading.keys()))


def survey(codes: Word | Iterable[Word], *, to: int | None = None, **limits: Any) -> game.Surveyed:
    """`hardnut.game.survey`, with the games spread over the workers.

    `time_limit`, `memory` and `threads` apply to each task.
    """
    dask = importlib.import_module("dask")
    names = [row.game for row in game.survey(codes, to=0).games]
    size = -(-len(names) // _MOST_SURVEY_TASKS)
    batches = (names[start : start + size] for start in range(0, len(names), size))
    flags = {"threads": 1, "to": to} | limits
    parts = dask.compute(*(dask.delayed(game.survey)(batch, **flags) for batch in batches))
    return game.Surveyed(
        to=parts[0].to,
        games=[row for part in parts for row in part.games],
        complete=all(part.complete for part in parts),
    )


def _partitions(source: Any) -> list[Any]:
    if hasattr(source, "to_delayed"):
        return list(source.to_delayed())
    # A worker has a working directory of its own.
    paths = [os.path.abspath(path) for path in words(source)]
    if not paths:
        raise InputError("give at least one file")
    return paths


def _reading_of(part: Any, flags: dict[str, Any]) -> Summary | None:
    """A summary of no ids that reads them as `part` is read; None if `part` has no ids."""
    first = _gaps.gaps(part, save=True, save_only=True, **flags)
    if first.complete and first.rows == 0:
        return None
    return summarize(b"", like=first.summary)


def _only(flags: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: flags[name] for name in names if name in flags}
