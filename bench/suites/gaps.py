"""Missing ids: speed against DuckDB and Polars, and memory under a cap."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
import polars as pl
from harness import Run, Setup, header, in_turns, measure, python_peer, ratio, require, row, seconds
from numpy.typing import NDArray

N = 20_000_000
MISSING = 100
ID = pl.col("id")
DAY = pl.format("2026-01-{}", 10 + ID % 19)
TIME = pl.from_epoch(ID.cast(pl.Int64) + 1_700_000_000)
AFTER_INFO = ["--pattern", "INFO.*seq=([0-9]+)"]
EVERY_SECOND = ["--column", "time", "--every", "second"]
LOG_QUERIES = ["log-split", "log-regex"]
Ids = NDArray[Any]


def shuffled(n: int) -> Ids:
    """1..n in random order, without 100 numbers from its inside."""
    random = np.random.default_rng(1)
    absent = 1 + random.choice(n - 2, MISSING, replace=False)
    ids = np.delete(np.arange(1, n + 1, dtype=np.uint32), absent)
    random.shuffle(ids)
    return ids


def scattered(n: int) -> Ids:
    return np.random.default_rng(1).integers(2**64, size=n, dtype=np.uint64)


def text(setup: Setup, name: str, ids: Callable[[], Ids], *columns: pl.Expr) -> Path:
    """A file of the ids, or of `columns` made from them. A CSV has a header."""

    def write(path: Path) -> None:
        frame = pl.LazyFrame({"id": ids()}).select(*(columns or [ID]))
        frame.sink_csv(path, include_header=name.endswith(".csv"), quote_style="never")

    return setup.generated(f"gaps-{name}", write)


def bare(setup: Setup, n: int = N) -> Path:
    return text(setup, f"bare-{n}.txt", lambda: shuffled(n))


def hardnut(setup: Setup, path: Path, *flags: str, repeats: int = 5) -> tuple[Run, Any]:
    run = measure([setup.hardnut, "gaps", path, "--json", *flags], repeats=repeats)
    return run, json.loads(run.stdout)


def ours(setup: Setup, path: Path, *flags: str, repeats: int = 5) -> Run:
    run, answer = hardnut(setup, path, *flags, repeats=repeats)
    require(answer["missing_count"] == MISSING, f"hardnut on {path.name}")
    return run


def peer(script: str, *arguments: str | Path) -> Run:
    run = measure(python_peer(script, *arguments, N))
    require(int(run.stdout) == MISSING, f"{script} {arguments}")
    return run


def integers(setup: Setup) -> None:
    path = bare(setup)
    contenders: dict[str, Callable[[], Run]] = {
        "hardnut": lambda: ours(setup, path, repeats=1),
        "hardnut, one thread": lambda: ours(setup, path, "--threads", "1", repeats=1),
        "DuckDB": lambda: peer("gaps_duckdb.py", "bare", path),
        "Polars": lambda: peer("gaps_polars.py", path),
        "`wc -l`": lambda: measure(["wc", "-l", path]),
    }
    runs = dict(zip(contenders, in_turns(9, *contenders.values()), strict=True))
    base = runs["hardnut"]
    header("20 million shuffled numbers", "CPU", "Wall", "Memory", "CPU over hardnut's")
    for name, run in runs.items():
        memory = f"{run.megabytes:.0f} MB"
        row(name, seconds(run.cpu), seconds(run.wall), memory, f"{run.cpu / base.cpu:.2f}×")


@dataclass(frozen=True)
class Case:
    """A file, the flags that hardnut gets, and the queries of which DuckDB's best counts."""

    name: str
    path: Path
    flags: list[str]
    queries: list[str]


def rows(setup: Setup, name: str, *columns: pl.Expr) -> Path:
    return text(setup, name, lambda: shuffled(N), *columns)


