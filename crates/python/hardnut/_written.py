"""The files that a question wrote beside its answer, which a later one may replace."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Self

MOST_BYTES_KEPT = 1 << 20
"""A file this small could be replaced twice within one tick of its clock, so it is read at once."""

Stamp = tuple[int, int, int]


def stamp(path: str) -> Stamp | None:
    """What tells a regular file from its successor, which is renamed into its place."""
    try:
        facts = os.stat(path)
    except (OSError, ValueError):
        return None
    return (facts.st_ino, facts.st_size, facts.st_mtime_ns) if stat.S_ISREG(facts.st_mode) else None


@dataclass(frozen=True)
class WrittenFile:
    path: str
    stamp: Stamp
    content: bytes | None

    @classmethod
    def at(cls, path: str, before: Stamp | None) -> Self | None:
        """The file at `path`, unless it is still the one that was there `before`."""
        after = stamp(path)
        if after is None or after == before:
            return None
        is_small = os.path.getsize(path) <= MOST_BYTES_KEPT
        return cls(os.path.abspath(path), after, Path(path).read_bytes() if is_small else None)

    def read(self) -> bytes | None:
        """None if it has been replaced or removed."""
        if self.content is None and stamp(self.path) == self.stamp:
            return Path(self.path).read_bytes()
        return self.content
