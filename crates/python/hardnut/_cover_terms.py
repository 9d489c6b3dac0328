"""Budgets and rules as Python states them, in the words of the command's flags."""

import csv
import io
import numbers
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

from ._errors import InputError
from ._flags import Word, items, shown, word, words

Amount: TypeAlias = int | float | Decimal | str
"""Text may have a unit, as in `"5km"`."""
Quotas: TypeAlias = str | Iterable[str] | Mapping[str, int]
"""`"3:Department"`, several of those, or `{"Department": 3, "Grade=Senior": 2}`."""
Groups: TypeAlias = str | Iterable[Word] | Iterable[Iterable[Word]]
"""`["Ana", "Bo"]`, or several such lists; or as on the command line, `"Ana,Bo"` or several."""


def spell_out(fields: dict[str, Any]) -> None:
    """Converts in place each of the terms among the `fields` of a request."""
    converters: dict[str, Callable[[Any], Any]] = {
        "budget": _amount,
        "within": _amount,
        "at_most": _quotas,
        "at_least": _quotas,
        "apart": _groups,
        "together": _groups,
    }
    for name in converters.keys() & fields.keys():
        try:
            fields[name] = converters[name](fields[name])
        except InputError as error:
            raise type(error)(f"{name}: {error}") from None


def _amount(value: Any) -> str:
    if isinstance(value, numbers.Integral) or not isinstance(value, numbers.Real | Decimal):
        return word(value)
    # A float is read to 15 digits, as in a cell.
    exact = value if isinstance(value, Decimal) else Decimal(f"{float(value):.15g}")
    if not exact.is_finite():
        raise InputError(f"expected a finite number, but found {shown(value)}")
    # Without a point, as the one in 1.125 could be taken to set off thousands.
    whole, _, fraction = f"{exact:f}".partition(".")
    return f"{whole}{fraction}e-{len(fraction)}"


def _quotas(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{word(count)}:{word(group)}" for group, count in value.items()]
    return words(value)


def _groups(value: Any) -> list[str]:
    entries = items(value)
    if entries is None:
        return [word(value)]
    lists = [items(entry) for entry in entries]
    if all(names is not None for names in lists):
        return [_row(names or []) for names in lists]
    names = [word(entry) for entry in entries]
    have_commas = {"," in name for name in names}
    if len(have_commas) > 1:
        raise InputError(f"{shown(names)} could be one group or several; pass a list of lists")
    return names if True in have_commas else [_row(names)]


def _row(names: Iterable[Any]) -> str:
    row = io.StringIO()
    csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="").writerow(map(word, names))
    return row.getvalue()
