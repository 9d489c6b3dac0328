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


class Found(Proved):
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
    target: Relation
    using: list[Relation]
    freedoms: list[str]

    _HEADLINE = ("status", "constraints", "minimal", "reason")
    _RESULT = ("status", "constraints", "reason", "polymorphism", "equal_inputs")

    @property
    def plot(self) -> str | None:
        """The answer as SVG."""
        return self._written("plot", "plot").decode()

    def _repr_html_(self) -> str:
        plot = self._at_hand("plot")
        return _html.picture(None if plot is None else plot.decode()) + super()._repr_html_()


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

    _HEADLINE = ("inputs", "tuples", "name", "matches")

    def __bool__(self) -> bool:
        return self.target is None or bool(self.matches)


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


class Encoded(Answer):
    """Clauses as in DIMACS: `-2` says that the second column is 0."""

    clauses: list[list[int]]
    minimal: bool
    lower_bound: int
    propagation_complete: bool | None
    missed: MissedLiteral | None
    prime_clauses: int
    name: str
    variables: list[str]

    _HEADLINE = ("clauses", "minimal", "propagation_complete")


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
    using: list[Relation]
    freedoms: list[str]

    _HEADLINE = ("status", "constraints", "reference")
