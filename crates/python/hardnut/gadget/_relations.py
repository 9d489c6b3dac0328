"""Python's ways to give a relation, as the text that the engine reads."""

import inspect
import itertools
import numbers
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import Parameter
from typing import Any, TypeAlias, TypeGuard

from .._errors import ArgumentError, InputError
from .._flags import Path, is_numpy_bool, items, shown, text, word
from ._answers import Relation

# The engine's limits. They are known here too, so that a predicate is not called 2^n times in vain.
MOST_COLUMNS = 12
MOST_COLUMNS_OUTSIDE_A_SEARCH = 16

FREE_MARKS = ("x", "X", "-")
"""What stands for a row that does not matter."""

_Tuples: TypeAlias = Iterable[Sequence[int]]
_Predicate: TypeAlias = Callable[..., object]
_Named: TypeAlias = Mapping[str, str | _Tuples | _Predicate | Relation]
OneRelation: TypeAlias = Path | _Predicate | Relation | _Tuples | _Named
Relations: TypeAlias = Path | _Predicate | Relation | Iterable[OneRelation] | _Named
"""A list is one of relations, so the tuples of a single one go in a list too."""

_NAME = re.compile(r"\w+'*")


def relation_texts(relations: object) -> list[str]:
    """One relation or any number. Those without a name are R1, R2 and so on, by their place."""
    listed = None if _has_names(relations) else items(relations)
    if listed is None:
        listed = [relations]
    # Functions from one factory all have its name, which then cannot tell them apart.
    own_names = Counter(map(_own_name, listed))
    texts = []
    for number, relation in enumerate(listed, 1):
        own_name = _own_name(relation)
        if _has_names(relation):
            texts += [_named(name, body, MOST_COLUMNS) for name, body in relation.items()]
        elif own_name is not None and own_names[own_name] > 1:
            texts.append(_defined(f"R{number}", relation, MOST_COLUMNS))
        else:
            texts.append(relation_text(relation, f"R{number}", MOST_COLUMNS))
    return texts


def relation_text(relation: object, spare_name: str, most_columns: int) -> str:
    """Exactly one relation, called `spare_name` unless it has a name."""
    if _has_names(relation):
        if len(relation) > 1:
            raise InputError(f"one relation is needed, but found {shown(list(relation))}")
        ((name, body),) = relation.items()
        return _named(name, body, most_columns)
    if isinstance(relation, Relation):
        return definition(relation)
    return _defined(_own_name(relation) or spare_name, relation, most_columns)


def output_texts(function: object, spare_name: str, most_columns: int) -> list[str]:
    """One relation, or a dict with one for each output."""
    if _has_names(function):
        return [_named(name, body, most_columns) for name, body in function.items()]
    return [relation_text(function, spare_name, most_columns)]


def definition(relation: Relation, name: str | None = None) -> str:
    """A relation of an answer, under its own name or another."""
    allowed = set(relation.tuples)
    tuples = map("".join, itertools.product("01", repeat=relation.arity))
    digits = ("1" if it in allowed else "0" for it in tuples)
    return _truth_table(name or relation.name, relation.columns, digits)


