"""Which column of a frame holds the ids, when the caller has not said."""

import re
from dataclasses import replace

from . import _cells, _ids, _rivals
from ._answer import ask
from ._columns import Column
from ._errors import InputError, LimitError
from ._frames import Frame
from ._gaps_answer import Gaps
from ._named_columns import by_headings, heading, keys_of, named_positions, tested_positions
from ._question import Question

# So many rows cost nothing to hand over, and would make a poor sample.
_SMALL_FRAME_ROWS = 2000

_DATE_FLAGS = {"every", "date_format", "time_column"}
_FLAGS_FOR_THE_ENGINE = _DATE_FLAGS | {"tz", "tolerance", "step", "wrap", "restart", "radix"}
_FLAGS_ON_WHOLE_IDS = {"counter", "one_series", "ignore_suffix"}

# What pandas calls its row numbers once they have become a column.
_ROW_NUMBERS = re.compile(r"|index|level_\d+|Unnamed: \d+")


def has_choice(frame: Frame, question: Question) -> bool:
    """Whether it is still open which column holds the ids."""
    is_matched = frame.is_series and "pattern" in question.fields
    return len(frame.labels) != 1 and "column" not in question.fields and not is_matched


def choose_column(frame: Frame, question: Question, *, is_whole: bool = True) -> int:
    """The position of the column that the command would choose in the same table.

    Unless the frame `is_whole`, two sequences are an error even if they agree so far.
    """
    fields = question.fields
    named = named_positions(frame, fields)
    positions = [at for at in range(len(frame.labels)) if at not in named]
    if not positions:
        raise InputError(f"no column is left for the ids; there are {frame.listing()}")
    if len(positions) == 1:
        return positions[0]
    columns = frame.all_columns()
    if not len(columns[0]):
        return positions[0]
    if fields.keys() & {"wrap", "restart"}:
        # The rows are in their order of arrival, and the counter repeats only in the long run.
        columns = [it.take(range(min(len(it), _SMALL_FRAME_ROWS))) for it in columns]

    possible = [at for at in positions if _rivals.may_hold_ids(columns[at])]
    # Whoever passes a series means its values, unless only its index could be what is asked for.
    if frame.is_series and (not possible or (0 in possible and not fields.keys() & _DATE_FLAGS)):
        return positions[0]
    if not possible:
        raise InputError(f"no column holds ids or dates; there are {frame.listing()}")
    clocks = [at for at in positions if _rivals.holds_times_of_day(columns[at])]
    rivals = possible
    # A sample of all the rows says little about those that `where` leaves.
    if len(possible) > 1 and len(columns[0]) > _SMALL_FRAME_ROWS and "where" not in fields:
        groups = [columns[key.position] for key in keys_of(frame, fields)]
        dense = [] if groups else _dense_counters(frame, columns, possible, question)
        if len(dense) > 1 and not is_whole:
            labels = ", ".join(repr(frame.labels[at]) for at in dense)
            raise InputError(f"{labels} may each hold the ids; choose with column=")
        # Dates may repeat: for every time of day, or several times in a period.
        if not dense and not clocks and not fields.keys() & _DATE_FLAGS:
            rivals = _rivals.distinct_ones({at: columns[at] for at in possible}, groups)
        rivals = dense or rivals or possible
    if len(rivals) == 1:
        return rivals[0]
    return _ask_engine(frame, {*rivals, *clocks}, columns, question)


def note_on_choice(frame: Frame, at: int) -> str:
    label = frame.labels[at]
    if frame.is_series and at == 0:
        return f"<ids>: the ids are the values; column={frame.labels[1]!r} reads the index"
    return f"<ids>: the ids are in column {label!r}; column= changes that"


def _dense_counters(
    frame: Frame, columns: list[Column], possible: list[int], question: Question
) -> list[int]:
    """Those that beat all others of `possible`, if a sample shows that."""
    if question.fields.keys() & (_DATE_FLAGS | {"radix"}):
        return []
    step = question.fields.get("step")
    counters = {at: columns[at] for at in possible}
    dense = _rivals.dense_counters(counters, step if isinstance(step, int) else 1)
    if all(_ROW_NUMBERS.fullmatch(frame.labels[at]) for at in dense):
        return []
    others = (at for at in possible if at not in dense)
    return dense + [at for at in others if _rivals.hides_gaps_of(columns[dense[0]], columns[at])]


def _ask_engine(frame: Frame, rivals: set[int], columns: list[Column], question: Question) -> int:
    reading = {flag: value for flag, value in question.fields.items() if flag != "order_by"}
    shown = rivals | named_positions(frame, reading) | tested_positions(frame, reading)
    headings = {at: heading(frame, at) for at in sorted(shown)}
    passed = _FLAGS_FOR_THE_ENGINE | (
        set() if "pattern" in question.fields else _FLAGS_ON_WHOLE_IDS
    )
    fields = {flag: question.fields[flag] for flag in question.fields.keys() & passed}
    fields |= by_headings(frame, reading)
    trial = replace(question, fields=fields, format=None, output=None, inputs={}, kept=[], known={})
    cells = [_ids.lenient_cells(columns[at]) for at in headings]
    table = _cells.table(list(headings.values()), cells, first_line=1)
    fields.update(files=[trial.attach("ids", table)], skip_bad=True, save_only=True)
    # Only the reading is wanted: a report could object to what the caller's other flags settle.
    trial.keep("save")
    chosen = ask(trial, Gaps).column
    if chosen is None:
        raise LimitError("a limit ran out before the column was chosen")
    return next(at for at, name in headings.items() if name == chosen)
