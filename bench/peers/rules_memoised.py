"""Baseline: games on lists and strings, as one would script them. Usage: GAME POSITION_AS_JSON"""

# To join tuples with + is the faster way, and a peer must have it.
# ruff: noqa: RUF005

import json
import sys
from functools import cache

Row = tuple[int, ...]


def mex(values: set[int]) -> int:
    value = 0
    while value in values:
        value += 1
    return value


@cache
def strip(s: str) -> int:
    options = {strip(s[:i]) ^ strip(s[i + 2 :]) for i in range(len(s) - 1) if s[i : i + 2] == ".."}
    return mex(options)


@cache
def flip(s: str) -> int:
    return mex({flip(s[:i] + "--" + s[i + 2 :]) for i in range(len(s) - 1) if s[i : i + 2] == "++"})


@cache
def treblecross(s: str) -> int:
    options = {
        treblecross(s[:i] + "x" + s[i + 1 :])
        for i in range(len(s))
        if "x" not in s[max(0, i - 2) : i + 3]
    }
    return mex(options)


@cache
def ends(xs: Row) -> int:
    options = {
        ends(tuple([x for x in xs[:i] + (xs[i] - k,) + xs[i + 1 :] if x > 0]))
        for i in ({0, len(xs) - 1} if xs else ())
        for k in range(1, xs[i] + 1)
    }
    return mex(options)


@cache
def silver_dollar(xs: Row) -> int:
    options = {
        silver_dollar(xs[:i] + (square,) + xs[i + 1 :])
        for i in range(len(xs))
        for square in range(xs[i - 1] + 1 if i else 0, xs[i])
    }
    return mex(options)


@cache
def partition(xs: Row) -> int:
    options = {
        partition(tuple(sorted(xs[:i] + (a, xs[i] - a) + xs[i + 1 :])))
        for i in range(len(xs))
        for a in range(1, xs[i] // 2 + 1)
    }
    return mex(options)


@cache
def chomp(xs: Row) -> int:
    options = {
        chomp(xs[:i] + tuple([min(x, k) for x in xs[i:]]))
        for i in range(len(xs))
        for k in range(i == 0, xs[i])
    }
    return mex(options)


@cache
def palindromes(s: str) -> int:
    options = {
        palindromes(s[:i]) ^ palindromes(s[i + 1 :])
        for i in range(1, len(s) - 1)
        if s[i - 1] == s[i + 1]
    }
    return mex(options)


@cache
def divide(xs: Row) -> int:
    options = {
        divide(xs[:i] + (xs[i] // k,) + xs[i + 1 :])
        for i in range(len(xs))
        if xs[i] > 0
        for k in (2, 3, 5)
    }
    return mex(options)


@cache
def delete(s: str) -> int:
    return mex({delete(s[:i] + s[i + 1 :]) for i in range(len(s))})


@cache
def merge(xs: Row) -> int:
    options = {merge(xs[:i] + (abs(xs[i] - xs[i + 1]),) + xs[i + 2 :]) for i in range(len(xs) - 1)}
    return mex(options)


if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    position = json.loads(sys.argv[2])
    print(globals()[sys.argv[1]](position if isinstance(position, str) else tuple(position)))
