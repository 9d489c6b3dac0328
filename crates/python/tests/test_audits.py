"""What an audit adds to `gaps`. A frame must give what its file gives."""

import datetime
import hashlib
import pickle
import sqlite3
import zipfile
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import hardnut
from hardnut import InputError, gaps, summarize

LEDGER = {
    "Invoice": ["A01", "A02", "A04", "A04", "A05", "A01", "A03", "A09"],
    "Shop": ["North"] * 5 + ["South"] * 3,
    "Till": [1, 1, 1, 1, 2, 1, 1, 1],
    "Date": [datetime.date(2026, 1, day) for day in (5, 9, 7, 7, 8, 2, 3)]
    + [datetime.date(2027, 1, 1)],
    "Amount": [10.5, 3.25, 8.75, 8.75, 1.5, 2.5, 7.5, 4.5],
}
every_frame = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])


@pytest.fixture
def ledger():
    pl.DataFrame(LEDGER).write_csv("ledger.csv")
    return "ledger.csv"


@every_frame
@pytest.mark.parametrize(
    "flags",
    [
        {"by": ["Shop", "Till"]},
        {"by": ["shop", "year:Date"]},
        {"by": [2, "month:4"]},
        {"where": {"Shop": "north"}},
        {"where": ["3!=2", "shop=South", "Shop=North"]},
        {"by": "Shop", "order_by": "Date"},
        {"by": "Shop", "to": {"North": 7, "South": "A12"}},
        {"by": "Shop", "voided": ["A02", "A06"]},
        {"ignore_row": "A09"},
    ],
    ids=str,
)
@pytest.mark.parametrize("column", ["Invoice", None])
def test_a_frame_gives_what_its_file_gives(frame, flags, column, ledger):
    of_file = gaps(ledger, column="Invoice", **flags)
    assert of_file.series != gaps(ledger, column="Invoice").series
    assert gaps(frame(LEDGER), column=column, **flags).series == of_file.series


@every_frame
def test_a_finding_has_the_rows_of_the_frame(frame):
    answer = gaps(frame(LEDGER), column="Invoice", where="Shop=North", rows=True)
    gap, repeat = answer.findings
    assert (gap.finding, gap.first, [row.line for row in gap.rows]) == ("missing", "A03", [2, 3])
    assert [row.line for row in repeat.rows] == [3, 4]
    assert repeat.rows[0].cells["Amount"] == "8.75"
    assert answer.filtered_count == 3
    shown = gaps(frame(LEDGER), column="Invoice", show=["Till", "Amount"])
    assert list(shown.findings[0].rows[0].cells) == ["Till", "Amount"]


def test_rows_come_from_several_frames_and_files(ledger):
    parts = [pd.DataFrame(LEDGER)[:3], pl.DataFrame(LEDGER)[3:4], ledger]
    answer = gaps(*parts, column="Invoice", rows=True)
    repeat = next(it for it in answer.findings if it.first == "A04")
    assert [(row.file, row.line) for row in repeat.rows] == [
        ("<ids>", 3),
        ("<ids 2>", 1),
        (ledger, 4),
        (ledger, 5),
    ]
    assert answer.inputs[2].sha256 == hashlib.sha256(Path(ledger).read_bytes()).hexdigest()
    beside_a_list = gaps([1, 2], b"4\n", rows=True).findings[0]
    assert [(row.id, row.line) for row in beside_a_list.rows] == [("2", 2), ("4", 1)]


@pytest.mark.parametrize("ids", [[1, None, 3, None], pd.DataFrame({"n": [1, None, 3, None]})])
def test_nulls_are_counted_as_blank(ids):
    answer = gaps(ids, skip_blank=True, rows=True)
    assert (answer.rows, answer.blank_count, answer.missing_count) == (2, 2, 1)
    assert [(row.line, len(row.cells)) for row in answer.blank_rows] == [(2, 1), (4, 1)]
    with pytest.raises(InputError, match="skip_blank=True"):
        gaps(ids, rows=True)


def test_a_row_that_is_not_read_may_have_no_id():
    table = pd.DataFrame({"n": [1, None, 3], "kind": ["sale", "note", "sale"]})
    assert gaps(table, column="n", where={"kind": "sale"}).missing_count == 1


def test_an_inexact_float_is_refused_with_the_rows_too():
    with pytest.raises(InputError, match="row 2"):
        gaps([1.0, 2.0**53], rows=True)


@pytest.mark.parametrize("flag", ["allow", "voided"])
@pytest.mark.parametrize("by", ["Shop", ["Shop", "Till"]])
def test_a_list_with_the_keys_speaks_of_its_own_group(flag, by):
    listed = pd.DataFrame({"Shop": ["South"], "Till": [1], "Invoice": ["A02"]})
    answer = gaps(pd.DataFrame(LEDGER), column="Invoice", by=by, **{flag: listed})
    assert (answer.allowed_count, answer.voided_present_count) == (1, 0)


def test_summaries_of_frames_carry_their_keys_and_conditions():
    flags = {"column": "Invoice", "by": ["Shop", "year:Date"], "where": "Till=1"}
    table = pd.DataFrame(LEDGER)
    merged = gaps(summarize(table[:3], **flags) | summarize(table[3:], **flags))
    assert (merged.series, merged.filtered_count) == (gaps(table, **flags).series, 1)
    assert gaps(table[:3], table[3:], **flags).series == merged.series


