"""Dates and times as ISO 8601, and what their types say about their zone and their rhythm."""

import datetime
import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from ._cells import DATE, is_null
from ._columns import Times, is_a

# By the code of a pandas frequency, or of a unit of `datetime64`.
_CALENDAR_PERIODS = {"Y": "year", "Q": "quarter", "M": "month", "W": "week"}
_SHORT_PERIODS = {"B": "weekday", "D": "day", "h": "hour", "min": "minute", "s": "second"}
_NAMES_OF_UTC = ("UTC", "Etc/UTC")
_DAY = re.compile(r"\w+[-/. ]+\w+[-/., ]+\d+")
_DIGITS_OF_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(\d\d){0,4}(\.0)?")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d[\d:.,]* ?([AP]M)?", re.IGNORECASE)


def is_time(value: object) -> bool:
    """Whether it is a date, with a time of day or without."""
    return isinstance(value, datetime.date) or is_a(value, "datetime64", "Period")


def is_time_of_day(value: object) -> bool:
    """Whether it is a time without a date, as a value or as text."""
    if isinstance(value, str):
        return _TIME_OF_DAY.fullmatch(value.strip()) is not None
    return isinstance(value, datetime.time | datetime.timedelta)


def may_be_day(value: object) -> bool:
    """Whether it is a date by its type, or text in three parts such as `13. 4. 2026`."""
    return is_time(value) or (isinstance(value, str) and _DAY.fullmatch(value.strip()) is not None)


def may_spell_date(number: object) -> bool:
    """Whether its digits start with a year and a month, as those of 20260413 do."""
    return _DIGITS_OF_DATE.fullmatch(str(number)) is not None


def seconds(value: object) -> float | None:
    """Since 1970, if it is a time, or text in ISO 8601."""
    try:
        text = spelling(value) if is_time(value) else value
        moment = datetime.datetime.fromisoformat(text if isinstance(text, str) else "")
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()


def spelling(value: Any) -> str | None:
    """Of a value that `is_time`; None for NaT. A period is spelled as its start."""
    if is_null(value):
        return None
    if is_a(value, "datetime64"):
        return str(value.astype(_unit(value)))
    if is_a(value, "Period"):
        start = value.start_time
        has_time = value.end_time - start < datetime.timedelta(hours=23)
        return str((start if has_time else start.date()).isoformat())
    return str(value.isoformat())


def cells(times: Times) -> list[bytes | None]:
    """As by `spelling`, with NumPy's loops."""
    numpy = import_module("numpy")
    texts = numpy.datetime_as_string(times.local.astype(_unit(times.local))).tolist()
    if times.utc is not None:
        ahead = (times.local - times.utc).astype("m8[s]").tolist()
        offsets = {each: _offset(each) for each in set(ahead)}
        texts = [text + offsets[each] for text, each in zip(texts, ahead, strict=True)]
    return [None if text == "NaT" else DATE + text.encode() for text in texts]


def implied_flags(values: Iterable[Any]) -> dict[str, str]:
    """`every` and `tz`, where all of `values` have the same by their type."""
    filled = [value for value in values if not is_null(value)]
    found = {"every": set(map(_period, filled)), "tz": set(map(_zone, filled))}
    only = {flag: choices.pop() for flag, choices in found.items() if len(choices) == 1}
    return {flag: choice for flag, choice in only.items() if choice is not None}


def _unit(times: Any) -> str:
    """The coarsest type that holds `times` exactly, and that the engine reads as dates."""
    numpy = import_module("numpy")
    unit, _ = numpy.datetime_data(times.dtype)
    if unit in ("Y", "M", "W", "D", "generic"):
        return "M8[D]"
    if unit in ("h", "m"):
        return "M8[m]"
    for coarser in ("M8[s]", "M8[ms]", "M8[us]"):
        if ((times.astype(coarser) == times) | numpy.isnat(times)).all():
            return coarser
    return "M8[ns]"


def _offset(ahead: datetime.timedelta | None) -> str:
    if ahead is None:
        return ""
    return datetime.time(tzinfo=datetime.timezone(ahead)).isoformat().removeprefix("00:00:00")


def _period(value: Any) -> str | None:
    if is_a(value, "Period") and value.freq.n == 1:
        return (_CALENDAR_PERIODS | _SHORT_PERIODS).get(value.freqstr.partition("-")[0])
    if is_a(value, "datetime64"):
        # A unit of days or less is only a precision: weekly data is often kept in days.
        unit, count = import_module("numpy").datetime_data(value.dtype)
        return _CALENDAR_PERIODS.get(unit) if count == 1 else None
    return None


def _zone(value: Any) -> str | None:
    """The name that `zoneinfo` or pytz has for it. UTC needs none, as its offset never changes."""
    zone = value.tzinfo if isinstance(value, datetime.datetime) else None
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return None if name in _NAMES_OF_UTC else name
