"""The answers of `hardnut gadget`. A tuple of a relation is a string of bits."""

from typing import Any, Literal

from .. import _html
from .._answer import Answer, Proved
from .._records import Record


class Relation(Record):
    name: str
    arity: int
    columns: list[str]
    tuples: list[str]


class Constraint(Record):
    """A relation applied to arguments: `x`, `!x`, `0` or `1`."""

    relation: str
    variables: list[str]

    def __repr__(self) -> str:
        return f"{self.relation}({','.join(self.variables)})"


class Polymorphism(Record):
    """An operation, with allowed `rows` of which it makes the forbidden `image`."""

    name: str
    arity: int
    table: str
    rows: list[str]
    image: str


class _Drawn(Proved):
    """An answer with a picture, which a notebook shows if it has been drawn."""

    @property
    def plot(self) -> str | None:
        """The answer as SVG."""
        return self._written("plot", "plot").decode()

    def _repr_html_(self) -> str:
        plot = self._at_hand("plot")
        return _html.picture(None if plot is None else plot.decode()) + super()._repr_html_()


class Found(_Drawn):
    """A gadget, or the reason why there is none."""

    status: Literal["found", "impossible", "unknown"]
    inputs: list[str]
    constraints: list[Constraint] | None
    minimal: bool
    lower_bound: int | None
    steps: list[dict[str, Any]]
    reason: Literal["polymorphism", "equality"] | None
    polymorphism: Polymorphism | None
    equal_inputs: list[str] | None
    possible_with: list[list[str]]
    """The least sets of further freedoms with which there would be a gadget."""
    target: Relation
    using: list[Relation]
    freedoms: list[str]

    _HEADLINE = ("status", "constraints", "minimal", "reason")
    _RESULT = ("status", "constraints", "reason", "polymorphism", "equal_inputs")


class Evaluated(Answer):
    """The relation that a network simulates. Given a target, it is true only if it matches."""

    inputs: list[str]
    tuples: list[str] | None
    name: str | None
    constraint_count: int
    target: Relation | None
    matches: bool | None
    wrongly_accepted: list[str]
    wrongly_rejected: list[str]
    loophole: list[list[Any]]
    """Values of the auxiliaries that let the first wrongly accepted tuple through."""
    broken_rule: str | None
    """Where it uses a relation or an argument that is not allowed. It is then not evaluated."""

    _HEADLINE = ("inputs", "tuples", "name", "matches")

    def __bool__(self) -> bool:
        return self.broken_rule is None and (self.target is None or bool(self.matches))


class MarkedAnswer(Record):
    """One of many networks."""

    network: str
    verdict: Literal["right", "wrong", "broken_rule", "unreadable", "evaluated", "unknown"]
    reason: str
    constraint_count: int | None
    wrongly_accepted: list[str]
    wrongly_rejected: list[str]


class Marked(Answer):
    """A verdict on each of many networks. It is true only if none is at fault or unknown."""

    answers: list[MarkedAnswer]
    target: Relation | None

    _HEADLINE = ("answers",)

    def __bool__(self) -> bool:
        return all(answer.verdict in ("right", "evaluated") for answer in self.answers)


class BrokenClass(Record):
    """A tractable class, and a relation outside it."""

    class_: str
    relation: str
    through: str | None
    operation: Polymorphism


class Classified(Answer):
    """Where a language lies."""

    complexity: Literal["P", "NP-complete"]
    classes: list[str]
    clone: str
    broken: list[BrokenClass]
    relations: list[Relation]
    freedoms: list[str]

    _HEADLINE = ("complexity", "classes", "clone")


class MissedLiteral(Record):
    """A forced value that unit propagation does not find."""

    assumed: list[int]
    forced: int


class EncodedOutput(Record):
    """One output, and the places of its clauses or terms."""

    name: str
    uses: list[int]


class Encoded(_Drawn):
    """Clauses or terms as in DIMACS: `-2` says that the second column is 0.

    Its `plot` is the Karnaugh map, for up to four inputs.
    """

    form: Literal["cnf", "dnf"]
    clauses: list[list[int]]
    terms: list[list[int]]
    outputs: list[EncodedOutput]
    minimal: bool
    lower_bound: int
    fewest_literals: bool
    propagation_complete: bool | None
    missed: MissedLiteral | None
    prime_clauses: int
    prime_terms: int
    name: str
    variables: list[str]

    _HEADLINE = ("clauses", "minimal", "propagation_complete")
    _RESULT = ("clauses", "terms", "outputs")

    def _shown_fields(self) -> list[str]:
        fields = super()._shown_fields()
        return fields if self.form == "cnf" else ["terms", "minimal", *fields[3:]]


class VariableName(Record):
    variable: int
    name: str


class Rewritten(Answer):
    """A network that is satisfiable exactly when the formula is."""

    status: Literal["reduced", "impossible"]
    constraints: list[Constraint] | None
    map: list[VariableName]
    reference: str | None
    """If there is one, a variable of the formula is true when it differs from this one."""
    classes: list[str]
    possible_with: list[list[str]]
    """The least sets of further freedoms with which there would be a network."""
    using: list[Relation]
    freedoms: list[str]

    _HEADLINE = ("status", "constraints", "reference")
