"""How far each command overruns --time-limit and --memory, on inputs made to strain one phase."""

import gzip
import json
import os
import random
import shlex
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from harness import BENCH, Run, Setup, header, measure, row, seconds

MILLION = 1_000_000
TIME_LIMITS = (0.5, 2.0, 5.0)
MEMORY_CAPS = (16, 64, 200, 500)
# A run under a cap on memory has shown its peak by then.
SECONDS_UNDER_A_CAP = 12
RULES = BENCH.parent / "examples" / "rules"


def lines(make: Callable[[], Iterable[str]]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        with path.open("w") as out:
            out.writelines(f"{line}\n" for line in make())

    return write


def loners() -> Iterable[str]:
    yield "name,skills"
    yield from (f"person{n},skill{n}" for n in range(MILLION))


def loners_as_json(path: Path) -> None:
    people = [{"name": f"person{n}", "skills": [f"skill{n}"]} for n in range(MILLION)]
    path.write_text(json.dumps({"candidates": people}))


def hitting_set() -> Iterable[str]:
    chance = random.Random(1)
    yield f"p hs {MILLION // 2} {MILLION}"
    for _ in range(MILLION):
        yield " ".join(str(n + 1) for n in chance.sample(range(MILLION // 2), 4))


def small_teams() -> Iterable[str]:
    """A hundred thousand triangles, each of which presolving leaves as a part of its own."""
    yield "name,skills"
    for n in range(300_000):
        yield f"person{n},skill{n};skill{n - n % 3 + (n + 1) % 3}"


def staff() -> Iterable[str]:
    chance = random.Random(6)
    yield "name,cost,Department,skills"
    for n in range(200_000):
        skills = ";".join(f"skill{it}" for it in chance.sample(range(20_000), 6))
        yield f"person{n},{chance.randint(20, 99)},unit{chance.randrange(20_000)},{skills}"


def places(count: int) -> Iterable[str]:
    chance = random.Random(count)
    yield "name,x,y"
    for n in range(count):
        yield f"place{n},{chance.uniform(0, 100):.3f},{chance.uniform(0, 100):.3f}"


def ledger() -> Iterable[str]:
    """Half of the invoices are missing, and many of the others come twice."""
    chance = random.Random(7)
    yield "id,date,memo"
    for n in range(4 * MILLION):
        yield f"INV-{chance.randrange(6 * MILLION):07},2026-{chance.randint(1, 12):02}-15,sale {n}"


def positions() -> Iterable[str]:
    chance = random.Random(8)
    for _ in range(2 * MILLION):
        yield f"nim {chance.randrange(99)} 5 + kayles {chance.randrange(10**9)}"


def sbox() -> Iterable[str]:
    yield ",".join(map(str, random.Random(9).sample(range(256), 256)))


def scattered_ids() -> Iterable[str]:
    chance = random.Random(2)
    return (str(chance.getrandbits(40)) for _ in range(5 * MILLION))


def random_graph(edges: int) -> Iterable[str]:
    chance = random.Random(3)
    vertices = edges // 2
    yield from (f"v0 v{n}" for n in range(1, 10))
    for _ in range(edges):
        yield f"v{chance.randrange(vertices)} v{chance.randrange(vertices)}"


def pla(inputs: int, terms: int, digits: str) -> Iterable[str]:
    generator = random.Random(inputs)
    yield f".i {inputs}\n.o 4"
    for _ in range(terms):
        yield "".join(generator.choices(digits, k=inputs)) + f" {generator.randrange(1, 16):04b}"


def formula() -> Iterable[str]:
    chance = random.Random(4)
    yield f"p cnf {MILLION // 4} {MILLION}"
    for _ in range(MILLION):
        variables = chance.sample(range(1, MILLION // 4 + 1), 3)
        yield " ".join(str(chance.choice((-1, 1)) * it) for it in variables) + " 0"


INPUTS: dict[str, Callable[[Path], object]] = {
    "loners.csv": lines(loners),
    "loners.json": loners_as_json,
    "triangles.csv": lines(small_teams),
    "large.hgr": lines(hitting_set),
    "staff.csv": lines(staff),
    "sites.csv": lines(lambda: places(50_000)),
    "points.csv": lines(lambda: places(500_000)),
    "ledger.csv": lines(ledger),
    "positions.txt": lines(positions),
    "sbox.txt": lines(sbox),
    "crumbs.rules": lines(lambda: ["heap(n) -> sum(crumb(i) for i in 1..n)", "crumb(n) -> end"]),
    "rows.txt": lambda path: path.write_text("0101\n" * (40 * MILLION)),
    "blank.txt": lambda path: path.write_text("\n" * (200 * MILLION)),
    "blank.gz": lambda path: path.write_bytes(gzip.compress(b"\n" * (100 * MILLION)) * 20),
    "scattered.txt": lines(scattered_ids),
    "series.txt": lines(lambda: (f"till{n:x}z-{n % 7}" for n in range(2 * MILLION))),
    "path.txt": lines(lambda: (f"v{n} v{n + 1}" for n in range(MILLION))),
    "ring.txt": lines(lambda: (f"v{n} v{(n + 1) % MILLION}" for n in range(MILLION))),
    "tangle.txt": lines(lambda: random_graph(2 * MILLION)),
    "formula.cnf": lines(formula),
    "table.pla": lines(lambda: pla(20, 300_000, "01")),
    "tangle.pla": lines(lambda: pla(100, 300, "01" + "-" * 20)),
    "network.txt": lines(lambda: (f"ONE(a{n},b{n},a{n + 1})" for n in range(MILLION))),
}

CERTIFICATES = {
    "path.proof": "game solve graph path.txt@v0",
    "loners.proof": "cover loners.csv",
    "chomp.proof": "game solve chomp 12x13",
}

COMMANDS = [
    "cover loners.csv",
    "cover loners.csv --json --with-problem --certificate out.proof",
    "cover loners.json",
    "cover triangles.csv --certificate out.proof",
    "cover large.hgr",
    "cover large.hgr --certificate out.proof",
    "cover staff.csv --budget 5000 --at-most 1:Department --certificate out.proof",
    "cover sites.csv --points points.csv --within 1 --max-members 500 --map out.svg",
    "cover blank.gz",
    "gadget classify rows.txt",
    "gadget encode blank.txt",
    "gadget find blank.gz --using ONE",
    "gadget find 5in10 --using ONE --smallest",
    "gadget encode 8in16",
    "gadget encode table.pla --dnf --certificate out.proof",
    "gadget encode tangle.pla",
    "gadget encode --sbox sbox.txt --propagation-complete",
    "gadget reduce formula.cnf --using ONE",
    "gadget eval network.txt --inputs a0,b0",
    "contest spring-cleaning blank.gz",
    "contest headmaster blank.gz",
    "contest nut-chocolate blank.gz",
    "check path.proof",
    "check loners.proof",
    "check chomp.proof",
    "check blank.gz",
    "game survey 0.?????? --to 10",
    "game solve graph path.txt@v0 --certificate out.proof",
    "game solve graph ring.txt@v0 --certificate out.proof",
    "game solve graph tangle.txt@v0 + graph path.txt@v0 --misere",
    "game solve hackenbush tangle.txt@v0 --certificate out.proof",
    "game solve node-kayles path.txt",
    "game solve chomp 12x13 --certificate out.proof",
    "game solve cram 7x8 + cram 6x9",
    "game solve kayles 90 80 70 60 --misere --certificate out.proof",
    "game solve nim 3 + wythoff 5000 7000",
    "game solve --batch positions.txt --json",
    "game solve crumbs.rules heap:999999 --misere",
    f"game solve {shlex.quote(str(RULES / 'euclid.rules'))} pair:100000000,3",
    f"game values {shlex.quote(str(RULES / 'draws.rules'))} --to 1000000000 --format csv",
    "game values subtract:squares --to 100000000 --format bfile --plot out.svg",
    "game values lasker --to 1000000000 --json",
    "game period 0.106 --checkpoint out.checkpoint",
    "game quotient 0.07 --max-order 65535 --certificate out.proof",
    "game guess grundy --to 100000000",
    "gaps scattered.txt --expected scattered.txt",
    "gaps scattered.txt --format ids -o /dev/null",
    "gaps series.txt --json",
    "gaps ledger.csv --column id --rows --json",
    "gaps ledger.csv --column id -o out.xlsx",
    "gaps blank.gz",
]


def prepare(setup: Setup) -> None:
    """Makes the inputs, and their folder the working one."""
    os.chdir(setup.work)
    for name, write in INPUTS.items():
        setup.generated(name, write)
    for name, command in CERTIFICATES.items():
        if not Path(name).exists():
            measure([setup.hardnut, *command.split(), "--certificate", name])


def run(setup: Setup, command: str, time_limit: float, *flags: str) -> Run:
    Path("out.checkpoint").unlink(missing_ok=True)
    words = [*shlex.split(command), "--time-limit", str(time_limit), *flags]
    return measure([setup.hardnut, *words], limit=time_limit + 30, codes=(0, 2, 3))


def overruns(setup: Setup) -> None:
    prepare(setup)
    header("Command", "Most time beyond the limit", "Most memory beyond the cap")
    for command in COMMANDS:
        late = [run(setup, command, limit).wall - limit for limit in TIME_LIMITS]
        excess = [
            run(setup, command, SECONDS_UNDER_A_CAP, f"--memory={cap}M").megabytes - cap
            for cap in MEMORY_CAPS
        ]
        row(f"`{command}`", seconds(max(0, *late)), f"{max(0, *excess):.0f} MB")


def chain(length: int, has_costs: bool) -> Iterable[str]:
    chance = random.Random(5)
    yield "name,cost,skills"
    for n in range(length):
        yield f"person{n},{chance.randint(1, 9) if has_costs else 1},skill{n};skill{n + 1}"


def growth(setup: Setup) -> None:
    """Jobs whose time must grow like their size."""
    os.chdir(setup.work)
    sizes = (10_000, 100_000, MILLION)
    jobs: dict[str, tuple[str, Callable[[int], Iterable[str]]]] = {
        "A chain": ("cover {}", partial(chain, has_costs=False)),
        "A chain with costs": ("cover {}", partial(chain, has_costs=True)),
        "Hackenbush on a random graph": ("game solve hackenbush {}@v0", random_graph),
    }
    header("Job", *(f"{size:,}" for size in sizes))
    for number, (title, (command, make)) in enumerate(jobs.items()):
        files = [setup.generated(f"growth{number}-{n}", lines(partial(make, n))) for n in sizes]
        runs = [measure([setup.hardnut, *command.format(file.name).split()]) for file in files]
        row(title, *(seconds(run.cpu) for run in runs))


SUITES = {"limits-long": overruns, "growth": growth}
