"""The columns of a frame that the flags of `gaps` speak of."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ._frames import Frame

_DATE_PARTS = ("year", "month", "day")


class Key(NamedTuple):
    """One of `by`."""

    position: int
    part: str
    """Such as `year:`, or empty for the whole cell."""


def keys_of(frame: Frame, fields: Mapping[str, Any]) -> list[Key]:
    def key(name: str) -> Key:
        part, _, column = name.partition(":")
        if part.lower() in _DATE_PARTS and frame.find(name) is None:
            return Key(frame.position(column), f"{part}:")
        return Key(frame.position(name), "")

    return [key(name) for name in fields.get("by", [])]


def conditions_of(frame: Frame, fields: Mapping[str, Any]) -> list[tuple[int | None, str]]:
    """Each of `where` as a position and the rest, such as `!=void`; None if it is malformed."""

    def condition(text: str) -> tuple[int | None, str]:
        name = text.partition("=")[0].removesuffix("!")
        if "=" not in text or name.rstrip().endswith(("<", ">")) or not name.strip():
            return None, text
        return frame.position(name.strip()), text.removeprefix(name)

    return [condition(text) for text in fields.get("where", [])]


def named_positions(frame: Frame, fields: Mapping[str, Any]) -> set[int]:
    """Of the columns that have another job than to hold the ids."""
    flags = fields.keys() & {"time_column", "order_by"}
    keys = {key.position for key in keys_of(frame, fields)}
    return keys | {frame.position(fields[flag]) for flag in flags}


def tested_positions(frame: Frame, fields: Mapping[str, Any]) -> set[int]:
    return {at for at, _ in conditions_of(frame, fields) if at is not None}


def by_headings(frame: Frame, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that name columns, naming each by its `heading`, wherever it may come to stand."""
    keys = [key.part + heading(frame, key.position) for key in keys_of(frame, fields)]
    conditions = [
        rest if at is None else heading(frame, at) + rest
        for at, rest in conditions_of(frame, fields)
    ]
    flags = fields.keys() & {"time_column", "order_by"}
    renamed: dict[str, Any] = {it: heading(frame, frame.position(fields[it])) for it in flags}
    return renamed | {flag: it for flag, it in [("by", keys), ("where", conditions)] if it}


def heading(frame: Frame, at: int) -> str:
    """Its label as the engine will repeat it, or its number if that would not tell it apart."""
    label = frame.labels[at].encode(errors="backslashreplace").decode().strip()
    is_unique = [each.strip() for each in frame.labels].count(label) == 1
    return label if label and is_unique else f"{label} (column {at + 1})".lstrip()
