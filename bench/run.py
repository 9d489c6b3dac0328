"""Runs benchmark suites against their peers. docs/benchmarks.md has the method and the figures."""

import argparse
import importlib
import subprocess
from collections.abc import Callable
from pathlib import Path

from harness import BENCH, Setup


def all_suites() -> dict[str, Callable[[Setup], None]]:
    """Each module in suites/ lists its own in SUITES."""
    suites: dict[str, Callable[[Setup], None]] = {}
    for path in sorted((BENCH / "suites").glob("[!_]*.py")):
        suites |= importlib.import_module(f"suites.{path.stem}").SUITES
    return suites


def main() -> None:
    suites = all_suites()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="*", help=f"of {', '.join(suites)}; default: all but -long")
    parser.add_argument("--hardnut", type=Path, help="the binary; default: build it")
    parser.add_argument("--work", type=Path, default=BENCH.parent / "target" / "bench")
    parser.add_argument("--cover-data", type=Path, help="a folder of set cover instances")
    parser.add_argument("--pace-data", type=Path, help="a folder of PACE 2025 instances")
    parser.add_argument("--pla-data", type=Path, help="a folder of Espresso's example files")
    arguments = parser.parse_args()
    if unknown := set(arguments.suite) - set(suites):
        parser.error(f"no suite {', '.join(unknown)}; there are {', '.join(suites)}")
    if arguments.hardnut is None:
        # The suite gaps-formats reads Parquet, which a plain build leaves out.
        build = ["cargo", "build", "--release", "--locked", "--features", "parquet"]
        subprocess.run(build, cwd=BENCH.parent, check=True)
    hardnut = arguments.hardnut or BENCH.parent / "target" / "release" / "hardnut"
    arguments.work.mkdir(parents=True, exist_ok=True)
    setup = Setup(
        hardnut.resolve(),
        arguments.work.resolve(),
        arguments.cover_data,
        arguments.pace_data,
        arguments.pla_data,
    )
    for name in arguments.suite or [name for name in suites if not name.endswith("-long")]:
        print(f"\n### {name}", flush=True)
        suites[name](setup)


if __name__ == "__main__":
    main()
