"""Measures whole processes side by side, and prints the figures as Markdown."""

import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
PEERS = BENCH / "peers"
Command = Sequence[str | int | float | Path]


@dataclass(frozen=True)
class Setup:
    """What a suite may use. A suite is a function of one Setup."""

    hardnut: Path
    work: Path  # for generated inputs and built peers, kept between runs
    cover_data: Path | None
    pace_data: Path | None
    pla_data: Path | None

    def generated(self, name: str, write: Callable[[Path], object]) -> Path:
        """The file `name`, which `write` makes unless an earlier run did."""
        path = self.work / name
        if not path.exists():
            partial = path.with_name(f"partial-{name}")
            write(partial)
            partial.rename(path)
        return path

    def compiled(self, source: str) -> Path:
        """A C or C++ peer, built for this CPU."""
        compiler = "g++" if source.endswith(".cpp") else "gcc"
        build = [compiler, "-O3", "-march=native", str(PEERS / source), "-o"]
        return self.generated(
            Path(source).stem, lambda path: subprocess.run([*build, path], check=True)
        )


@dataclass(frozen=True)
class Run:
    """One finished process."""

    cpu: float  # user and system seconds, all threads
    wall: float
    megabytes: float  # peak resident memory
    code: int
    stdout: str
    timed_out: bool


def python_peer(script: str, *arguments: str | int | float | Path) -> Command:
    return [sys.executable, PEERS / script, *arguments]


def measure(
    command: Command,
    *,
    repeats: int = 1,
    stdin: Path | None = None,
    limit: float | None = None,
    codes: Sequence[int] = (0,),
) -> Run:
    """The run with the median CPU time. It is killed after `limit` seconds of wall time."""
    runs = sorted((_run(command, stdin, limit) for _ in range(repeats)), key=lambda run: run.cpu)
    for run in runs:
        if run.code not in codes and not run.timed_out:
            sys.exit(f"exit {run.code} from: {' '.join(map(str, command))}")
    return runs[len(runs) // 2]


def in_turns(rounds: int, *contenders: Callable[[], Run]) -> list[Run]:
    """The median run of each. Taking turns spreads a machine's slow spells over them all."""
    runs = [[run() for run in contenders] for _ in range(rounds)]
    return [sorted(own, key=lambda run: run.cpu)[rounds // 2] for own in zip(*runs, strict=True)]


def _run(command: Command, stdin: Path | None, limit: float | None) -> Run:
    with (
        open(stdin or os.devnull, "rb") as source,
        tempfile.TemporaryFile("w+") as out,
        tempfile.NamedTemporaryFile("r") as peak,
    ):
        # A child inherits its parent's peak memory, so the small GNU time is made the parent.
        timed = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *map(str, command)]
        started = time.perf_counter()
        process = subprocess.Popen(timed, stdin=source, stdout=out, stderr=subprocess.DEVNULL)
        timer = threading.Timer(limit or 1e6, _kill_children, [process.pid])
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        return Run(
            cpu=usage.ru_utime + usage.ru_stime,
            wall=wall,
            megabytes=int(peak.read()) / 1024,
            code=process.returncode,
            stdout=out.read(64 << 20),
            timed_out=limit is not None and wall >= limit,
        )


def _kill_children(pid: int) -> None:
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        os.kill(int(child), signal.SIGKILL)


def require(condition: bool, fault: str) -> None:
    """A time counts only if the answer was right."""
    if not condition:
        sys.exit(f"wrong answer: {fault}")


def geometric_mean(values: Iterable[float]) -> float:
    logarithms = [math.log(value) for value in values]
    return math.exp(sum(logarithms) / len(logarithms))


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value < 100 else f"{value:.0f} s"


def ratio(value: float) -> str:
    return f"{value:.1f}×" if value < 100 else f"{value:.0f}×"


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
