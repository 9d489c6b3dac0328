"""On a real cluster of worker processes, with every listener on loopback."""

import itertools
import os
import signal
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

import hardnut


@pytest.fixture(scope="module")
def client():
    # Without these, the scheduler and the workers open HTTP ports on every interface.
    with (
        LocalCluster(
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            worker_dashboard_address="127.0.0.1:0",
            n_workers=2,
            threads_per_worker=1,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def ids():
    return np.random.default_rng(2).integers(1, 20_000, 50_000)


def same(spread, single):
    return (spread.rows, spread.series) == (single.rows, single.series)


def test_every_listener_is_on_loopback(client):
    import psutil

    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_files_give_the_answer_of_one_machine(client, ids):
    # Alone, the empty part has no reading, and the last would take its year for the counter.
    parts = [[], *np.array_split(ids, 20), [7]]
    names = [f"part-{number}.txt" for number in range(len(parts))]
    for name, part in zip(names, parts, strict=True):
        Path(name).write_text("".join(f"INV-{n:05}/2026\n" for n in part))
    spread = hardnut.dask.gaps(names, to=20_005)
    assert spread.missing_count > 5 and same(spread, hardnut.gaps(names, to=20_005))


def test_a_killed_worker_changes_nothing(client, ids, tmp_path):
    def die_once(part):
        if len(part) and part.index[0] == 25_000 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return part

    series = dd.from_pandas(pd.Series(ids), npartitions=20)
    spread = hardnut.dask.gaps(series.map_partitions(die_once, meta=series._meta))
    assert (tmp_path / "died").exists()
    assert same(spread, hardnut.gaps(ids))


def test_a_survey_is_that_of_one_machine(client):
    codes = ["0.1?", "kayles"]
    assert hardnut.dask.survey(codes, to=300) == hardnut.game.survey(codes, to=300)


def test_a_folder_is_shared_out_with_its_keys(client):
    for topic, part in itertools.product("ab", range(3)):
        folder = Path(f"events/topic={topic}/part={part}")
        folder.mkdir(parents=True)
        (folder / "0.csv").write_text(f"offset,kind\n1,x\n{part + 2},x\n9,test\n")
    Path("events/_SUCCESS").touch()
    flags = {"column": "offset", "by": ["topic", "part"], "where": "kind!=test"}
    spread = hardnut.dask.gaps("events", **flags)
    assert (spread.series_count, spread.missing_count, spread.filtered_count) == (6, 6, 6)
    assert same(spread, hardnut.gaps("events", **flags))
    assert "_SUCCESS" in spread.notes[0]


@pytest.mark.parametrize("by", ["shop", ["shop", "till"]])
@pytest.mark.parametrize("more", [{}, {"skip_blank": True}])
def test_a_frame_takes_keys_and_lists_by_group(client, by, more):
    table = pd.DataFrame({"n": [1, 3, 1, 3], "shop": list("aabb"), "till": 1})
    flags = {"column": "n", "by": by, "voided": table[:1].assign(n=2), **more}
    spread = hardnut.dask.gaps(dd.from_pandas(table, npartitions=3), **flags)
    assert spread.missing_count == 1 and same(spread, hardnut.gaps(table, **flags))


@pytest.mark.parametrize("flags", [{"wrap": 65536}, {"order_by": "Date"}, {"rows": True}])
def test_what_no_summary_holds_is_refused(flags):
    with pytest.raises(hardnut.InputError, match=r"use hardnut\.gaps"):
        hardnut.dask.gaps(["a.txt"], **flags)


def test_the_column_is_chosen_once_for_all_partitions():
    # On its own, the first partition would take the shelf, and the last could not choose.
    frame = pd.DataFrame({"shelf": [1, 2, 3] * 10 + [1], "order": [1, 1, 1, *range(3, 31)]})
    spread = hardnut.dask.gaps(dd.from_pandas(frame, chunksize=3))
    assert same(spread, hardnut.gaps(frame, column="order"))
    assert (spread.missing_count, spread.column) == (1, "order")


def test_an_index_and_groups_are_read_as_on_one_machine():
    days = pd.date_range("2026-10-01", periods=40, tz="Europe/Paris").delete(30)
    frame = pd.DataFrame({"price": 1.5, "till": ["a", "b", "b"] * 13}, days)
    for flags in ({}, {"by": "till", "every": "day"}):
        spread = hardnut.dask.gaps(dd.from_pandas(frame, npartitions=4), **flags)
        assert spread.missing_count > 0 and same(spread, hardnut.gaps(frame, **flags))


def test_the_rhythm_is_not_that_of_the_first_partition():
    hourly = pd.date_range("2026-01-01", periods=10, freq="h")
    times = pd.Series(hourly.append(pd.date_range("2026-01-01 10:00", periods=90, freq="15min")))
    spread = hardnut.dask.gaps(dd.from_pandas(times, chunksize=10))
    assert (spread.missing_count, spread.duplicate_count) == (30, 0)


def test_a_date_and_a_time_of_day_are_joined_in_every_partition():
    times = pd.date_range("2026-01-01", periods=90, freq="h").delete(50)
    frame = pd.DataFrame({"date": times.normalize(), "time": times.strftime("%H:%M")})
    spread = hardnut.dask.gaps(dd.from_pandas(frame, chunksize=7))
    assert (spread.missing_count, spread.duplicate_count) == (1, 0)
