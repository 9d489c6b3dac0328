"""`cover` on a generated test suite, as a coverage.py report and as LCOV, at two sizes."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from harness import Run, Setup, header, measure, ratio, require, row, seconds

LINES_A_BLOCK = 4
BLOCKS_A_FUNCTION = 5
FUNCTIONS_A_FILE = 20
BLOCKS_A_FILE = BLOCKS_A_FUNCTION * FUNCTIONS_A_FILE
LINES_A_TEST = 40
TIME_LIMIT = 60


@dataclass(frozen=True)
class Suite:
    """Each test with its time, and the blocks of lines that it runs."""

    names: list[str]
    milliseconds: list[int]
    blocks: list[set[int]]


def generate(tests: int) -> Suite:
    """Tests share a popular core, and each goes deep into one file that others test too."""
    rng = random.Random(tests)
    files = tests * LINES_A_TEST // LINES_A_BLOCK // BLOCKS_A_FILE
    functions = list(range(files * FUNCTIONS_A_FILE))
    by_popularity = rng.sample(functions, len(functions))
    zipf = list(accumulate(1 / rank**1.2 for rank in range(1, len(functions) + 1)))
    # A function's first block always runs; a branch may be usual or rare.
    chance = [
        rng.choice([1, 1, 0.6, 0.2, 0.03]) if block % BLOCKS_A_FUNCTION else 1
        for block in range(files * BLOCKS_A_FILE)
    ]
    suite = Suite([], [], [])
    for test in range(tests):
        file = test * files // tests
        own = functions[file * FUNCTIONS_A_FILE : (file + 1) * FUNCTIONS_A_FILE]
        called = rng.sample(own, 8) + rng.choices(by_popularity, cum_weights=zipf, k=300)
        reachable = (
            f * BLOCKS_A_FUNCTION + b for f in set(called) for b in range(BLOCKS_A_FUNCTION)
        )
        suite.names.append(f"tests/test_m{file}.py::test_case[{test}]")
        suite.milliseconds.append(1 + int(rng.lognormvariate(3, 1.5)))
        suite.blocks.append({block for block in reachable if rng.random() < chance[block]})
    # Somebody wrote a test for each branch that chance has missed.
    tests_a_file = tests // files
    for block in sorted(set(range(len(chance))).difference(*suite.blocks)):
        suite.blocks[block // BLOCKS_A_FILE * tests_a_file + block % 3].add(block)
    return suite


def lines_of(block: int) -> range:
    first = 1 + block % BLOCKS_A_FILE * LINES_A_BLOCK
    return range(first, first + LINES_A_BLOCK)


def write_coverage(suite: Suite, path: Path) -> None:
    contexts: defaultdict[int, list[str]] = defaultdict(list)
    for name, blocks in zip(suite.names, suite.blocks, strict=True):
        context = f"{name}|run"
        for block in blocks:
            contexts[block].append(context)
    executed = list(range(1, 1 + BLOCKS_A_FILE * LINES_A_BLOCK))
    with path.open("w") as out:
        out.write('{"meta": {"show_contexts": true}, "files": {')
        for file in range(len(contexts) // BLOCKS_A_FILE):
            own = range(file * BLOCKS_A_FILE, (file + 1) * BLOCKS_A_FILE)
            lines = {line: contexts[block] for block in own for line in lines_of(block)}
            report = json.dumps({"executed_lines": executed, "contexts": lines})
            out.write(f'{", " if file else ""}"package/m{file}.py": {report}')
        out.write("}}")


def write_lcov(suite: Suite, path: Path) -> None:
    data = ["".join(f"DA:{n},1\n" for n in lines_of(block)) for block in range(BLOCKS_A_FILE)]
    with path.open("w") as out:
        for name, blocks in zip(suite.names, suite.blocks, strict=True):
            records: defaultdict[int, str] = defaultdict(str)
            for block in sorted(blocks):
                records[block // BLOCKS_A_FILE] += data[block % BLOCKS_A_FILE]
            out.write(f"TN:{name}\n")
            for file, record in records.items():
                out.write(f"SF:package/m{file}.py\n{record}end_of_record\n")


def write_junit(suite: Suite, path: Path) -> None:
    with path.open("w") as out:
        out.write("<testsuite>\n")
        for name, milliseconds in zip(suite.names, suite.milliseconds, strict=True):
            file, test = name.split(".py::")
            module, time = file.replace("/", "."), milliseconds / 1000
            out.write(f'<testcase classname="{module}" name="{test}" time="{time}"/>\n')
        out.write("</testsuite>\n")


def verify(suite: Suite, run: Run) -> int:
    """The cost in milliseconds, once the chosen tests are seen to run every line."""
    answer = json.loads(run.stdout)
    number = {name: test for test, name in enumerate(suite.names)}
    chosen = [number[name] for name in answer["chosen"]]
    missed = set().union(*suite.blocks).difference(*(suite.blocks[test] for test in chosen))
    cost = sum(suite.milliseconds[test] for test in chosen)
    require(not missed, f"{len(missed)} blocks are not covered")
    require(round(answer["cost"] * 1000) == cost, "the cost is not that of the chosen tests")
    return cost


def measure_size(setup: Setup, tests: int) -> dict[str, Run]:
    suite = generate(tests)
    junit = setup.generated(f"suite-{tests}.xml", lambda path: write_junit(suite, path))
    reports = {
        "coverage.py": setup.generated(f"suite-{tests}.json", lambda p: write_coverage(suite, p)),
        "LCOV": setup.generated(f"suite-{tests}.info", lambda path: write_lcov(suite, path)),
    }
    flags = ["--json", "--threads", "1", "--time-limit", str(TIME_LIMIT)]
    runs, optima = {}, set()
    for form, report in reports.items():
        run = measure([setup.hardnut, "cover", report, "--costs", junit, *flags], codes=(0, 3))
        cost, answer = verify(suite, run), json.loads(run.stdout)
        if answer["status"] == "optimal":
            optima.add(cost)
        size = f"{tests:,} × {tests * LINES_A_TEST:,}"
        pairs = f"{sum(map(len, suite.blocks)) * LINES_A_BLOCK:,}"
        outcome = f"{answer['status']}, {len(answer['chosen']):,} tests"
        file = f"{form}, {report.stat().st_size / 1e6:.0f} MB"
        row(size, pairs, file, outcome, seconds(run.cpu), f"{run.megabytes:.0f} MB")
        runs[form] = run
    require(len(optima) <= 1, "the two formats have different optima")
    return runs


def test_suite(setup: Setup) -> None:
    header("Tests × lines", "Lines run", "Input", "Answer", "CPU", "Memory")
    small, large = measure_size(setup, 500), measure_size(setup, 5000)
    header("From a tenth of the size", "CPU", "Memory")
    for form, run in large.items():
        row(form, ratio(run.cpu / small[form].cpu), ratio(run.megabytes / small[form].megabytes))


SUITES = {"test-suite": test_suite}
