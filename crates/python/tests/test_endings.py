"""Errors, limits and interruptions."""

import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import hardnut


def test_bad_input_is_a_value_error_with_the_commands_message(command):
    Path("bad.csv").write_text("name,cost,skills\nAna,1,Math\nBo,lots,Art\n")
    with pytest.raises(ValueError) as caught:
        hardnut.cover("bad.csv")
    error = pickle.loads(pickle.dumps(caught.value))
    assert command("cover", "bad.csv").stderr == f"error: {error}\n"
    assert (type(error), error.file, error.line) == (hardnut.InputError, "bad.csv", 3)


@pytest.mark.parametrize(
    ("flag", "value"),
    [("need", -1), ("need", "two"), ("threads", 0), ("time_limit", -1), ("format", "pdf")],
)
def test_a_bad_argument_is_named(flag, value):
    with pytest.raises(hardnut.InputError, match=flag):
        hardnut.cover({"Ana": ["Math"]}, **{flag: value})


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="'ned'"):
        hardnut.cover({"Ana": ["Math"]}, ned=2)


def test_the_system_raises_os_errors():
    with pytest.raises(FileNotFoundError) as caught:
        hardnut.gaps("absent.txt")
    assert caught.value.filename == "absent.txt"
    with pytest.raises(FileNotFoundError):
        hardnut.game.solve("nim", 1, certificate="absent/proof")


def test_a_limit_gives_an_answer():
    answer = hardnut.game.period("0.007", time_limit=0.1, certificate=True)
    assert (answer.status, answer.complete) == ("unknown", False)
    assert "the time limit ran out" in answer.notes
    with pytest.warns(UserWarning, match="no certificate: the time limit ran out"):
        assert answer.certificate is None


def test_a_run_that_is_cut_short_leaves_an_earlier_list_alone():
    Path("missing.txt").write_text("2\n")
    answer = hardnut.gaps([1, 3], format="ids", output="missing.txt", time_limit=0)
    assert (answer.complete, Path("missing.txt").read_text()) == (False, "2\n")
    assert any("left as it was" in note for note in answer.notes)


@pytest.mark.parametrize("limit", [{"time_limit": 0.1}, {"memory": "1M"}])
@pytest.mark.parametrize("moves", [lambda n: [n + 1], lambda n: itertools.count(n + 1)])
def test_an_endless_function_ends_at_a_limit(moves, limit):
    answer = hardnut.game.solve(moves=moves, position=0, **limit)
    assert (answer.outcome, answer.complete) == ("unknown", False)
    assert ("memory" if "memory" in limit else "time") in answer.notes[0]


def test_an_exception_in_a_callback_comes_back_as_itself():
    mine = KeyError("mine")

    def moves(n):
        yield from range(n)
        raise mine

    with pytest.raises(KeyError) as caught:
        hardnut.game.solve(moves=moves, position=3)
    assert caught.value is mine
    with pytest.raises(TypeError, match="unhashable"):
        hardnut.game.solve(moves=lambda n: [[n]], position=3)


def test_other_threads_run_while_it_solves():
    solver = threading.Thread(target=hardnut.game.period, args=["0.007"], kwargs={"time_limit": 1})
    solver.start()
    turns = 0
    while solver.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 20


@pytest.mark.parametrize(
    "call", ["period('0.007')", "solve(moves=lambda n: itertools.repeat(n), position=0)"]
)
def test_ctrl_c_raises_keyboard_interrupt(call):
    script = f"import hardnut, itertools; print(flush=True); hardnut.game.{call}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]


def test_no_optional_library_is_imported():
    script = (
        "import sys, hardnut; hardnut.gaps([1, 3]); hardnut.cover({'a': 'b'});"
        "sys.exit(len({'numpy', 'pandas', 'polars', 'pyarrow', 'dask'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_csv_on_a_terminal_passes_no_escape_sequence():
    Path("staff.csv").write_text("name,skills\nA\x1b[2Jna,Math\n")
    screen, terminal = os.openpty()
    arguments = [sys.executable, "-m", "hardnut", "cover", "staff.csv", "--format", "csv"]
    subprocess.run(arguments, stdout=terminal, check=True)
    shown = os.read(screen, 1000)
    assert b"[2Jna" in shown and b"\x1b" not in shown