def test_a_workpaper_of_a_frame_has_its_rows():
    gaps(pl.DataFrame(LEDGER), column="Invoice", output="paper.xlsx")
    with zipfile.ZipFile("paper.xlsx") as book:
        assert b"<v>8.75</v>" in book.read("xl/worksheets/sheet3.xml")
    with pytest.raises(InputError, match="output="):
        gaps([1, 3], format="xlsx")


def test_a_row_of_parquet_says_that_its_list_is_not_shown():
    pl.DataFrame({"id": [1, 3], "tags": [[1], [2]], "x": [5, 6]}).write_parquet("ids.parquet")
    row = gaps("ids.parquet", column="id", rows=True).findings[0].rows[1]
    assert list(row.cells.values()) == ["3", "(not shown)", "6"]


def test_names_tables_and_hours():
    Path("scans").mkdir()
    for name in ("p1.pdf", "p3.pdf"):
        Path("scans", name).write_text("x")
    assert gaps(names="scans").series[0].missing == [["p2.pdf", "p2.pdf"]]
    assert gaps(["p2.pdf"], names="scans").missing_count == 0
    assert "as Paths" in gaps(["scans"], skip_bad=True, save=True, save_only=True).notes[0]

    with sqlite3.connect("shop.db") as database:
        database.executescript(
            "create table a(n); create table b(n); insert into b values (1), (3)"
        )
    assert gaps("shop.db", table="b").missing_count == 1

    times = pd.to_datetime(["2026-04-10 14:59:58", "2026-04-13 10:00:00"])
    answer = gaps(times, every="hour", tolerance="5s", hours="Mon-Fri 09:00-16:00")
    assert answer.series[0].missing == [["2026-04-13T09:00:00", "2026-04-13T09:00:00"]]


BERLIN = pd.date_range("2026-10-25", periods=6, freq="h", tz="Europe/Berlin")
TYPED = {
    "integers": ([5, 1, 2], {}, 3, pl.Int64),
    "huge": ([2**64 - 1, 2**64 - 3], {}, 2**64 - 2, pl.Int128),
    "negative": ([-4, -2], {}, -3, pl.Int64),
    "padded": (["099", "101"], {}, "100", pl.String),
    "hexadecimal": (["19", "21"], {"radix": 16}, "1a", pl.String),
    "codes": (["=A1", "=A3"], {}, "=A2", pl.String),
    "days": (["2026-04-01", "2026-04-03"], {"every": "day"}, datetime.date(2026, 4, 2), pl.Date),
    "weeks": (["2026-W01", "2026-W03"], {"every": "week"}, datetime.date(2026, 1, 5), pl.Date),
    "months": (["2026-01", "2026-03"], {"every": "month"}, datetime.date(2026, 2, 1), pl.Date),
    "quarters": (["2026-Q1", "2026-Q4"], {}, datetime.date(2026, 4, 1), pl.Date),
    "years": (["2020-05-01", "2022-05-01"], {"every": "year"}, datetime.date(2021, 1, 1), pl.Date),
    "times": (
        ["2026-04-01 10:00", "2026-04-01 12:00"],
        {"every": "hour"},
        datetime.datetime(2026, 4, 1, 11),
        pl.Datetime("us"),
    ),
    "zoned": (BERLIN.delete(1), {}, BERLIN[1], pl.Datetime("us", "Europe/Berlin")),
}


@pytest.mark.parametrize("rows", [False, True])
@pytest.mark.parametrize(("ids", "flags", "first", "kind"), TYPED.values(), ids=TYPED)
def test_a_table_of_findings_has_ids_of_their_own_type(ids, flags, first, kind, rows):
    answer = pickle.loads(pickle.dumps(gaps(ids, rows=rows, **flags)))
    polars, pandas = answer.to_polars(), answer.to_pandas()
    assert (polars["first"].dtype, polars["first"].to_list()) == (kind, [first])
    is_day = type(first) is datetime.date
    assert pandas["first"].tolist() == [pd.Timestamp(first) if is_day else first]
    assert polars["count"].sum() == pandas["count"].sum() == answer.missing_count
    for known in (polars, pandas):
        assert gaps(ids, allow=known, **flags).missing_count == 0


def test_a_table_has_every_kind_of_finding():
    table = gaps([1, 1, 1, 4, None], to=3, skip_bad=True, rows=True).to_pandas()
    assert table["finding"].tolist() == ["missing", "duplicated", "out of range", "skipped"]
    assert table["times"].tolist() == [0, 3, 1, 1]
    assert table["last"].tolist() == [3, 1, 4, pd.NA]


def test_a_table_of_no_findings_has_the_same_types():
    assert gaps([1, 2]).to_polars().schema == gaps([1, 3]).to_polars().schema
    assert gaps([1, 2]).to_pandas().dtypes.equals(gaps([1, 3]).to_pandas().dtypes)


def test_an_answer_that_was_cut_short_has_no_table():
    with pytest.raises(hardnut.LimitError):
        gaps(range(1, 100_000, 2), time_limit=0).to_pandas()
