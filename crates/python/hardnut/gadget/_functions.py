"""Python's ways to give a function or an S-box, as what `encode` reads."""

import math
import numbers
import re
from collections.abc import Iterable, Mapping
from typing import Any

from .._errors import ArgumentError, InputError
from .._flags import items, shown
from .._frames import Frame, frame_of
from .._question import Question, is_bytes, is_open_file, is_source
from ._relations import FREE_MARKS, MOST_COLUMNS_OUTSIDE_A_SEARCH, is_bit, output_texts


def add_function(question: Question, function: Any) -> None:
    """A frame is a truth table, whose last column is its output unless `outputs` names others."""
    frame = frame_of(function)
    if frame is not None and not frame.is_series:
        names = [_as_name(label) for label in frame.labels]
        outputs = question.fields.get("outputs") or names[frame.width - 1 : frame.width]
        question.fields["outputs"] = [_as_name(output) for output in outputs]
        question.fields["relation"] = question.attach("frame", _table(names, frame).encode())
    elif is_bytes(function) or is_open_file(function):
        question.fields["relation"] = question.source("function", function)
    else:
        texts = output_texts(function, "R", MOST_COLUMNS_OUTSIDE_A_SEARCH)
        question.fields["relation"] = "\n".join(texts)


def add_sbox(question: Question, sbox: Any) -> None:
    """Bytes are the table itself, as ciphers often keep it, and not the content of a file."""
    if is_source(sbox) and not is_bytes(sbox):
        question.fields["sbox"] = question.source("sbox", sbox)
        return
    is_unordered = isinstance(sbox, Mapping | set | frozenset)
    entries = list(bytes(sbox)) if is_bytes(sbox) else None if is_unordered else items(sbox)
    if entries is None:
        raise ArgumentError(f"sbox: expected a list, hex digits or a path, not {type(sbox)}")
    for entry in entries:
        if not isinstance(entry, numbers.Integral) or not 0 <= int(entry) <= 255:
            raise InputError(f"sbox: an entry is from 0 to 255, but found {shown(entry)}")
    listed = ", ".join(str(int(entry)) for entry in entries)
    question.fields["sbox"] = question.attach("sbox", listed.encode())


def _as_name(label: str) -> str:
    """Without what would end a cell of the table."""
    return re.sub(r'[\s,;"{}|#]+', "_", label.strip()) or "_"


def _table(names: list[str], frame: Frame) -> str:
    columns = [
        _cells(name, column.values())
        for name, column in zip(names, frame.all_columns(), strict=True)
    ]
    return "\n".join(map(",".join, [names, *zip(*columns, strict=True)]))


def _cells(name: str, values: Iterable[object]) -> list[str]:
    cells = []
    for value in values:
        is_null = value is None or (isinstance(value, float) and math.isnan(value))
        if is_null or (isinstance(value, str) and value in FREE_MARKS):
            cells.append("x")
        elif is_bit(value):
            cells.append("1" if value in (1, "1") else "0")
        else:
            raise InputError(f'{name}: a cell is 0, 1, "x" or null, but found {shown(value)}')
    return cells
