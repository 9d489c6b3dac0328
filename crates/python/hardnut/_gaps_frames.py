"""Frames, columns and lists as the inputs of `gaps`."""

from dataclasses import dataclass
from typing import Any

from . import _cells, _ids, _rivals, _times
from ._choice import choose_column, has_choice, note_on_choice
from ._columns import Column
from ._errors import InputError
from ._frames import Frame, as_frame
from ._question import Question

# Under these flags, whole numbers are not read as themselves.
_FLAGS_ON_TEXT = {"by", "pattern", "every", "date_format", "time_column", "radix"}
# These say how to read the ids, whatever their type implies.
_FLAGS_OVER_TYPES = {"like", "pattern", "date_format", "counter", "wrap", "restart"}


@dataclass
class FrameReader:
    """Hands the engine the columns of one question, and reads all its frames alike."""

    usual_label: str | None = None
    """That of the ids in the frames so far."""
    group_label: str | None = None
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
        flags = [flag for flag in ("by", "time_column") if flag in fields and not is_by_pattern]
        if frame.is_series and not frame.index_names and (flags or "column" in fields):
            raise InputError("column and by need a table, but these ids are a single column")
        id_position = self._find_ids(frame, question)
        others = [frame.position(fields[flag]) for flag in flags]
        ids, *columns = frame.columns([id_position, *others])
        if not frame.is_series or id_position > 0:
            question.known = {"column": frame.labels[id_position], "columns": frame.labels}
        id_heading = fields.pop("column", "id") if self.is_among_files else "id"
        fields.pop("column", None)
        fields.pop("input_format", None)

        if blocks := _plain_numbers(ids, question):
            fields.update(files=[question.attach("ids", blocks)], input_format=blocks.input_format)
            return
        if not fields.keys() & _FLAGS_OVER_TYPES:
            for flag, value in _times.implied_flags(ids.glance).items():
                if flag != "tz" or not self.is_summarized:
                    fields.setdefault(flag, value)
        cells = _ids.strict_cells(ids, "<ids>", skip_bad=fields.get("skip_bad", False))
        if "pattern" in fields and not flags:
            fields["files"] = [question.attach("ids", _lines(cells))]
            return

        table = {id_heading: cells}
        named = dict(zip(flags, columns, strict=True))
        if "by" in named:
            self.group_label = frame.labels[others[0]]
            fields["by"] = fields["by"] if self.is_among_files else "by"
            table[fields["by"]] = _ids.group_cells(named["by"])
        if "time_column" in named:
            clocks = {fields["time_column"]: named["time_column"]}
        else:
            clocks = _times_of_day(frame, ids)
        for label, column in clocks.items():
            table.setdefault(label, _ids.time_of_day_cells(column))
        content = _cells.table(list(table), list(table.values()), first_line=1)
        fields["files"] = [question.attach("ids", content)]
        if "like" not in fields or len(table) > 1:
            fields["column"] = id_heading

    def side_list(self, flag: str, source: Any) -> bytes:
        """The file for `allow`, `expected` or `holidays`."""
        frame = as_frame(source)
        label = f"<{flag}>"
        found = None if self.usual_label is None else frame.find(self.usual_label)
        at = 0 if frame.is_series or len(frame.labels) == 1 else found
        if at is None:
            # The engine knows the headings of ranges, and can look for the ids.
            columns = [_ids.lenient_cells(column) for column in frame.all_columns()]
            return _cells.table(list(map(self._heading, frame.labels)), columns, first_line=1)
        group = None if self.group_label is None else frame.find(self.group_label)
        if group is None or flag != "expected":
            return _lines(_ids.strict_cells(frame.columns([at])[0], label))
        ids, groups = frame.columns([at, group])
        cells = [_ids.strict_cells(ids, label), _ids.group_cells(groups)]
        return _cells.table(["id", self._heading(frame.labels[group])], cells, first_line=1)

    def _heading(self, label: str) -> str:
        is_group = self.group_label is not None and label.lower() == self.group_label.lower()
        return "by" if is_group and not self.is_among_files else label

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


def _plain_numbers(ids: Column, question: Question) -> _ids.Blocks | None:
    """The ids as raw integers, unless the engine may have to read them otherwise."""
    blocks = None if question.fields.keys() & _FLAGS_ON_TEXT else _ids.integer_blocks(ids)
    may_be_dates = blocks and len(ids) and all(map(_times.may_spell_date, ids.glance))
    return None if may_be_dates else blocks


def _times_of_day(frame: Frame, ids: Column) -> dict[str, Column]:
    """The columns that may complete the dates in `ids`. The engine decides whether they do."""
    if not any(map(_times.may_be_day, ids.glance)):
        return {}
    at_hand = frame.columns_at_hand().items()
    return {frame.labels[at]: it for at, it in at_hand if _rivals.holds_times_of_day(it)}


def _lines(cells: list[bytes]) -> bytes:
    """Their text, without the marks of their kinds."""
    return b"\n".join(cell[1:] for cell in cells)
