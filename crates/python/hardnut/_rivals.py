"""Which columns of a frame could be its ids, judged from a sample of the rows.

The engine chooses among the rivals, from all their rows. Handing it a column costs a Python loop,
so those that would clearly lose are left out first. In most large frames one remains.
"""

import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ._cells import DATE, is_null
from ._columns import Column
from ._ids import id_cell
from ._times import is_time_of_day, seconds

# The share of its range that a counter fills. The margin is far wider than a sample's error.
_CLEARLY_DENSE = 0.5
_CLEARLY_SPARSE = 0.02

_STEPS_COMPARED = 200
_DIGITS = re.compile(rb"(\d{1,20})")


def may_hold_ids(column: Column) -> bool:
    """Not if it is empty, or mostly words, fractions or times of day."""
    values = [value for value in column.glance if not is_null(value)]
    cells = (id_cell(value) for value in values if not is_time_of_day(value))
    return 2 * sum(1 for cell in cells if cell and _DIGITS.search(cell)) > len(values)


def holds_times_of_day(column: Column) -> bool:
    values = column.glance
    return 2 * sum(map(is_time_of_day, values)) > len(values)


def dense_counters(columns: dict[int, Column], step: int) -> list[int]:
    """If one of `columns` clearly is a sequence: the keys of all that may be. Otherwise none."""
    fills = {at: step * _fill(column) for at, column in columns.items()}
    dense = [at for at in columns if fills[at] > _CLEARLY_SPARSE and not repeats([columns[at]])]
    return dense if any(fills[at] >= _CLEARLY_DENSE for at in dense) else []


def distinct_ones(columns: dict[int, Column], groups: Sequence[Column]) -> list[int]:
    """If one of `columns` holds counters or dates that hardly repeat within `groups`: the keys of
    all that hardly repeat. Otherwise none, since hashes are distinct too."""
    distinct = {at: column for at, column in columns.items() if not repeats([*groups, column])}
    is_ordered = any(_fill(column) or _holds_dates(column) for column in distinct.values())
    return list(distinct) if is_ordered else []


def hides_gaps_of(counter: Column, dates: Column) -> bool:
    """Whether `counter` only numbers the rows, while `dates` keep a rhythm and lack some."""
    if not _holds_dates(dates) or (numbers := counter.numbers()) is None:
        return False
    lowest = int(numbers.min())
    if lowest not in (0, 1) or numbers.max() != lowest + len(numbers) - 1:
        return False
    first = (numbers <= _STEPS_COMPARED).nonzero()[0]
    rows = [*first[numbers[first].argsort()].tolist(), int(numbers.argmax())]
    times = [time for time in map(seconds, dates.take(rows).values()) if time is not None]
    steps = [later - earlier for earlier, later in itertools.pairwise(times[:-1])]
    usual = statistics.median(steps) if steps else 0
    is_steady = 2 * sum(abs(step - usual) < abs(usual) / 5 for step in steps) > len(steps)
    return is_steady and round((times[-1] - times[0]) / usual) != len(numbers) - 1


def repeats(columns: Sequence[Column]) -> bool:
    """Whether most rows equal some other row in all of `columns`. It reads O(√n) of n rows.

    If every value occurs twice, m rows hold about m²/2n pairs, as in the birthday problem: 32 for
    the sample taken here. A value counts once however often it occurs, so that one placeholder
    does not condemn a sequence.
    """
    few = _tally([column.glance for column in columns])
    if 2 * len(few) < few.total():
        return True
    count = 8 * math.isqrt(len(columns[0]))
    many = _tally([column.sample(count) for column in columns])
    return sum(times > 1 for times in many.values()) > 16


def _holds_dates(column: Column) -> bool:
    return any(map(seconds, column.glance[:10]))


def _tally(columns: Sequence[list[Any]]) -> Counter[Any]:
    """How often each row occurs."""
    try:
        return Counter(columns[0] if len(columns) == 1 else zip(*columns, strict=True))
    except TypeError:  # A cell is a list.
        return Counter(map(str, zip(*columns, strict=True)))


def _fill(column: Column) -> float:
    """About what share of its range a counter fills; 0 for dates, and for what has no counter.

    Between m of n consecutive numbers, the median distance is (n/m)·ln 2. Unlike the whole span,
    it is not moved by an outlier, or by a jump from one year's numbers to the next.
    """
    values = column.glance
    cells = [cell for cell in map(id_cell, values) if cell and not cell.startswith(DATE)]
    # The runs of digits are at the odd places, and the one that varies most is the counter.
    splits = [_DIGITS.split(cell) for cell in cells]
    runs = {(at, split[at]) for split in splits for at in range(1, len(split), 2)}
    variety = Counter(at for at, _ in runs)
    counter = max(variety, key=lambda at: (variety[at], at), default=1)
    series = defaultdict(list)
    for split in splits:
        if counter < len(split):
            number = int(split.pop(counter))
            series[tuple(split)].append(number)
    neighbours = (pair for each in series.values() for pair in itertools.pairwise(sorted(each)))
    distances = [high - low for low, high in neighbours]
    if 2 * len(distances) <= len(cells):
        return 0
    return math.log(2) * len(column) / len(values) / max(statistics.median(distances), 1)