def identifier_cases(setup: Setup) -> list[Case]:
    padded = rows(setup, "padded.txt", pl.format("INV-{}", ID.cast(pl.String).str.zfill(8)))
    table = rows(
        setup,
        "table.csv",
        DAY.alias("date"),
        pl.format("customer {}", ID % 977).alias("customer"),
        ID.alias("invoice"),
        pl.format("{}.{}", ID % 5003, 10 + ID % 89).alias("amount"),
        pl.when(ID % 3 == 0).then(pl.lit("open")).otherwise(pl.lit("paid")).alias("status"),
    )
    line = "{}T10:15:00Z INFO worker-{} sent seq={} status=200 took={}ms"
    log = rows(setup, "log.txt", pl.format(line, DAY, ID % 16, ID, ID % 251))
    kind = (ID % 3).replace_strict({0: "CN", 1: "INV", 2: "RCPT"})
    series = rows(setup, "series.txt", pl.format("{}-{}", kind, ID // 3))
    event = '{{"time":"{}T10:15:00Z","event":{{"kind":"tick","seq":{}}},"took":{}}}'
    events = rows(setup, "events.jsonl", pl.format(event, DAY, ID, ID % 251))
    iso = times(setup, "times.csv", "%Y-%m-%dT%H:%M:%SZ")
    return [
        Case("`INV-00001234`", padded, [], ["padded-split", "padded-substring"]),
        Case("A column of a five-column CSV", table, ["--column", "invoice"], ["table"]),
        Case("A log, by `seq=([0-9]+)`", log, ["--pattern", "seq=([0-9]+)"], LOG_QUERIES),
        Case("A log, by `INFO.*seq=([0-9]+)`", log, AFTER_INFO, LOG_QUERIES),
        Case("Three series that take turns", series, [], ["series-split"]),
        Case("ISO times in a CSV", iso, EVERY_SECOND, ["times"]),
        Case("JSON Lines", events, ["--column", "event.seq"], ["json"]),
    ]


def times(setup: Setup, name: str, layout: str) -> Path:
    return rows(setup, name, TIME.dt.strftime(layout).alias("time"), (ID % 251).alias("reading"))


def parquet(
    setup: Setup,
    name: str,
    ids: Callable[[], Ids],
    column: pl.Expr,
    codec: Literal["zstd", "snappy"] = "zstd",
) -> Path:
    """As Polars writes it, beside another column. Zstd is its default, and snappy that of most."""

    def write(path: Path) -> None:
        frame = pl.LazyFrame({"id": ids()})
        frame = frame.select(column.alias("id"), (ID % 251).alias("reading"))
        frame.sink_parquet(path, compression=codec)

    return setup.generated(f"gaps-{name}.parquet", write)


def format_cases(setup: Setup) -> list[Case]:
    number = ID.cast(pl.Int64)
    ascending = parquet(setup, "sorted", lambda: np.sort(shuffled(N)), number)
    mixed = parquet(setup, "shuffled", lambda: shuffled(N), number)
    snappy_ascending = parquet(
        setup, "sorted-snappy", lambda: np.sort(shuffled(N)), number, "snappy"
    )
    snappy_mixed = parquet(setup, "shuffled-snappy", lambda: shuffled(N), number, "snappy")
    instants = parquet(setup, "times", lambda: shuffled(N), TIME)
    european = times(setup, "european.csv", "%d.%m.%Y %H:%M:%S")
    american = times(setup, "american.csv", "%-m/%-d/%Y %-I:%M:%S %p")
    unix = times(setup, "unix.csv", "%s")
    user = (ID % 4).replace_strict({0: "Žofia", 1: "José", 2: "陳", 3: "Ana"})
    line = "{}T10:15:00Z INFO {} odoslané seq={} status=200 took={}ms"
    log = rows(setup, "accents.txt", pl.format(line, DAY, user, ID, ID % 251))
    tags = pl.when(ID % 3 == 0).then(pl.lit('"tags": ["a", "b\\"c"], ')).otherwise(pl.lit(""))
    price = pl.when(ID % 7 == 0).then(pl.lit("null")).otherwise(pl.format("{}.25", ID % 5003))
    event = '{{"user": "{}", {}"price": {}, "event": {{"seq": {}, "ok": true}}}}'
    events = rows(setup, "varied.jsonl", pl.format(event, user, tags, price, ID))
    keys = pl.format("topic-{}", ID % 4).alias("topic"), (ID // 4 % 8).alias("partition")
    keyed = rows(setup, "keyed.csv", *keys, (ID // 32).alias("offset"))
    by_keys = ["--column", "offset", "--by", "topic", "--by", "partition"]
    by_id = ["--column", "id"]
    return [
        Case("Parquet, zstd, sorted", ascending, by_id, ["parquet"]),
        Case("Parquet, zstd, shuffled", mixed, by_id, ["parquet"]),
        Case("Parquet, snappy, sorted", snappy_ascending, by_id, ["parquet"]),
        Case("Parquet, snappy, shuffled", snappy_mixed, by_id, ["parquet"]),
        Case("Parquet, zstd, times", instants, [*by_id, "--every", "second"], ["parquet-times"]),
        Case("`13.04.2026 15:30:00`", european, EVERY_SECOND, ["european"]),
        Case("`4/13/2026 3:30:00 PM`", american, EVERY_SECOND, ["american"]),
        Case("Unix time", unix, EVERY_SECOND, ["unix"]),
        Case("A log beyond ASCII, by `INFO.*seq=([0-9]+)`", log, AFTER_INFO, LOG_QUERIES),
        Case("JSON Lines whose keys vary", events, ["--column", "event.seq"], ["json"]),
        Case("32 series, by two columns", keyed, by_keys, ["keyed"]),
    ]


def fastest_query(case: Case) -> str:
    if len(case.queries) == 1:
        return case.queries[0]
    runs = in_turns(3, *(partial(peer, "gaps_duckdb.py", it, case.path) for it in case.queries))
    return min(zip((run.cpu for run in runs), case.queries, strict=True))[1]


def compare(setup: Setup, cases: list[Case]) -> None:
    header("20 million rows", "hardnut", "DuckDB", "Its best query", "Ratio", "Second thread")
    for case in cases:
        query = fastest_query(case)
        both, single, theirs = in_turns(
            5,
            partial(ours, setup, case.path, *case.flags, "--threads", "2", repeats=1),
            partial(ours, setup, case.path, *case.flags, "--threads", "1", repeats=1),
            partial(peer, "gaps_duckdb.py", query, case.path),
        )
        gain = f"{single.wall / both.wall:.2f}×"
        lead = ratio(theirs.cpu / both.cpu)
        row(case.name, seconds(both.cpu), seconds(theirs.cpu), query, lead, gain)


def identifiers(setup: Setup) -> None:
    compare(setup, identifier_cases(setup))


def formats(setup: Setup) -> None:
    compare(setup, format_cases(setup))


def scaling(setup: Setup) -> None:
    sizes = [N, 10 * N]
    contenders = (partial(ours, setup, bare(setup, n), repeats=1) for n in sizes)
    runs = in_turns(9, *contenders)
    header("Shuffled numbers", "CPU", "Wall", "Memory", "CPU over the first")
    for n, run in zip(sizes, runs, strict=True):
        memory = f"{run.megabytes:.0f} MB"
        row(f"{n:,}", seconds(run.cpu), seconds(run.wall), memory, ratio(run.cpu / runs[0].cpu))


def memory(setup: Setup) -> None:
    def doubled(n: int) -> Path:
        return text(setup, f"doubled-{n}.txt", lambda: np.tile(shuffled(n // 2), 2))

    def spread(n: int) -> Path:
        return text(setup, f"scattered-{n}.txt", lambda: scattered(n))

    def devices(n: int) -> Path:
        columns = pl.format("device{}", (ID - 1) // 5).alias("device"), (ID - 1) % 5
        return text(setup, f"series-{n}.csv", lambda: shuffled(n), *columns)

    header("Input", "Rows", "`--memory`", "Peak", "CPU", "Numbers written")
    cases: list[tuple[str, Callable[[int], Path], int, list[str], str, Callable[[int], int]]] = [
        ("Shuffled", lambda n: bare(setup, n), 10 * N, [], "missing_count", lambda _: MISSING),
        ("Scattered over 64 bits", spread, N, [], "present_count", lambda n: n),
        ("Every id doubled", doubled, 2 * N, [], "duplicate_count", lambda n: n // 2 - MISSING),
        (
            "Five rows a series",
            devices,
            N // 4,
            ["--column", "id", "--by", "device"],
            "series_count",
            lambda n: n // 5,
        ),
    ]
    for name, make, size, flags, field, expected in cases:
        for n, cap in [(size // 10, "16M"), (size, "16M"), (size, "64M")]:
            limits = ["--memory", cap, "--stats", "--max-series", "0"]
            run, answer = hardnut(setup, make(n), *flags, *limits, repeats=1)
            require(answer[field] == expected(n), f"{field} of {name}")
            written = f"{answer['stats']['writes']:,}"
            row(name, f"{n:,}", cap, f"{run.megabytes:.0f} MB", seconds(run.cpu), written)


SUITES = {
    "gaps-integers": integers,
    "gaps-identifiers": identifiers,
    "gaps-formats": formats,
    "gaps-scaling": scaling,
    "gaps-memory": memory,
}
