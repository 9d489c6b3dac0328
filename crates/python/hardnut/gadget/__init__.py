"""Can these constraints express that one?

A relation is a name such as `"ONE"`, a formula, `"R=001,010,100"`, a path, a collection of its
tuples such as `[(0, 1), (1, 0)]`, or a predicate with a parameter for each column, such as
`lambda x, y: x != y`. A dict gives relations their names: `{"DIFFER": lambda x, y: x != y}`.
"""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, Unpack, overload

from .._answer import ask
from .._errors import ArgumentError
from .._flags import Flags, Path, Words
from .._question import Question, Source, is_source
from ._answers import Classified, Constraint, Encoded, Evaluated, Found, Marked, Rewritten
from ._functions import add_function, add_sbox
from ._networks import Clauses, dimacs, network_text
from ._relations import (
    MOST_COLUMNS,
    MOST_COLUMNS_OUTSIDE_A_SEARCH,
    OneRelation,
    Relations,
    is_list_of_relations,
    relation_text,
    relation_texts,
)

__all__ = [
    "Classified",
    "Constraint",
    "Encoded",
    "Evaluated",
    "Found",
    "Marked",
    "Rewritten",
    "classify",
    "encode",
    "eval",
    "find",
    "reduce",
]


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


class _EncodeFlags(Flags, total=False):
    dnf: bool
    propagation_complete: bool
    outputs: Words | None
    of: Literal["ddt", "lat", "graph"] | None
    entries: int | None
    certificate: bool | Path | None
    plot: Path | None


_Network: TypeAlias = Source | Found | Rewritten


def find(target: OneRelation, using: Relations, **flags: Unpack[_FindFlags]) -> Found:
    """Build `target` from the relations in `using`, or prove that it cannot be done.

    `help(hardnut.gadget)` lists the ways to give a relation.

    >>> len(find("CH", using=["ONE"], smallest=True).constraints)
    5
    >>> find("ONE", using=["CH"]).polymorphism.name
    'majority'
    >>> find(lambda x, y: x != y, using=lambda x, y, z: x + y + z == 1).constraints
    [R1(x,y,a1), R1(a1,a1,a2)]
    """
    question = Question.of("gadget find", flags, _FindFlags)
    question.fields["target"] = relation_text(target, "T", MOST_COLUMNS)
    question.fields["using"] = relation_texts(using)
    # Both are cheap, and a search that a limit has ended could not be repeated.
    for flag in ("certificate", "plot"):
        if flag not in question.fields:
            question.keep(flag)
    return ask(question, Found)


@overload
def eval(
    network: _Network,
    *,
    target: OneRelation | None = None,
    using: Relations = (),
    **flags: Unpack[_EvalFlags],
) -> Evaluated: ...


@overload
def eval(
    network: list[Any] | tuple[_Network, ...],
    *,
    target: OneRelation | None = None,
    using: Relations = (),
    **flags: Unpack[_EvalFlags],
) -> Marked: ...


def eval(
    network: _Network | list[Any] | tuple[_Network, ...],
    *,
    target: OneRelation | None = None,
    using: Relations = (),
    **flags: Unpack[_EvalFlags],
) -> Evaluated | Marked:
    """Find which relation a network simulates, and where it differs from `target`.

    The network is its text, a file, or an answer of `find` or `reduce`. A list of them is marked in
    one table.

    >>> eval("ONE(x,y,p)", inputs=["x", "y"]).tuples
    ['00', '01', '10']
    >>> marked = eval(["ONE(x,y,p)", "NAND2(x,y)"], target="NAND2(x,y)", using="ONE")
    >>> [answer.verdict for answer in marked.answers]
    ['right', 'broken_rule']
    """
    question = Question.of("gadget eval", flags, _EvalFlags)
    if isinstance(network, list | tuple):
        question.fields["networks"] = [_name_of(each, question) for each in network]
    else:
        question.fields["network"] = _name_of(network, question)
    question.fields["using"] = relation_texts(using)
    if target is not None:
        question.fields["target"] = relation_text(target, "T", MOST_COLUMNS_OUTSIDE_A_SEARCH)
    if "inputs" in question.fields:
        question.fields["inputs"] = ",".join(question.fields["inputs"])
    return ask(question, Marked) if "networks" in question.fields else ask(question, Evaluated)


def _name_of(network: object, question: Question) -> str:
    if isinstance(network, Found | Rewritten):
        network = network_text(network)
    elif not is_source(network):
        expected = "text, a file, or the whole answer of find or reduce"
        raise ArgumentError(f"network: expected {expected}, not {type(network)}")
    return question.source("network", network)


def classify(*relations: OneRelation | Relations, **flags: Unpack[_LanguageFlags]) -> Classified:
    """Place a language in Post's lattice, with Schaefer's verdict.

    >>> classify("ONE").complexity
    'NP-complete'
    """
    question = Question.of("gadget classify", flags, _LanguageFlags)
    is_one_list = len(relations) == 1 and is_list_of_relations(relations[0])
    question.fields["relations"] = relation_texts(relations[0] if is_one_list else relations)
    return ask(question, Classified)


def encode(
    relation: OneRelation | Source | Any = None,
    *,
    sbox: Source | Iterable[int] | None = None,
    **flags: Unpack[_EncodeFlags],
) -> Encoded:
    """Find the fewest clauses or terms for a function, without auxiliary variables.

    It is a relation, minterms, a PLA file, a dict with a relation for each output, or a data frame
    with a truth table. A predicate returns "x" for a row that does not matter.

    >>> encode(lambda a, b: "x" if a and b else a or b, dnf=True).terms
    [[1], [2]]
    >>> len(encode(sbox=[7, 6, 0, 4, 2, 5, 1, 3]).clauses)
    15
    """
    question = Question.of("gadget encode", flags, _EncodeFlags)
    if relation is None and sbox is None:
        raise ArgumentError("give a function, or sbox=")
    if relation is not None:
        add_function(question, relation)
    if sbox is not None:
        add_sbox(question, sbox)
    return ask(question, Encoded)


def reduce(cnf: Source | Clauses, using: Relations, **flags: Unpack[_LanguageFlags]) -> Rewritten:
    """Rewrite a CNF as an equisatisfiable network of an NP-complete language.

    `cnf` is a DIMACS file, a list of clauses, or an object with `clauses`, such as PySAT's `CNF`.

    >>> reduce([[1, -2], [2, 3]], using="ONE").status
    'reduced'
    """
    question = Question.of("gadget reduce", flags, _LanguageFlags)
    question.fields["file"] = question.source("formula", cnf if is_source(cnf) else dimacs(cnf))
    question.fields["using"] = relation_texts(using)
    return ask(question, Rewritten)
