"""Minimises a PLA file of type fd with pyeda's Espresso. Prints its terms and its CPU seconds."""

import sys
import time
from pathlib import Path

from pyeda.boolalg import espresso, minimization

sys.path.insert(0, str(Path(__file__).parent.parent))
from pla import read_pla

# Espresso's positional notation for an input, and pyeda's numbers for an output.
INPUT_CODES = {"0": 1, "1": 2, "-": 3}
OUTPUT_CODES = {"0": 0, "~": 0, "1": 1, "-": 2}


def main() -> None:
    pla = read_pla(Path(sys.argv[1]).read_text())
    cover = [
        (tuple(INPUT_CODES[it] for it in cube), tuple(OUTPUT_CODES[it] for it in values))
        for cube, values in pla.terms
    ]
    espresso.set_config(**minimization.CONFIG)
    started = time.process_time()
    terms = espresso.espresso(pla.inputs, pla.outputs, cover, espresso.FTYPE | espresso.DTYPE)
    print(len(terms), time.process_time() - started)


if __name__ == "__main__":
    main()
