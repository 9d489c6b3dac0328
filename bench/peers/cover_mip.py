"""Solves a covering problem with a general solver on one thread: cover_mip.py SOLVER FILE SECONDS.

FILE is JSON with `costs`, `needs` and `rows`, each row a list of the columns that hold it. The
seconds that it prints, like the limit, are the user CPU of the solve call alone. Each solver is
imported only when it is used, since the two cannot share a process.
"""

import json
import resource
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

Rows = list[list[int]]
Result = tuple[bool, list[int] | None]  # whether it is proved optimal, and the chosen columns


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


def solve_highs(costs: list[int], needs: list[int], rows: Rows, clock: Clock) -> Result:
    highspy = import_module("highspy")

    solver, count = highspy.Highs(), len(costs)
    # Its presolve ignores interrupts, so a limit on wall time backs them up.
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}
    for option, value in {**options, "time_limit": 5 * clock.limit}.items():
        solver.setOptionValue(option, value)
    solver.addVars(count, [0] * count, [1] * count)
    solver.changeColsCost(count, list(range(count)), costs)
    solver.changeColsIntegrality(count, list(range(count)), [1] * count)
    for row, need in zip(rows, needs, strict=True):
        solver.addRow(need, highspy.kHighsInf, len(row), row, [1] * len(row))
    expired = threading.Event()
    solver.cbMipInterrupt += lambda event: event.interrupt(expired.is_set())
    with clock.running(expired.set):
        solver.run()
    if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
        return False, None
    chosen = [column for column, value in enumerate(solver.getSolution().col_value) if value > 0.5]
    return solver.getModelStatus() == highspy.HighsModelStatus.kOptimal, chosen


def solve_cpsat(costs: list[int], needs: list[int], rows: Rows, clock: Clock) -> Result:
    cp_model = import_module("ortools.sat.python.cp_model")

    model = cp_model.CpModel()
    taken = [model.new_bool_var("") for _ in costs]
    for row, need in zip(rows, needs, strict=True):
        model.add(cp_model.LinearExpr.sum([taken[column] for column in row]) >= need)
    model.minimize(cp_model.LinearExpr.weighted_sum(taken, costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # By default it leaves clauses out of its relaxation, and is far slower on covers.
    solver.parameters.linearization_level = 2
    with clock.running(solver.stop_search):
        status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return False, None
    chosen = [column for column, variable in enumerate(taken) if solver.value(variable)]
    return status == cp_model.OPTIMAL, chosen


def main() -> None:
    solver, path, limit = sys.argv[1:]
    problem, clock = json.loads(Path(path).read_text()), Clock(float(limit))
    solve = {"HiGHS": solve_highs, "CP-SAT": solve_cpsat}[solver]
    optimal, chosen = solve(problem["costs"], problem["needs"], problem["rows"], clock)
    print(json.dumps({"optimal": optimal, "chosen": chosen, "seconds": clock.seconds}))


if __name__ == "__main__":
    main()
