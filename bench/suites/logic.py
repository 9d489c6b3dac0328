"""The logic minimiser against Espresso, on PLA files and on the tables of S-boxes."""

import json
import re
import sys
from dataclasses import dataclass
from functools import reduce
from operator import xor
from pathlib import Path

from harness import Run, Setup, header, measure, python_peer, require, row, seconds
from pla import implements, read_pla

HARD_FILES = ["ex5", "max1024", "prom2", "ex1010", "test3"]
SECONDS_PER_FILE = 10
SECONDS_FOR_ESPRESSO = 300

PRESENT = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2]


@dataclass(frozen=True)
class Comparison:
    """The answers to one PLA file."""

    terms: int
    lower_bound: int
    run: Run
    their_terms: int
    their_cpu: float

    def cells(self) -> list[str | int]:
        bound = "Proved" if self.terms == self.lower_bound else self.lower_bound
        theirs: list[str | int] = [self.their_terms, seconds(self.their_cpu)]
        return [self.terms, bound, seconds(self.run.cpu), *theirs]


COLUMNS = ("Terms", "Lower bound", "CPU", "Espresso's terms", "Its CPU")


def pla_folder(setup: Setup) -> Path:
    return setup.pla_data or sys.exit("give the folder of Espresso's examples with --pla-data")


def espresso(path: Path) -> tuple[int, float] | None:
    run = measure(python_peer("espresso.py", path), limit=SECONDS_FOR_ESPRESSO)
    if run.timed_out:
        return None
    terms, cpu = run.stdout.split()
    return int(terms), float(cpu)


def compare(setup: Setup, path: Path) -> Comparison | None:
    """None if hardnut refuses the file."""
    flags = ["--dnf", "--format=pla", f"--time-limit={SECONDS_PER_FILE}"]
    run = measure([setup.hardnut, "gadget", "encode", path, *flags], codes=(0, 2, 3))
    if run.code == 2:
        return None
    answer = read_pla(run.stdout)
    require(implements(answer, read_pla(path.read_text())), f"the terms of {path.name}")
    bound = re.search(r"at least (\d+)", run.stdout)
    theirs = espresso(path) or sys.exit(f"Espresso did not finish {path.name}")
    terms = len(answer.terms)
    return Comparison(terms, int(bound[1]) if bound else terms, run, *theirs)


def hard_files(setup: Setup) -> None:
    header("File", *COLUMNS)
    results = []
    for name in HARD_FILES:
        results.append(compare(setup, pla_folder(setup) / f"{name}.pla") or sys.exit(name))
        row(name, *results[-1].cells())
    row(
        "In all", sum(it.terms for it in results), "", "", sum(it.their_terms for it in results), ""
    )


def other_files(setup: Setup) -> None:
    """Every other file of the folder. Those that stay open or take a second are listed."""
    header("File", *COLUMNS)
    results = []
    for path in sorted(pla_folder(setup).glob("*.pla")):
        if path.stem in HARD_FILES:
            continue
        result = compare(setup, path)
        if result is None:
            row(path.stem, "Refused", "", "", "", "")
            continue
        results.append(result)
        if result.terms > result.lower_bound or result.run.cpu > 1:
            row(path.stem, *result.cells())
    header("Files", "Proved", "Fewer terms", "More", "Terms in all", "Espresso's", "Less CPU")
    row(
        len(results),
        sum(it.terms == it.lower_bound for it in results),
        sum(it.terms < it.their_terms for it in results),
        sum(it.terms > it.their_terms for it in results),
        sum(it.terms for it in results),
        sum(it.their_terms for it in results),
        sum(it.run.cpu < it.their_cpu for it in results),
    )


def aes() -> list[int]:
    """The inverse in GF(256), by the powers of 3, and then the affine map of FIPS 197."""
    powers = [1]
    while len(powers) < 255:
        tripled = powers[-1] ^ powers[-1] << 1
        powers.append(tripled ^ 0x11B if tripled > 255 else tripled)
    inverses = [0] + [powers[-powers.index(word)] for word in range(1, 256)]
    return [
        reduce(xor, ((word << by | word >> 8 - by) & 255 for by in range(5)), 0x63)
        for word in inverses
    ]


def allowed_rows(sbox: list[int], table: str) -> set[int]:
    words = range(len(sbox))
    if table == "graph":
        return {x * len(sbox) + sbox[x] for x in words}
    return {a * len(sbox) + (sbox[x] ^ sbox[x ^ a]) for a in words for x in words}


def forbidden_rows(clauses: list[list[int]], width: int) -> set[int]:
    forbidden = set()
    for clause in clauses:
        rows = [0]
        for variable in range(1, width + 1):
            bits = [0] if variable in clause else [1] if -variable in clause else [0, 1]
            rows = [2 * it + bit for it in rows for bit in bits]
        forbidden.update(rows)
    return forbidden


def sboxes(setup: Setup) -> None:
    """Espresso gets the forbidden rows, whose terms are the clauses."""
    header("Table", "Limit", "Clauses", "Lower bound", "CPU", "Espresso's clauses", "Its CPU")
    for name, sbox, table, limit in [
        ("PRESENT", PRESENT, "ddt", 10),
        ("AES", aes(), "graph", 20),
        ("AES", aes(), "ddt", 60),
    ]:
        width = 2 * (len(sbox) - 1).bit_length()
        forbidden = set(range(1 << width)) - allowed_rows(sbox, table)
        flags = [f"--sbox={sbox}", f"--of={table}", f"--time-limit={limit}", "--json"]
        run = measure([setup.hardnut, "gadget", "encode", *flags], codes=(0, 3))
        answer = json.loads(run.stdout)
        require(forbidden_rows(answer["clauses"], width) == forbidden, f"the {table} of {name}")
        path = setup.work / f"{name}-{table}.pla"
        terms = "".join(f"{it:0{width}b} 1\n" for it in sorted(forbidden))
        path.write_text(f".i {width}\n.o 1\n{terms}")
        theirs = espresso(path)
        unfinished = ["", f"over {SECONDS_FOR_ESPRESSO} s"]
        row(
            f"{name}, {table}",
            f"{limit} s",
            len(answer["clauses"]),
            "Proved" if answer["minimal"] else answer["lower_bound"],
            seconds(run.cpu),
            *(unfinished if theirs is None else [str(theirs[0]), seconds(theirs[1])]),
        )


SUITES = {"logic": hard_files, "logic-others-long": other_files, "logic-sboxes-long": sboxes}
