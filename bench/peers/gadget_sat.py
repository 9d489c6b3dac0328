"""The fewest constraints for a gadget, by SAT (CaDiCaL) with counterexample refinement.

Usage: gadget_sat.py TARGET RELATION...   Each is a list of tuples, such as 001,010,100.
Prints the minimum. Variables may repeat; equality, constants and negation are not free.
"""

import sys
from collections.abc import Iterable, Sequence
from itertools import combinations, count, pairwise, permutations, product

from pysat.solvers import Solver

Row = tuple[int, ...]
Relation = frozenset[Row]
Network = list[tuple[Relation, list[int]]]


def arity(relation: Relation) -> int:
    return len(next(iter(relation)))


def forbidden(relation: Relation) -> list[Row]:
    return [row for row in product((0, 1), repeat=arity(relation)) if row not in relation]


def equal_to(variables: Iterable[int], values: Iterable[int]) -> list[int]:
    return [it if value else -it for it, value in zip(variables, values, strict=False)]


def differs_from(variables: Iterable[int], values: Iterable[int]) -> list[int]:
    return [-literal for literal in equal_to(variables, values)]


def factors(target: Relation) -> int:
    """The number of parts in its finest decomposition as a product."""
    columns = range(arity(target))

    def size(kept: Sequence[int]) -> int:
        return len({tuple(row[column] for column in kept) for row in target})

    splits = sum(
        size(part) * size([column for column in columns if column not in part]) == len(target)
        for length in range(len(columns) + 1)
        for part in combinations(columns, length)
    )
    return splits.bit_length() - 1


def is_symmetric(relation: Relation) -> bool:
    return all(other in relation for row in relation for other in permutations(row))


class Synthesis:
    """Networks of one size: each constraint picks a relation, and a variable for each slot."""

    def __init__(self, target: Relation, language: list[Relation], size: int) -> None:
        self.language = language
        self.width = max(map(arity, language))
        # Every component of a smallest gadget touches an input, which bounds its variables.
        self.variables = max(arity(target), (self.width - 1) * size + factors(target))
        self.numbers = count(1)
        self.solver = Solver(name="cadical195")
        self.add = self.solver.add_clause
        self.picks = [self.one_of(len(language)) for _ in range(size)]
        self.slots = [[self.one_of(self.variables) for _ in range(self.width)] for _ in range(size)]
        self.order_auxiliaries(arity(target))
        self.order_constraints()
        for row in sorted(target):
            self.accept(row)

    def fresh(self, how_many: int) -> list[int]:
        return [next(self.numbers) for _ in range(how_many)]

    def one_of(self, how_many: int) -> list[int]:
        choices = self.fresh(how_many)
        self.add(choices)
        for first, second in combinations(choices, 2):
            self.add([-first, -second])
        return choices

    def order_auxiliaries(self, inputs: int) -> None:
        slots = [slot for constraint in self.slots for slot in constraint]
        for at, slot in enumerate(slots):
            for variable in range(inputs + 1, self.variables):
                self.add([-slot[variable]] + [earlier[variable - 1] for earlier in slots[:at]])

    def order_constraints(self) -> None:
        if all(arity(each) == self.width and is_symmetric(each) for each in self.language):
            for constraint in self.slots:
                for slot, following in pairwise(constraint):
                    for variable in range(self.variables):
                        self.add([-slot[variable], *following[variable:]])
        for upper, lower in pairwise(self.slots):
            differed: list[int] = []
            for above, below, same in zip(upper, lower, self.fresh(self.width), strict=True):
                for variable in range(self.variables):
                    self.add([*differed, -above[variable], *below[variable:]])
                    self.add([-above[variable], -below[variable], same])
                differed.append(-same)

    def accept(self, row: Row) -> None:
        """Some values of the auxiliaries satisfy every constraint."""
        values = self.fresh(self.variables)
        for literal in equal_to(values, row):
            self.add([literal])
        for pick, constraint in zip(self.picks, self.slots, strict=True):
            seen = self.fresh(self.width)
            for slot, sight in zip(constraint, seen, strict=True):
                for choice, value in zip(slot, values, strict=True):
                    self.add([-choice, -value, sight])
                    self.add([-choice, value, -sight])
            for picked, relation in zip(pick, self.language, strict=True):
                for wrong in forbidden(relation):
                    self.add([-picked, *differs_from(seen, wrong)])

    def reject(self, values: Sequence[int]) -> None:
        """Some constraint fails on these values of all the variables."""
        failures = self.fresh(len(self.picks))
        self.add(failures)
        for fails, pick, constraint in zip(failures, self.picks, self.slots, strict=True):
            seen = self.fresh(self.width)
            for slot, sight in zip(constraint, seen, strict=True):
                for choice, value in zip(slot, values, strict=True):
                    self.add([-choice, sight if value else -sight])
            for picked, relation in zip(pick, self.language, strict=True):
                for row in sorted(relation):
                    self.add([-fails, -picked, *differs_from(seen, row)])

    def candidate(self) -> Network | None:
        if not self.solver.solve():
            return None
        model = self.solver.get_model()

        def chosen(choices: list[int]) -> int:
            return next(at for at, choice in enumerate(choices) if model[choice - 1] > 0)

        return [
            (self.language[chosen(pick)], [chosen(slot) + 1 for slot in constraint])
            for pick, constraint in zip(self.picks, self.slots, strict=True)
        ]


def leaks(network: Network, target: Relation, variables: int) -> list[list[int]]:
    """A solution of the network for each forbidden tuple that has one."""
    clauses = [differs_from(scope, row) for each, scope in network for row in forbidden(each)]
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        queries = (equal_to(count(1), row) for row in forbidden(target))
        models = [solver.get_model() for query in queries if solver.solve(assumptions=query)]
    return [[int(it in model) for it in range(1, variables + 1)] for model in models]


def has_gadget(target: Relation, language: list[Relation], size: int) -> bool:
    synthesis = Synthesis(target, language, size)
    while network := synthesis.candidate():
        solutions = leaks(network, target, synthesis.variables)
        if not solutions:
            return True
        for values in solutions:
            synthesis.reject(values)
    return False


def main() -> None:
    target, *language = (
        frozenset(tuple(map(int, row)) for row in text.split(",")) for text in sys.argv[1:]
    )
    print(next(size for size in count(1) if has_gadget(target, language, size)))


if __name__ == "__main__":
    main()
