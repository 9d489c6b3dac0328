"""The least hitting set by core-guided MaxSAT, with RC2 of python-sat: cover_rc2.py FILE.

FILE is JSON, as for cover_mip.py, and every need is 1. It prints the chosen columns.
"""

import json
import sys
from pathlib import Path

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF


def main() -> None:
    problem = json.loads(Path(sys.argv[1]).read_text())
    formula = WCNF()
    for row in problem["rows"]:
        formula.append([column + 1 for column in row])
    for variable, cost in enumerate(problem["costs"], 1):
        formula.append([-variable], weight=cost)
    model = RC2(formula, solver="g4", adapt=True, exhaust=True, minz=True).compute()
    print(json.dumps([literal - 1 for literal in model if literal > 0]))


if __name__ == "__main__":
    main()