def is_list_of_relations(value: object) -> bool:
    """Whether it is that, and not the tuples of one relation."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return True
    is_listed = isinstance(value, list | tuple | set | frozenset)
    return is_listed and any(
        _is_predicate(each) or isinstance(each, Relation) or _has_names(each)
        for each in items(value) or []
    )


def _has_names(value: object) -> TypeGuard[Mapping[str, Any]]:
    """Whether it maps names to relations. Any other mapping is a collection of its keys."""
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        return False
    are_keys_tuples = all(set(key) <= {"0", "1"} for key in value)
    return not are_keys_tuples and any(
        isinstance(body, Iterable | os.PathLike | Relation) or callable(body)
        for body in value.values()
    )


def _named(name: str, body: object, most_columns: int) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(f"a relation's name is letters, digits and _, but found {name!r}")
    if isinstance(body, Relation):
        return definition(body, name)
    if isinstance(body, str):
        return f"{name} = {text(body)}"
    if not isinstance(body, Iterable) and not _is_predicate(body):
        raise ArgumentError(
            f"{name}: expected a predicate, tuples, a formula or a built-in name, "
            f"but found {shown(body)}"
        )
    return _defined(name, body, most_columns)


def _defined(name: str, relation: object, most_columns: int) -> str:
    """A predicate or tuples under `name`. Text and paths stay as they are."""
    if _is_predicate(relation):
        return _tabulated(name, relation, most_columns)
    if isinstance(relation, Mapping) and any(is_bit(it) and not it for it in relation.values()):
        raise InputError(f"{name}: this looks like a truth table; give only the allowed tuples")
    rows = items(relation)
    if rows is None:
        return word(relation)
    return f"{name}=" + ",".join(sorted(map(_bits, rows)))


def _is_predicate(value: object) -> TypeGuard[_Predicate]:
    return callable(value) and not isinstance(value, type | Iterable | os.PathLike)


def _own_name(relation: object) -> str | None:
    """That of a function, unless it is a lambda."""
    name = getattr(relation, "__name__", None) if _is_predicate(relation) else None
    return name if isinstance(name, str) and _NAME.fullmatch(name) else None


def _tabulated(name: str, predicate: _Predicate, most_columns: int) -> str:
    """Calls `predicate` once for each of the 2^n tuples, in the order of a truth table."""
    columns = _columns(name, predicate)
    if not 1 <= len(columns) <= most_columns:
        raise InputError(
            f"{name}: a predicate has a parameter for each column, "
            f"from 1 to {most_columns} here, and this has {len(columns)}"
        )
    verdicts = []
    for bits in itertools.product((0, 1), repeat=len(columns)):
        verdict = predicate(*bits)
        if isinstance(verdict, str) and verdict in FREE_MARKS:
            verdicts.append("x")
            continue
        # Mere truthiness would hide a missing `return`, and `~x`, which is -1 or -2.
        if isinstance(verdict, str) or not is_bit(verdict):
            call = f"{name}({', '.join(map(str, bits))})"
            raise InputError(
                f"a predicate returns True, False, 1 or 0, but {call} gave {shown(verdict)}"
            )
        verdicts.append("1" if verdict else "0")
    return _truth_table(name, columns, verdicts)


def _truth_table(name: str, columns: Iterable[str], digits: Iterable[str]) -> str:
    """From 00…0 to 11…1. A list of tuples would not do: it may be empty, and `R(x) = 1` is true."""
    return f"{name}({', '.join(columns)}) = table {''.join(digits)}"


def _columns(name: str, predicate: _Predicate) -> list[str]:
    """The names of its positional parameters."""
    try:
        parameters = inspect.signature(predicate).parameters.values()
    except (TypeError, ValueError):  # Some built-in functions do not tell.
        raise ArgumentError(f"{name}: its parameters are unknown; wrap it in a lambda") from None
    columns = []
    for parameter in parameters:
        has_default = parameter.default is not Parameter.empty
        match parameter.kind:
            case Parameter.VAR_POSITIONAL:
                cause = f"*{parameter.name} hides the number of columns; name each of them"
            case Parameter.KEYWORD_ONLY if not has_default:
                cause = f"{parameter.name} is keyword-only, so it is no column and needs a default"
            case Parameter.KEYWORD_ONLY | Parameter.VAR_KEYWORD:
                continue
            case _ if has_default:
                cause = (
                    f"{parameter.name} has a default; drop that if it is a column, "
                    f"or write `*, {parameter.name}=` if it is not"
                )
            case _:
                columns.append(parameter.name)
                continue
        raise ArgumentError(f"{name}: {cause}")
    return columns


def _bits(row: object) -> str:
    bits = list(row) if isinstance(row, str | bytes | bytearray) else items(row)
    if bits is None or not all(map(is_bit, bits)):
        raise InputError(f"a tuple of a relation holds zeros and ones, but found {shown(row)}")
    return "".join("1" if bit in (1, "1") else "0" for bit in bits)


def is_bit(value: object) -> bool:
    # Arrays and pandas' NA refuse to be compared.
    is_plain = isinstance(value, str | numbers.Number) or is_numpy_bool(value)
    return is_plain and value in (0, 1, "0", "1")
