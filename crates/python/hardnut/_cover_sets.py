"""A list of sets as the problem of `cover`. Each set is a candidate, named by its index."""

import numbers
from collections.abc import Mapping, Sequence, Set
from typing import Any

from ._errors import InputError
from ._flags import items, shown, word


def by_index(sets: Sequence[Any]) -> dict[int, list[Any]]:
    """The same problem as a mapping. What could as well be a table or a matrix is refused."""
    problem = {index: _elements(each, index) for index, each in enumerate(sets)}
    _refuse_lookalikes(problem)
    rows = problem.values()
    is_rectangle = len(set(map(len, rows))) == 1 and not any(isinstance(it, Set) for it in sets)
    if is_rectangle and {element for row in rows for element in row} in ({0}, {1}, {0, 1}):
        raise InputError(
            "problem: these rows of 0 and 1 could be sets or a matrix; pass sets, or a NumPy array"
        )
    return problem


def costs_by_index(costs: Sequence[Any], count: int) -> dict[int, Any]:
    if len(costs) != count:
        raise InputError(f"costs: there are {count} sets, but {len(costs)} costs")
    return dict(enumerate(costs))


def names_to_indices(answer: dict[str, Any]) -> None:
    """Amends the JSON of an answer, wherever it names a candidate."""
    for team in [answer, *answer["alternatives"]]:
        team["chosen"] = list(map(int, team["chosen"]))
    for candidate in [*answer["members"], *answer["left_out"]]:
        candidate["name"] = int(candidate["name"])
    for candidate in answer["left_out"]:
        candidate["covered_by"] = list(map(int, candidate["covered_by"]))
    for condition in [*answer.get("clash", []), *answer.get("rules", [])]:
        if "names" in condition:
            condition["names"] = list(map(int, condition["names"]))
    if training := answer.get("what_if", {}).get("training"):
        training["name"] = int(training["name"])


def _elements(collection: object, index: int) -> list[Any]:
    elements = None if isinstance(collection, Mapping) else items(collection)
    if elements is None:
        raise InputError(f"problem[{index}]: expected a set, but found {shown(collection)}")
    if isinstance(collection, Set):
        return elements
    are_numbers = all(isinstance(element, numbers.Integral) for element in elements)
    if not are_numbers or len(set(elements)) < len(elements):
        raise InputError(
            f"problem[{index}]: {shown(collection)} could be a row of a table or a matrix; "
            "pass sets, or else a data frame or a NumPy array"
        )
    return elements


def _refuse_lookalikes(problem: Mapping[int, list[Any]]) -> None:
    """The engine knows an element by its text, which 1 and "1" share."""
    by_text: dict[str, Any] = {}
    for index, elements in problem.items():
        for element in elements:
            try:
                earlier = by_text.setdefault(word(element), element)
            except InputError as error:
                raise InputError(f"problem[{index}]: as an element, {error}") from None
            if earlier != element:
                raise InputError(f"problem[{index}]: {element!r} and {earlier!r} read alike")
