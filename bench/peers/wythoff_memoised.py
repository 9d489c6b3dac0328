"""Baseline: the Grundy value of Wythoff's game, as one would script it. Usage: A B"""

import sys
from functools import cache


@cache
def grundy(a: int, b: int) -> int:
    options = {grundy(left, b) for left in range(a)}
    options |= {grundy(a, left) for left in range(b)}
    options |= {grundy(a - k, b - k) for k in range(min(a, b), 0, -1)}
    value = 0
    while value in options:
        value += 1
    return value


if __name__ == "__main__":
    print(grundy(int(sys.argv[1]), int(sys.argv[2])))
