"""Chomp and Cram against igsolve, Node Kayles, graph games, and the cost of certificates."""

import itertools
import json
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from harness import Run, Setup, header, in_turns, measure, ratio, require, row, seconds

BOARDS = [
    ("chomp", 8, 10),
    ("chomp", 11, 11),
    ("chomp", 6, 20),
    ("cram", 5, 7),
    ("cram", 4, 9),
    ("cram", 5, 8),
    ("cram", 3, 13),
    # Cram's order of moves was not tuned on these.
    ("cram", 3, 12),
    ("cram", 5, 6),
]
CERTIFIED = ["chomp 9x9", "chomp 11x11", "cram 5x6", "cram 5x7", "--misere 0.644 1000000"]
FLAGS = ["--moves", "0", "--threads", "1", "--json"]
EDGE_COUNTS = (100_000, 1_000_000)
MOVES_A_VERTEX = 5

Edges = Iterator[tuple[int, int]]


def solve(setup: Setup, *arguments: str | Path, repeats: int = 3) -> tuple[Run, dict[str, Any]]:
    run = measure([setup.hardnut, "game", "solve", *arguments, *FLAGS], repeats=repeats)
    return run, json.loads(run.stdout)


def best_igsolve(game: str, rows: int, columns: int) -> list[str | int]:
    """The faster way round to lay the board. The second is stopped once it has lost."""
    wide: list[str | int] = ["igsolve", game, "-r", rows, "-c", columns]
    tall: list[str | int] = ["igsolve", game, "-r", columns, "-c", rows]
    first = measure(wide)
    second = measure(tall, limit=1.2 * first.wall)
    return wide if second.timed_out or first.cpu < second.cpu else tall


def boards(setup: Setup) -> None:
    header("Board", "Grundy value", "hardnut", "igsolve", "Ratio", "Memory, hardnut and igsolve")
    for game, rows, columns in BOARDS:
        own = partial(measure, [setup.hardnut, "game", "solve", game, f"{rows}x{columns}", *FLAGS])
        ours, theirs = in_turns(5, own, partial(measure, best_igsolve(game, rows, columns)))
        value = int(re.findall(r"Nimber of initial position: ([0-9]+)", theirs.stdout)[0])
        name = f"{game} {rows}x{columns}"
        require(json.loads(ours.stdout)["grundy"] == value, f"the value of {name}")
        times = seconds(ours.cpu), seconds(theirs.cpu), ratio(theirs.cpu / ours.cpu)
        row(name, value, *times, f"{ours.megabytes:.0f} MB, {theirs.megabytes:.0f} MB")


def grid(rows: int, columns: int) -> Edges:
    for square in range(rows * columns):
        if square % rows > 0:
            yield square - 1, square
        if square >= rows:
            yield square - rows, square


def queens(side: int) -> Edges:
    for one, other in itertools.combinations(range(side * side), 2):
        down = abs(one // side - other // side)
        across = abs(one % side - other % side)
        if down == 0 or across == 0 or down == across:
            yield one, other


def node_kayles(setup: Setup) -> None:
    file = setup.generated("grid-3x21.txt", partial(write_edges, grid(3, 21)))
    own = partial(measure, [setup.hardnut, "game", "solve", "node-kayles", file, *FLAGS])
    ours, theirs = in_turns(5, own, partial(measure, [setup.compiled("plain_node_kayles.cpp")]))
    value = json.loads(ours.stdout)["grundy"]
    require(theirs.stdout.split()[-1] == f"21:{value}", "the value of the grid")
    header("Graph", "Grundy value", "hardnut", "plain_node_kayles.cpp", "Ratio")
    row("3 by 21 grid", value, seconds(ours.cpu), seconds(theirs.cpu), ratio(theirs.cpu / ours.cpu))


def hard_positions(setup: Setup) -> None:
    file = setup.generated("queens-13.txt", partial(write_edges, queens(13)))
    published: list[tuple[str, str, str | Path, int]] = [
        ("Cram 6x7", "cram", "6x7", 5),
        ("Node Kayles on the queens graph of 13", "node-kayles", file, 1),
    ]
    header("Position", "Grundy value", "CPU", "Memory")
    for name, game, position, value in published:
        run, answer = solve(setup, game, position, repeats=1)
        require(answer["grundy"] == value, f"the value of {name}")
        row(name, value, seconds(run.cpu), f"{run.megabytes:.0f} MB")


def path(count: int) -> Edges:
    return ((vertex, vertex + 1) for vertex in range(count))


def acyclic(count: int) -> Edges:
    generator = random.Random(count)
    for edge in range(count):
        yield edge // MOVES_A_VERTEX, edge // MOVES_A_VERTEX + generator.randint(1, 50)


def cyclic(count: int) -> Edges:
    generator, vertices = random.Random(count), count // MOVES_A_VERTEX
    for edge in range(count):
        yield edge // MOVES_A_VERTEX, generator.randrange(vertices + vertices // 10)


def write_edges(edges: Edges, file: Path) -> None:
    file.write_text("".join(f"v{source} v{target}\n" for source, target in edges))


def outcome_at_zero(edges: Edges) -> str:
    """By labelling backwards from the vertices with no move."""
    sources: dict[int, list[int]] = {}
    open_moves: dict[int, int] = {}
    for source, target in edges:
        sources.setdefault(target, []).append(source)
        open_moves[source] = open_moves.get(source, 0) + 1
    outcomes = {vertex: "loss" for vertex in sources if vertex not in open_moves}
    labelled = list(outcomes)
    while labelled:
        vertex = labelled.pop()
        is_lost = outcomes[vertex] == "loss"
        for source in sources.get(vertex, []):
            open_moves[source] -= 1
            if source not in outcomes and (is_lost or open_moves[source] == 0):
                outcomes[source] = "win" if is_lost else "loss"
                labelled.append(source)
    return outcomes.get(0, "draw")


def graphs(setup: Setup) -> None:
    shapes: list[Callable[[int], Edges]] = [path, acyclic, cyclic]
    header("Graph", *(f"{count:,} edges" for count in EDGE_COUNTS), "Growth", "Memory")
    for shape in shapes:
        runs = []
        for count in EDGE_COUNTS:
            name = f"graph-{shape.__name__}-{count}.txt"
            file = setup.generated(name, partial(write_edges, shape(count)))
            run, answer = solve(setup, "graph", f"{file}@v0")
            require(answer["outcome"] == outcome_at_zero(shape(count)), f"the outcome of {name}")
            runs.append(run)
        small, large = runs
        times = seconds(small.cpu), seconds(large.cpu), ratio(large.cpu / small.cpu)
        row(shape.__name__, *times, f"{large.megabytes:.0f} MB")


def certificates(setup: Setup) -> None:
    header("Position", "Solve", "Solve and certify", "Check", "Size")
    file = setup.work / "game.proof"
    for position in CERTIFIED:
        plain, _ = solve(setup, *position.split(), repeats=1)
        certified, _ = solve(setup, *position.split(), "--certificate", file, repeats=1)
        check = measure([setup.hardnut, "check", file])
        times = (seconds(run.cpu) for run in (plain, certified, check))
        row(f"`{position}`", *times, f"{file.stat().st_size / 1e3:,.1f} kB")


SUITES = {
    "boards": boards,
    "node-kayles": node_kayles,
    "hard-positions": hard_positions,
    "graph-game": graphs,
    "game-certificates": certificates,
}
