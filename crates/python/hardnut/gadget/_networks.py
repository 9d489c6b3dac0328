"""Answers as networks, and clause lists as DIMACS: the texts that `eval` and `reduce` read."""

import numbers
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias

from .._columns import is_a
from .._errors import ArgumentError, InputError
from .._flags import items, shown
from .._frames import frame_of
from ._answers import Encoded, Found, Rewritten
from ._relations import definition

_LARGEST_VARIABLE = 2**31 - 1


class _HasClauses(Protocol):
    @property
    def clauses(self) -> Iterable[Iterable[int]]: ...


Clauses: TypeAlias = Iterable[Iterable[int]] | _HasClauses


def network_text(answer: Found | Rewritten) -> bytes:
    """From its fields, since `str(answer)` may be in any format."""
    if answer.constraints is None:
        raise InputError(f"this answer has no network: its status is {answer.status!r}")
    used = {constraint.relation for constraint in answer.constraints}
    lines = [definition(relation) for relation in answer.using if relation.name in used]
    lines.append("allow " + ", ".join(answer.freedoms))
    lines.append("inputs " + ", ".join(answer.inputs if isinstance(answer, Found) else []))
    lines += map(repr, answer.constraints)
    return "\n".join(lines).encode()


def dimacs(cnf: Any) -> bytes:
    lines = []
    largest = 0
    for index, clause in enumerate(_clauses(cnf)):
        literals = _literals(clause, index)
        largest = max([largest, *map(abs, literals)])
        lines.append(" ".join(map(str, [*literals, 0])))
    return "\n".join([f"p cnf {largest} {len(lines)}", *lines]).encode()


def _clauses(cnf: Any) -> list[Any]:
    if isinstance(cnf, Encoded) and (cnf.form != "cnf" or len(cnf.outputs) > 1):
        raise InputError("formula: this answer is not the clauses of one output")
    if is_a(cnf, "CNFPlus") and cnf.atmosts:
        raise InputError("formula: it has cardinality constraints; encode them as clauses first")
    # In a PySAT formula such as `a & b | c`, `clauses` holds only the outermost connective's.
    clauses = cnf if is_a(cnf, "Formula") else getattr(cnf, "clauses", cnf)
    # A frame would yield its labels or its columns.
    is_unlike_a_list = isinstance(clauses, Mapping) or frame_of(clauses) is not None
    listed = None if is_unlike_a_list else items(clauses)
    if listed is None:
        raise ArgumentError(
            "formula: expected clauses such as [[1, -2], [2, 3]], a path, bytes or an open file, "
            f"not {type(cnf)}"
        )
    return listed


def _literals(clause: object, index: int) -> list[int]:
    literals = None if isinstance(clause, Mapping) else items(clause)
    if literals is None:
        raise InputError(f"formula[{index}]: a clause is as [1, -2], but found {shown(clause)}")
    for literal in literals:
        is_whole = isinstance(literal, numbers.Integral) and not is_a(
            literal, "bool", "timedelta64"
        )
        if not is_whole or not 1 <= abs(int(literal)) <= _LARGEST_VARIABLE:
            raise InputError(
                f"formula[{index}]: a literal is a variable from 1 to {_LARGEST_VARIABLE} "
                f"or its negative, but found {shown(literal)}"
            )
    return list(map(int, literals))
