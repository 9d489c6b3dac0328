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
from ._times import is_time_of_day

# The share of its range that a counter fills. The margin is far wider than a sample's error.
_CLEARLY_DENSE = 0.5
_CLEARLY_SPARSE = 0.02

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
            series[tuple(split[:counter])].append(int(split[counter]))
    neighbours = (pair for each in series.values() for pair in itertools.pairwise(sorted(each)))
    distances = [high - low for low, high in neighbours]
    if 2 * len(distances) <= len(cells):
        return 0
    return math.log(2) * len(column) / len(values) / max(statistics.median(distances), 1)
