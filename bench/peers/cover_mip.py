"""Solves a covering problem with a general solver on one thread: cover_mip.py SOLVER FILE SECONDS.

FILE is JSON with `costs`, `needs` and `rows`, each row a list of the columns that hold it. With
`coefficients` for the rows and `uppers` for the columns, it is any integer program. The seconds
that it prints, like the limit, are the user CPU of the solve call alone. Each solver is imported
only when it is used, since the two cannot share a process.
"""

import json
import resource
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

# Whether it is proved optimal, each column's value, and the lower bound.
Result = tuple[bool, list[int] | None, float]


@dataclass
class Program:
    costs: list[int]
    needs: list[int]
    rows: list[list[int]]
    coefficients: list[list[int]] = field(default_factory=list)
    uppers: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.coefficients = self.coefficients or [[1] * len(row) for row in self.rows]
        self.uppers = self.uppers or [1] * len(self.costs)

    def constraints(self) -> Iterator[tuple[list[int], list[int], int]]:
        return zip(self.rows, self.coefficients, self.needs, strict=True)


def user_seconds() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_utime


class Clock:
    """Measures user CPU, and stops the solver once the limit is spent."""

    def __init__(self, limit: float) -> None:
        self.limit, self.seconds = limit, 0.0

    @contextmanager
    def running(self, stop: Callable[[], object]) -> Iterator[None]:
        start, done = user_seconds(), threading.Event()

        def watch() -> None:
            while not done.wait(0.1):
                if user_seconds() - start > self.limit:
                    stop()

        threading.Thread(target=watch, daemon=True).start()
        yield
        self.seconds = user_seconds() - start
        done.set()


def solve_highs(program: Program, clock: Clock) -> Result:
    highspy = import_module("highspy")

    solver, count = highspy.Highs(), len(program.costs)
    # Its presolve ignores interrupts, so a limit on wall time backs them up.
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}
    for option, value in {**options, "time_limit": 5 * clock.limit}.items():
        solver.setOptionValue(option, value)
    solver.addVars(count, [0] * count, program.uppers)
    solver.changeColsCost(count, list(range(count)), program.costs)
    solver.changeColsIntegrality(count, list(range(count)), [1] * count)
    for row, coefficients, need in program.constraints():
        solver.addRow(need, highspy.kHighsInf, len(row), row, coefficients)
    expired = threading.Event()
    solver.cbMipInterrupt += lambda event: event.interrupt(expired.is_set())
    with clock.running(expired.set):
        solver.run()
    bound = solver.getInfo().mip_dual_bound
    if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
        return False, None, bound
    values = [round(value) for value in solver.getSolution().col_value]
    return solver.getModelStatus() == highspy.HighsModelStatus.kOptimal, values, bound


def solve_cpsat(program: Program, clock: Clock) -> Result:
    cp_model = import_module("ortools.sat.python.cp_model")

    model = cp_model.CpModel()
    taken = [model.new_int_var(0, upper, "") for upper in program.uppers]
    for row, coefficients, need in program.constraints():
        variables = [taken[column] for column in row]
        model.add(cp_model.LinearExpr.weighted_sum(variables, coefficients) >= need)
    model.minimize(cp_model.LinearExpr.weighted_sum(taken, program.costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # By default it leaves clauses out of its relaxation, and is far slower on covers.
    solver.parameters.linearization_level = 2
    with clock.running(solver.stop_search):
        status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return False, None, solver.best_objective_bound
    values = [solver.value(variable) for variable in taken]
    return status == cp_model.OPTIMAL, values, solver.best_objective_bound


def main() -> None:
    solver, path, limit = sys.argv[1:]
    program = Program(**json.loads(Path(path).read_text()))
    clock = Clock(float(limit))
    optimal, values, bound = {"HiGHS": solve_highs, "CP-SAT": solve_cpsat}[solver](program, clock)
    chosen = None if values is None else [column for column, value in enumerate(values) if value]
    objective = None if values is None else sum(map(int.__mul__, program.costs, values))
    result = {"optimal": optimal, "chosen": chosen, "objective": objective, "bound": bound}
    print(json.dumps(result | {"seconds": clock.seconds}))


if __name__ == "__main__":
    main()
