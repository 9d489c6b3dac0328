"""Missing ids: speed against DuckDB and Polars, and memory under a cap."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from harness import Run, Setup, header, in_turns, measure, python_peer, ratio, require, row, seconds
from numpy.typing import NDArray

N = 20_000_000
MISSING = 100
ID = pl.col("id")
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


def identifiers(setup: Setup) -> None:
    def file(name: str, *columns: pl.Expr) -> Path:
        return text(setup, name, lambda: shuffled(N), *columns)

    day = pl.format("2026-01-{}", 10 + ID % 19)
    padded = file("padded.txt", pl.format("INV-{}", ID.cast(pl.String).str.zfill(8)))
    table = file(
        "table.csv",
        day.alias("date"),
        pl.format("customer {}", ID % 977).alias("customer"),
        ID.alias("invoice"),
        pl.format("{}.{}", ID % 5003, 10 + ID % 89).alias("amount"),
        pl.when(ID % 3 == 0).then(pl.lit("open")).otherwise(pl.lit("paid")).alias("status"),
    )
    line = "{}T10:15:00Z INFO worker-{} sent seq={} status=200 took={}ms"
    log = file("log.txt", pl.format(line, day, ID % 16, ID, ID % 251))
    kind = (ID % 3).replace_strict({0: "CN", 1: "INV", 2: "RCPT"})
    series = file("series.txt", pl.format("{}-{}", kind, ID // 3))
    time = pl.from_epoch(ID.cast(pl.Int64) + 1_700_000_000).dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    times = file("times.csv", time.alias("time"), (ID % 251).alias("reading"))
    event = '{{"time":"{}T10:15:00Z","event":{{"kind":"tick","seq":{}}},"took":{}}}'
    events = file("events.jsonl", pl.format(event, day, ID, ID % 251))
    log_queries = ["log-split", "log-regex"]
    header("20 million rows", "hardnut", "DuckDB", "Its best query", "Ratio")
    for name, path, flags, queries in [
        ("`INV-00001234`", padded, [], ["padded-split", "padded-substring"]),
        ("A column of a five-column CSV", table, ["--column", "invoice"], ["table"]),
        ("A log, by `seq=([0-9]+)`", log, ["--pattern", "seq=([0-9]+)"], log_queries),
        ("A log, by `INFO.*seq=([0-9]+)`", log, ["--pattern", "INFO.*seq=([0-9]+)"], log_queries),
        ("Three series that take turns", series, [], ["series-split"]),
        ("ISO times in a CSV", times, ["--column", "time", "--every", "second"], ["times"]),
        ("JSON Lines", events, ["--column", "event.seq"], ["json"]),
    ]:
        cpu = ours(setup, path, *flags).cpu
        best, query = min((peer("gaps_duckdb.py", query, path).cpu, query) for query in queries)
        row(name, seconds(cpu), seconds(best), query, ratio(best / cpu))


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
    "gaps-memory": memory,
}
