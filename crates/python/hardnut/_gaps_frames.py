"""Frames, columns and lists as the inputs of `gaps`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _cells, _ids, _rivals, _times
from ._choice import choose_column, has_choice, note_on_choice
from ._columns import Column
from ._errors import InputError
from ._frames import Frame, as_frame
from ._gaps_table import is_list_of_findings
from ._named_columns import by_headings, heading, keys_of, named_positions, tested_positions
from ._question import Question

# Under these flags, whole numbers are not read as themselves.
_FLAGS_ON_TEXT = {"by", "pattern", "every", "date_format", "time_column", "radix"}
# These say how to read the ids, whatever their type implies.
_FLAGS_OVER_TYPES = {"like", "pattern", "date_format", "counter", "wrap", "restart"}
# These make more of a row than its id and one group.
_FLAGS_ON_ROWS = {"where", "ignore_row", "skip_blank", "order_by", "rows", "show"}
_FLAGS_ON_ALL_CELLS = {"ignore_row", "rows", "show"}
_FLAGS_ON_COLUMNS = {"column", "by", "time_column", "where", "order_by"}


@dataclass
class FrameReader:
    """Hands the engine the columns of one question, and reads all its frames alike."""

    usual_label: str | None = None
    """That of the ids in the frames so far."""
    key_headings: dict[str, str] = field(default_factory=dict)
    """What the engine calls each column of `by`, under its label."""
    is_among_files: bool = False
    """A summary stores the headings, and merges only with what has the same. They are `id` and
    `by` for every frame, unless files are read too."""
    is_summarized: bool = False
    """Then the zone of a column shows only in its offsets: a summary that names one would not
    merge with those that do not."""

    def attach_ids(self, question: Question, source: Any) -> None:
        """Makes `source` the only file of `question`."""
        fields = question.fields
        frame = as_frame(source)
        # Without a table, `by` names a group of the pattern.
        is_by_pattern = frame.is_series and "pattern" in fields
        naming = {it: fields[it] for it in fields.keys() - ({"by"} if is_by_pattern else set())}
        if frame.is_series and not frame.index_names and naming.keys() & _FLAGS_ON_COLUMNS:
            flags = " and ".join(sorted(naming.keys() & _FLAGS_ON_COLUMNS))
            raise InputError(f"these ids are a single column, and only a table has one for {flags}")
        id_position = self._find_ids(frame, question)
        if not frame.is_series or id_position > 0:
            question.known = {"column": frame.labels[id_position], "columns": frame.labels}
        self.learn_keys(frame, naming)
        fields.pop("input_format", None)
        if not is_by_pattern and _needs_rows(frame, fields):
            self._attach_rows(question, frame, id_position)
        else:
            self._attach_column(question, frame, id_position, naming)

    def learn_keys(self, frame: Frame, fields: Mapping[str, Any]) -> None:
        """Notes the columns of `by`, which a side list may have too."""
        has_own_headings = self.is_among_files or _needs_rows(frame, fields)
        for key in keys_of(frame, fields):
            own = heading(frame, key.position)
            self.key_headings[frame.labels[key.position]] = own if has_own_headings else "by"

    def _attach_rows(self, question: Question, frame: Frame, id_position: int) -> None:
        """Every column that is spoken of goes under its own label."""
        fields = question.fields
        wanted = {id_position} | named_positions(frame, fields) | tested_positions(frame, fields)
        if any(fields.get(flag) for flag in _FLAGS_ON_ALL_CELLS):
            wanted = set(range(len(frame.labels)))
        columns = dict(zip(sorted(wanted), frame.columns(sorted(wanted)), strict=True))
        ids = columns[id_position]
        self._imply_flags(fields, ids)
        groups = {key.position for key in keys_of(frame, fields) if not key.part}
        if "time_column" in fields:
            clocks = {at: columns[at] for at in [frame.position(fields["time_column"])]}
        else:
            clocks = _times_of_day(frame, ids)

        def cells_at(at: int) -> list[bytes]:
            if at == id_position:
                skip_bad = fields.get("skip_bad", False)
                return _ids.strict_cells(ids, "<ids>", skip_bad=skip_bad, keeps_blanks=True)
            if at in clocks:
                return _ids.time_of_day_cells(clocks[at])
            return (_ids.typed_group_cells if at in groups else _ids.lenient_cells)(columns[at])

        table = {heading(frame, at): cells_at(at) for at in sorted(columns.keys() | clocks.keys())}
        id_heading = heading(frame, id_position)
        fields.update(by_headings(frame, fields))
        if _cells.BLANK in table[id_heading]:
            # The engine would take a row of nulls for an empty line, and not count it.
            if fields.get("rows"):
                fields.setdefault("show", list(table))
            table["(row)"] = [_cells.text("row")] * len(ids)
        # A file beside a plain list need not have a column called `values`.
        if not frame.is_series or len(table) > 1:
            fields["column"] = id_heading
        content = _cells.table(list(table), list(table.values()), first_line=1)
        fields["files"] = [question.attach("ids", content)]

    def _attach_column(
        self, question: Question, frame: Frame, id_position: int, naming: Mapping[str, Any]
    ) -> None:
        """The ids go in the form that is read fastest, with at most one group and a time of day."""
        fields = question.fields
        others = {"by": keys_of(frame, naming)[0].position} if naming.get("by") else {}
        if "time_column" in naming:
            others["time_column"] = frame.position(naming["time_column"])
        ids, *columns = frame.columns([id_position, *others.values()])
        id_heading = fields.pop("column", "id") if self.is_among_files else "id"
        fields.pop("column", None)

        if blocks := _plain_numbers(ids, question):
            fields.update(files=[question.attach("ids", blocks)], input_format=blocks.input_format)
            return
        self._imply_flags(fields, ids)
        cells = _ids.strict_cells(ids, "<ids>", skip_bad=fields.get("skip_bad", False))
        if "pattern" in fields and not others:
            fields["files"] = [question.attach("ids", _lines(cells))]
            return

        table = {id_heading: cells}
        named = dict(zip(others, columns, strict=True))
        if "by" in named:
            fields["by"] = self.key_headings[frame.labels[others["by"]]]
            table[fields["by"]] = _ids.group_cells(named["by"])
        if "time_column" in named:
            clocks = {fields["time_column"]: named["time_column"]}
        else:
            clocks = {frame.labels[at]: it for at, it in _times_of_day(frame, ids).items()}
        for label, column in clocks.items():
            table.setdefault(label, _ids.time_of_day_cells(column))
        content = _cells.table(list(table), list(table.values()), first_line=1)
        fields["files"] = [question.attach("ids", content)]
        if "like" not in fields or len(table) > 1:
            fields["column"] = id_heading

    def _imply_flags(self, fields: dict[str, Any], ids: Column) -> None:
        if fields.keys() & _FLAGS_OVER_TYPES:
            return
        for flag, value in _times.implied_flags(ids.glance).items():
            if flag != "tz" or not self.is_summarized:
                fields.setdefault(flag, value)

    def side_list(self, flag: str, source: Any) -> bytes:
        """The file for `allow`, `expected`, `voided` or `holidays`."""
        frame = as_frame(source)
        label = f"<{flag}>"
        if is_list_of_findings(frame.labels):
            columns = [_ids.lenient_cells(column) for column in frame.all_columns()]
            return _cells.table(frame.labels, columns, first_line=1)
        keys = {} if frame.is_series or flag == "holidays" else self._keys_in(frame)
        found = None if self.usual_label is None else frame.find(self.usual_label)
        at = 0 if frame.is_series or len(frame.labels) == 1 else found
        if at is None:
            # The engine knows the headings of ranges, and can look for the ids.
            headings = [keys.get(at, name) for at, name in enumerate(frame.labels)]
            columns = [_ids.lenient_cells(column) for column in frame.all_columns()]
            return _cells.table(headings, columns, first_line=1)
        keys.pop(at, None)
        ids, *groups = frame.columns([at, *keys])
        cells = _ids.strict_cells(ids, label)
        if not keys:
            return _lines(cells)
        columns = [cells, *map(_ids.group_cells, groups)]
        return _cells.table(["id", *keys.values()], columns, first_line=1)

    def _keys_in(self, frame: Frame) -> dict[int, str]:
        """The headings of those of its columns that are keys, by position."""
        found = ((frame.find(label), name) for label, name in self.key_headings.items())
        return {at: name for at, name in found if at is not None}

    def _find_ids(self, frame: Frame, question: Question) -> int:
        """Their position."""
        if not has_choice(frame, question):
            at = frame.position(question.fields["column"]) if "column" in question.fields else 0
            self.usual_label = self.usual_label if frame.is_series else frame.labels[at]
            return at
        usual = None if self.usual_label is None else frame.find(self.usual_label)
        if usual is not None:
            return usual
        at = choose_column(frame, question)
        if len(frame.all_columns()[at]):
            self.usual_label = self.usual_label or frame.labels[at]
            question.notes.append(note_on_choice(frame, at))
        return at


def _needs_rows(frame: Frame, fields: Mapping[str, Any]) -> bool:
    keys = keys_of(frame, fields)
    is_one_group = len(keys) <= 1 and not any(key.part for key in keys)
    return not is_one_group or any(fields.get(flag) for flag in _FLAGS_ON_ROWS)


def _plain_numbers(ids: Column, question: Question) -> _ids.Blocks | None:
    """The ids as raw integers, unless the engine may have to read them otherwise."""
    blocks = None if question.fields.keys() & _FLAGS_ON_TEXT else _ids.integer_blocks(ids)
    may_be_dates = blocks and len(ids) and all(map(_times.may_spell_date, ids.glance))
    return None if may_be_dates else blocks


def _times_of_day(frame: Frame, ids: Column) -> dict[int, Column]:
    """The columns that may complete the dates in `ids`. The engine decides whether they do."""
    if not any(map(_times.may_be_day, ids.glance)):
        return {}
    at_hand = frame.columns_at_hand().items()
    return {at: it for at, it in at_hand if _rivals.holds_times_of_day(it)}


def _lines(cells: list[bytes]) -> bytes:
    """Their text, without the marks of their kinds."""
    return b"".join(cell[1:] + b"\n" for cell in cells)
