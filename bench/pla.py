"""PLA files of type fd, and an independent check of one cover against another."""

from dataclasses import dataclass

from pysat.solvers import Solver


@dataclass(frozen=True)
class Pla:
    inputs: int
    outputs: int
    terms: list[tuple[str, str]]  # such as ("01-", "1~0")

    def cubes(self, output: int, values: str) -> list[list[int]]:
        """The literals of each term that gives this output one of the `values`."""
        return [
            [at if digit == "1" else -at for at, digit in enumerate(cube, 1) if digit != "-"]
            for cube, own in self.terms
            if own[output] in values
        ]


def read_pla(text: str) -> Pla:
    """Terms may span lines. Whatever comes before the first keyword is a title."""
    sizes = {}
    digits = []
    for line in text[text.index(".i ") :].splitlines():
        words = line.partition("#")[0].replace("|", " ").split()
        if words and words[0] in (".i", ".o"):
            sizes[words[0]] = int(words[1])
        elif words and not words[0].startswith("."):
            digits += words
    inputs = sizes[".i"]
    length = inputs + sizes[".o"]
    stream = "".join(digits).replace("2", "-")
    rows = (stream[at : at + length] for at in range(0, len(stream), length))
    return Pla(inputs, sizes[".o"], [(row[:inputs], row[inputs:]) for row in rows])


def covers(cover: list[list[int]], cubes: list[list[int]]) -> bool:
    """Whether no row of the `cubes` is outside the `cover`, by a SAT solver."""
    with Solver(name="minisat22") as solver:
        for cube in cover:
            solver.add_clause([-literal for literal in cube])
        return not any(solver.solve(cube) for cube in cubes)


def implements(answer: Pla, function: Pla) -> bool:
    return all(
        covers(answer.cubes(output, "1") + function.cubes(output, "-"), function.cubes(output, "1"))
        and covers(function.cubes(output, "1-"), answer.cubes(output, "1"))
        for output in range(function.outputs)
    )
