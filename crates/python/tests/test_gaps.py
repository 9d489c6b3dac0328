import datetime
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import hardnut
from hardnut import InputError, gaps, summarize

COLUMNS = {
    "list": list,
    "iterator": iter,
    "numpy": np.array,
    "objects": lambda ids: np.array(ids, dtype=object),
    "pandas": pd.Series,
    "polars": pl.Series,
    "arrow": pa.array,
    "chunks": lambda ids: pa.chunked_array([pa.array(ids)[:1], pa.array(ids)[1:]]),
    "frame": lambda ids: pd.DataFrame({"id": ids}),
}
every_column = pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)


def lists(answer):
    return [(series.missing, series.duplicates) for series in answer.series]


@every_column
@pytest.mark.parametrize("ids", [[5, -1, 2, 2], [5.0, -1.0, 2.0, 2.0], ["5", "-1", "2", "2"]])
def test_every_kind_of_column_gives_the_same_answer(column, ids):
    assert lists(gaps(column(ids))) == [([["0", "1"], ["3", "4"]], [["2", 2]])]


@every_column
@pytest.mark.parametrize("bad", [None, float("nan"), float("inf"), 2.5, 2.0**53])
def test_what_is_no_exact_id_is_refused_or_counted(column, bad):
    with pytest.raises(InputError, match="row 2"):
        gaps(column([1.0, bad, 3.0]))
    answer = gaps(column([1.0, bad, 3.0]), skip_bad=True)
    assert (answer.rows, answer.skipped, answer.missing_count) == (2, 1, 1)


@pytest.mark.parametrize(
    "ids",
    [
        np.ma.array([1, 2, 3], mask=[0, 1, 0]),
        pd.Series([1, None, 3], dtype="Int64"),
        pd.array([1, None, 3], dtype="Int64"),
        np.array([1, 2**24], dtype="float32"),
        pl.Series([1, 2**24], dtype=pl.Float32),
        np.array([True, False]),
        np.ones((2, 2), dtype=int),
        pd.Series(pd.to_datetime(["2026-01-01", None])),
    ],
)
def test_no_other_stand_in_becomes_an_id(ids):
    with pytest.raises(InputError):
        gaps(ids)


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "i8", "u8"])
def test_every_integer_type_is_exact_to_its_ends(dtype):
    top = np.iinfo(dtype).max
    every_other = np.array([top, 7, top - 2, 7], dtype=dtype)[::2]
    assert lists(gaps(every_other)) == [([[str(top - 1)] * 2], [])]


def test_a_large_array_agrees_with_numpy():
    ids = np.random.default_rng(1).integers(0, 100_000, 300_000)
    answer = gaps(ids, from_=0, to=99_999, format="ids")
    assert str(answer).split() == [str(n) for n in np.setdiff1d(np.arange(100_000), ids)]
    assert answer.duplicate_count == len(ids) - len(np.unique(ids))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_has_columns_and_groups(frame):
    table = frame({"site": ["a", "b", "a", "b"], "Invoice": ["F01", "F02", "F04", "F03"]})
    assert gaps(table).missing_count == 0
    answer = gaps(table, column="invoice", by=1)
    assert [(each.group, each.missing_count) for each in answer.series] == [("a", 2), ("b", 0)]


@pytest.mark.parametrize("column", [list, pd.to_datetime, pl.Series, lambda it: np.array(it, "M8")])
def test_dates(column):
    days = column([datetime.date(2026, 4, 30), datetime.date(2026, 5, 5)])
    answer = gaps(days, every="weekday", holidays=[datetime.date(2026, 5, 1)])
    assert answer.series[0].missing == [["2026-05-04", "2026-05-04"]]


def test_summaries_pickle_and_merge_with_files_and_arrays():
    Path("a.txt").write_text("1\n2\n")
    Path("b.txt").write_text("9\n")
    summary = pickle.loads(pickle.dumps(gaps(["a.txt", "b.txt"]).summary | summarize([2, 4])))
    answer = gaps(summary, np.array([5]), "b.txt", allow=range(6, 8))
    assert lists(answer) == [([["3", "3"], ["8", "8"]], [["2", 2], ["9", 2]])]


def test_a_damaged_summary_is_refused():
    with pytest.raises(InputError):
        gaps(hardnut.Summary(bytes(summarize([1, 5]))[:-1]))


def test_a_mistyped_path_in_a_list_is_not_taken_for_an_id():
    Path("part-1.txt").write_text("1\n")
    with pytest.raises(FileNotFoundError):
        gaps(["part-1.txt", "prat-2.txt"])


def test_parquet_is_built_in():
    pl.DataFrame({"id": [4, 1, 2]}).write_parquet("ids.parquet")
    assert lists(gaps("ids.parquet")) == [([["3", "3"]], [])]
