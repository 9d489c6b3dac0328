"""Can these constraints express that one?

A relation is a name such as `"ONE"`, a formula, `"R=001,010,100"`, a path, or a collection of its
tuples, each a sequence of bits: `[(0, 1), (1, 0)]`.
"""

import numbers
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, Unpack

from .._answer import ask
from .._errors import InputError
from .._flags import Flags, Path, Words, is_numpy_bool, items, shown, word
from .._question import Question, Source
from ._answers import Classified, Constraint, Encoded, Evaluated, Found, Rewritten

__all__ = [
    "Classified",
    "Constraint",
    "Encoded",
    "Evaluated",
    "Found",
    "Rewritten",
    "classify",
    "encode",
    "eval",
    "find",
    "reduce",
]

_Relation: TypeAlias = Path | Iterable[Sequence[int]]
_Relations: TypeAlias = Path | Iterable[_Relation]


class _LanguageFlags(Flags, total=False):
    equality: bool
    constants: bool
    negation: bool


class _FindFlags(_LanguageFlags, total=False):
    smallest: bool
    construction: Literal["weak"] | None
    certificate: bool | Path | None
    plot: Path | None


class _EvalFlags(_LanguageFlags, total=False):
    inputs: Words | None


def find(target: _Relation, using: _Relations, **flags: Unpack[_FindFlags]) -> Found:
    """Build `target` from the relations in `using`, or prove that it cannot be done.

    >>> len(find("CH", using=["ONE"], smallest=True).constraints)
    5
    >>> find("ONE", using=["CH"]).polymorphism.name
    'majority'
    """
    question = Question.of("gadget find", flags, _FindFlags)
    question.fields.update(target=_relation(target, "T"), using=_relations(using))
    # Both are cheap, and a search that a limit has ended could not be repeated.
    for flag in ("certificate", "plot"):
        if flag not in question.fields:
            question.keep(flag)
    return ask(question, Found)


def eval(
    network: Source,
    *,
    target: _Relation | None = None,
    using: _Relations = (),
    **flags: Unpack[_EvalFlags],
) -> Evaluated:
    """Find which relation a network simulates, and where it differs from `target`.

    >>> eval("ONE(x,y,p)", inputs=["x", "y"]).tuples
    ['00', '01', '10']
    """
    question = Question.of("gadget eval", flags, _EvalFlags)
    question.fields.update(network=question.source("network", network), using=_relations(using))
    if target is not None:
        question.fields["target"] = _relation(target, "T")
    if "inputs" in question.fields:
        question.fields["inputs"] = ",".join(question.fields["inputs"])
    return ask(question, Evaluated)


def classify(*relations: _Relation | Iterable[str], **flags: Unpack[_LanguageFlags]) -> Classified:
    """Place a language in Post's lattice, with Schaefer's verdict.

    >>> classify("ONE").complexity
    'NP-complete'
    """
    question = Question.of("gadget classify", flags, _LanguageFlags)
    first = relations[0] if len(relations) == 1 else None
    is_list_of_names = isinstance(first, list) and all(isinstance(name, str) for name in first)
    question.fields["relations"] = _relations(first if is_list_of_names else relations)
    return ask(question, Classified)


def encode(relation: _Relation, **flags: Unpack[Flags]) -> Encoded:
    """Find the fewest clauses for a relation, without auxiliary variables."""
    question = Question.of("gadget encode", flags, Flags)
    question.fields["relation"] = _relation(relation, "R")
    return ask(question, Encoded)


def reduce(cnf: Source, using: _Relations, **flags: Unpack[_LanguageFlags]) -> Rewritten:
    """Rewrite a DIMACS file as an equisatisfiable network of an NP-complete language."""
    question = Question.of("gadget reduce", flags, _LanguageFlags)
    question.fields.update(file=question.source("formula", cnf), using=_relations(using))
    return ask(question, Rewritten)


def _relations(relations: object) -> list[str]:
    listed = items(relations)
    if listed is None:
        return [word(relations)]
    return [_relation(relation, f"R{number}") for number, relation in enumerate(listed, 1)]


def _relation(relation: object, name: str) -> str:
    rows = items(relation)
    if rows is None:
        return word(relation)
    return f"{name}=" + ",".join(sorted(map(_bits, rows)))


def _bits(row: object) -> str:
    bits = list(row) if isinstance(row, str | bytes | bytearray) else items(row)
    if bits is None or not all(map(_is_bit, bits)):
        raise InputError(f"a tuple of a relation holds zeros and ones, but found {shown(row)}")
    return "".join("1" if bit in (1, "1") else "0" for bit in bits)


def _is_bit(value: object) -> bool:
    # Arrays and pandas' NA refuse to be compared.
    is_plain = isinstance(value, str | numbers.Number) or is_numpy_bool(value)
    return is_plain and value in (0, 1, "0", "1")
