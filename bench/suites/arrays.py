"""The Python package: ids from arrays beside the same ids from a file, and summaries' sizes."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from harness import Setup, header, require, row, seconds

IDS = 20_000_000
SUMMARIZED_IDS = 10_000_000


def cpu_of(call: Callable[[], object]) -> float:
    """The median of five calls, in this process, over all its threads."""
    times = []
    for _ in range(5):
        started = time.process_time()
        call()
        times.append(time.process_time() - started)
    return sorted(times)[2]


def arrays(setup: Setup) -> None:
    import hardnut

    ids = np.random.default_rng(1).permutation(IDS)[100:]
    write = partial(pl.DataFrame({"id": ids}).write_csv, include_header=False)
    sources: dict[str, Any] = {
        "A file": setup.generated("arrays.txt", write),
        "NumPy": ids,
        "Arrow": pl.Series(ids).to_arrow(),
    }
    header("20 million shuffled ids from", "CPU")
    for name, source in sources.items():
        ask = partial(hardnut.gaps, source, from_=0, to=IDS - 1, threads=1)
        require(ask().missing_count == 100, name)
        row(name, seconds(cpu_of(ask)))


def summaries(_: Setup) -> None:
    import hardnut

    random = np.random.default_rng(1)
    kinds = {
        "A run with one in 10,000 missing": np.flatnonzero(random.random(SUMMARIZED_IDS) > 1e-4),
        "A run with one in 100 missing": np.flatnonzero(random.random(SUMMARIZED_IDS) > 1e-2),
        "Half of a range": np.flatnonzero(random.random(2 * SUMMARIZED_IDS) < 0.5),
        "A thousandth of a range": random.integers(0, 1000 * SUMMARIZED_IDS, SUMMARIZED_IDS),
        "Scattered over 64 bits": random.integers(0, 2**63, SUMMARIZED_IDS),
    }
    header("10 million ids", "Bytes for each id", "CPU to summarize", "CPU to merge eight parts")
    for name, ids in kinds.items():
        summarize = partial(hardnut.summarize, threads=1)
        parts = [summarize(part) for part in np.array_split(ids, 8)]
        whole = summarize(*parts)
        require(hardnut.gaps(whole, max_ranges=0).rows == len(ids), name)
        times = cpu_of(partial(summarize, ids)), cpu_of(partial(summarize, *parts))
        row(name, f"{len(bytes(whole)) / len(ids):.2g}", *map(seconds, times))


SUITES = {"python-arrays": arrays, "summaries": summaries}
