"""Frames and mappings as the inputs of `cover`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import _cells
from ._cells import DATE, NUMBER, TEXT
from ._columns import column_of, library_of
from ._errors import InputError
from ._flags import word, words
from ._frames import Frame, frame_of, is_pandas_series, matrix_of
from ._question import Question, as_json

_SIDE_HEADINGS = {"costs": ["name", "cost"], "needs": ["skill", "need"]}

# What the libraries call a column that was given no label.
_NO_LABEL = re.compile(r"(column_?|col|f)?\d+")
# Text such as 1.234, which could be a fraction or thousands.
_AMBIGUOUS_NUMBER = re.compile(TEXT + rb"[^\xf8-\xff\d]*\d{1,3}[.,]\d{3}(?!\d)")
_MARKS = {_cells.cell(value) for value in (None, False, True, 0, 1)}


def attach_problem(question: Question, problem: Any) -> str:
    """The name under which the request finds `problem`."""
    if isinstance(problem, Mapping):
        if problem and all(isinstance(row, Mapping) for row in problem.values()):
            return _attach_table(question, "problem", *_records(problem))
        return question.attach("problem", _document(problem))
    if is_pandas_series(problem):
        problem = problem.to_frame("skills" if problem.name is None else problem.name)
    frame = frame_of(problem) or matrix_of(problem)
    if frame is None:
        return question.source("problem", problem)
    labels, columns = _table(frame)
    has_names = frame.index_names or "name_column" in question.fields
    if not has_names and _is_bare_matrix(labels, columns):
        names = problem.index if library_of(problem) == "pandas" else range(len(columns[0]))
        labels, columns = ["name", *labels], [list(map(_cells.cell, names)), *columns]
    return _attach_table(question, "problem", labels, columns)


def attach_side(question: Question, flag: str, table: Any) -> str:
    """The name under which the request finds a table of `costs` or `needs`."""
    if isinstance(table, Mapping) or is_pandas_series(table):
        pairs = list(table.items())
        width = column_of(table).float_bytes if is_pandas_series(table) else 8
        names = [_cells.cell(name) for name, _ in pairs]
        amounts = [_cells.cell(amount, width) for _, amount in pairs]
        return _attach_table(question, flag, _SIDE_HEADINGS[flag], [names, amounts])
    frame = frame_of(table)
    if frame is None:
        return question.source(flag, table)
    labels, columns = _table(frame)
    if len(labels) == 2 and _NO_LABEL.fullmatch(labels[1]):
        # The engine would take a header of numbers for the first row.
        labels = _SIDE_HEADINGS[flag]
    return _attach_table(question, flag, labels, columns)


def attach_points(question: Question, points: Any) -> str:
    """The name under which the request finds a table of `points`."""
    frame = frame_of(points)
    if frame is None:
        return question.source("points", points)
    return _attach_table(question, "points", *_table(frame))


def _attach_table(
    question: Question, name: str, labels: Sequence[str], columns: Sequence[Sequence[bytes]]
) -> str:
    content = _cells.table(labels, columns, first_line=2)
    if name != "needs" and _AMBIGUOUS_NUMBER.search(content):
        # In a program, the decimal mark is a point.
        question.fields.setdefault("decimal_mark", "point")
    return question.attach(name, content)


def _table(frame: Frame) -> tuple[list[str], list[list[bytes]]]:
    """The labels and the cells, with the index first."""
    columns = list(map(_cells.cells, frame.all_columns()))
    own_labels, index = frame.labels[: frame.width], columns[frame.width :]
    labels = [name or "" for name in frame.index_names]
    # An index without a name holds the candidates, unless something else does or it holds dates.
    is_dated = any(cell.startswith(DATE) for column in index for cell in column[:1])
    if labels == [""] and not is_dated and "name" not in map(str.lower, own_labels):
        labels = ["name"]
    return labels + own_labels, index + columns[: frame.width]


def _is_bare_matrix(labels: Sequence[str], columns: Sequence[Sequence[bytes]]) -> bool:
    """Whether it has no names, so that its first column must not be taken for them."""
    if not columns or not _MARKS.issuperset(columns[0]):
        return False
    counts_rows = all(cell == _cells.cell(row) for row, cell in enumerate(columns[0]))
    if counts_rows and not _NO_LABEL.fullmatch(labels[0]):
        return False
    cells = (cell for column in columns for cell in column)
    return all(cell in _MARKS or cell.startswith(NUMBER) for cell in cells)


def _records(rows: Mapping[Any, Mapping[Any, Any]]) -> tuple[list[str], list[list[bytes]]]:
    """`{"Ana": {"Math": 3}}` as a matrix."""
    keys = list(dict.fromkeys(key for row in rows.values() for key in row))
    names = [_cells.text(word(name)) for name in rows]
    columns = [[_cells.cell(row.get(key)) for row in rows.values()] for key in keys]
    return ["name", *map(word, keys)], [names, *columns]


def _document(skills: Mapping[Any, Any]) -> bytes:
    form = skills.get("format")
    if isinstance(form, str) and form == "hardnut-cover":
        return as_json(dict(skills), "the problem", default=str).encode()
    candidates = []
    for name, held in skills.items():
        if isinstance(held, Mapping) and held:
            raise InputError(f"{name!r} has levels and others have none; give them for all")
        # Sorted, because the order of a set of strings changes from run to run.
        candidates.append({"name": word(name), "skills": sorted(words(held))})
    return as_json({"candidates": candidates}, "the problem").encode()
