"""Predicates, clause lists and answers give what their texts give."""

import functools
import inspect
import itertools
import pickle
import random
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from pysat.formula import CNF, WCNF, Atom, CNFPlus

from hardnut import InputError, check, gadget

ONE = "one(x,y,z) = 001,010,100"


def one(x, y, z):
    return x + y + z == 1


def of_arity(arity, verdict):
    def wide(*bits):
        return verdict(bits)

    columns = [inspect.Parameter(f"x{n}", inspect.Parameter.POSITIONAL_ONLY) for n in range(arity)]
    wide.__signature__ = inspect.Signature(columns)
    return wide


@pytest.mark.parametrize("seed", range(20))
def test_a_predicate_holds_just_its_tuples(seed):
    chance = random.Random(seed)
    arity = 1 + seed % 4
    allowed = [bits for bits in itertools.product((0, 1), repeat=arity) if chance.random() < 0.5]
    (relation,) = gadget.classify(of_arity(arity, allowed.__contains__)).relations
    assert sorted(relation.tuples) == ["".join(map(str, bits)) for bits in allowed]
    assert gadget.classify(relation).relations == [relation]


def test_a_predicate_goes_wherever_a_relation_does():
    implies = "T(p,q) = p -> q"
    found = gadget.find(lambda p, q: p <= q, using=one)
    assert found == gadget.find(implies, using=ONE) and check(found.certificate)
    assert gadget.encode(one) == gadget.encode(ONE)
    assert gadget.reduce([[1]], using=[one]) == gadget.reduce([[1]], using=ONE)
    mark = functools.partial(gadget.eval, "one(p,q,r)", inputs="p,q")
    assert mark(using=one, target=lambda p, q: p <= q) == mark(using=ONE, target=implies)
    for relations in ([one, "CH"], [[one, "CH"]], [(one, "CH")], [{"one": one}, "CH"]):
        assert gadget.classify(*relations) == gadget.classify(ONE, "CH")


def test_a_dict_names_relations():
    named = {"A": lambda x, y: x < y, "B": [(0, 1), (1, 1)], "C": "ONE", "D": "p | q"}
    texts = ["A(x,y) = 01", "B = 01,11", "C = ONE", "D = p | q"]
    assert gadget.classify(named) == gadget.classify(texts)
    assert gadget.find({"N": "NEQ"}, using=named) == gadget.find("N = NEQ", using=texts)


def test_any_other_dict_is_its_keys():
    assert gadget.find("NEQ", dict.fromkeys(["ONE"])) == gadget.find("NEQ", "ONE")
    assert gadget.encode({"01": "up", "10": "down"}) == gadget.encode([(0, 1), (1, 0)])


def test_functions_of_one_name_stay_apart():
    def exactly(count):
        def holds(x, y, *, count=count):
            return np.int64(x + y) == count

        return holds

    relations = gadget.classify(exactly(0), exactly(2), functools.partial(one, z=1)).relations
    assert [(it.name, it.tuples) for it in relations] == [
        ("R1", ["00"]),
        ("R2", ["11"]),
        ("R3", ["00"]),
    ]


@pytest.mark.parametrize(
    ("relation", "cause"),
    [
        (lambda *bits: True, r"\*bits hides the number of columns"),
        (lambda: True, "this has 0"),
        (lambda x, k=1: True, "k has a default"),
        (lambda x, *, k: True, "k is keyword-only"),
        (lambda x: None, r"R\(0\) gave None"),
        (lambda x, y: ~x | y, r"R\(0, 0\) gave -1"),
        (lambda x, y: x + y, r"R\(1, 1\) gave 2"),
        (lambda x: "0", "gave '0'"),
        (max, "parameters are unknown"),
        ({(0, 1): True, (1, 1): False}, "truth table"),
        ({"A#": one}, "name is letters"),
        ({"A": Path("examples/gates.txt")}, "A: expected a predicate"),
    ],
)
def test_near_misses_of_a_relation(relation, cause):
    with pytest.raises(InputError, match=cause):
        gadget.encode(relation)


def test_a_target_is_one_relation():
    with pytest.raises(InputError, match="one relation is needed"):
        gadget.find({"A": one, "B": one}, using="ONE")


@pytest.mark.parametrize(
    ("ask", "most"),
    [(gadget.classify, 12), (lambda it: gadget.find(it, "ONE"), 12), (gadget.encode, 16)],
)
def test_too_many_parameters_are_refused_before_any_call(ask, most):
    calls = []
    with pytest.raises(InputError, match=f"from 1 to {most} here, and this has {most + 1}"):
        ask(of_arity(most + 1, calls.append))
    assert not calls
    # The limit is the engine's.
    with pytest.raises(InputError, match=str(most)):
        ask(f"FALSE{most + 1}")
    assert ask(of_arity(most, lambda _: False)).complete


def test_a_predicates_exception_comes_back_as_itself():
    with pytest.raises(ZeroDivisionError):
        gadget.encode(lambda x: 1 // x)


@pytest.mark.parametrize(
    ("target", "using", "flags"),
    [
        ("CH", "ONE", {}),
        ("IMPL", one, {}),
        ("IMPL", "ONE", {"construction": "weak"}),
        ("NEQ", {"OR3": one}, {}),
        ("OR3", "NAE3", {"constants": True}),
        ("IMPL", "OR2", {"negation": True}),
        ("EQ", {"EQ": "OR2"}, {"equality": True}),
        ("2in2", [[(1,)]], {}),
        ("FALSE2", lambda x: False, {}),
        ("TRUE2", "CH", {}),
    ],
)
def test_eval_takes_the_answer_of_find(target, using, flags):
    found = gadget.find(target, using, **flags)
    assert gadget.eval(found) == gadget.eval(str(found))
    assert gadget.eval(found).tuples == found.target.tuples
    drawn = pickle.loads(pickle.dumps(gadget.find(target, using, format="dot", **flags)))
    assert gadget.eval(drawn, target=found.target).matches


def test_eval_still_marks_an_answer_of_find():
    found = gadget.find("NEQ", "ONE")
    assert not gadget.eval(found, target="EQ")
    assert "not among the relations" in gadget.eval(found, using="CH").broken_rule
    with pytest.raises(InputError, match="the whole answer"):
        gadget.eval(found.constraints)
    with pytest.raises(InputError, match="no network: its status is 'impossible'"):
        gadget.eval(gadget.find("ONE", "CH"))


@pytest.mark.parametrize(
    "kind", [list, iter, np.array, lambda it: CNF(from_clauses=it), lambda it: [*map(tuple, it)]]
)
def test_reduce_takes_clauses(kind):
    answer = gadget.reduce(kind([[1, -2], [2, 3]]), "NAE3")
    assert answer == gadget.reduce(b"p cnf 3 2\n1 -2 0\n2 3 0\n", "NAE3") and not answer.notes


def test_reduce_takes_the_answer_of_encode():
    encoded = gadget.encode("2in4")
    assert gadget.reduce(encoded, "ONE") == gadget.reduce(str(encoded).encode(), "ONE")


def test_a_reduction_is_satisfiable_when_its_clauses_are():
    def is_satisfiable(cnf):
        return bool(gadget.eval(gadget.reduce(cnf, one)).tuples)

    assert is_satisfiable([]) and is_satisfiable([[1, 2], [-1]])
    assert not is_satisfiable([[1], []]) and not is_satisfiable([[1], [-1]])
    x, y = Atom("x"), Atom("y")
    assert not is_satisfiable((x & ~x) | (y & ~y))


def with_cardinality():
    cnf = CNFPlus()
    cnf.append([[1, 2], 1], is_atmost=True)
    return cnf


@pytest.mark.parametrize(
    ("cnf", "cause"),
    [
        ([1, -2], r"formula\[0\]: a clause is"),
        ([[1], [2, 0]], r"formula\[1\]: a literal .* found 0"),
        ([[True]], "found True"),
        ([[1.5]], "found 1.5"),
        ([[2**31]], "found 2147483648"),
        (["1 2 0"], "a clause is"),
        ([{1: True, 2: False}], "a clause is"),
        (pl.DataFrame({"a": [1, 2], "b": [3, 4]}), "expected clauses"),
        (WCNF(), "expected clauses"),
        (with_cardinality(), "cardinality"),
    ],
)
def test_near_misses_of_clauses(cnf, cause):
    with pytest.raises(InputError, match=cause):
        gadget.reduce(cnf, "ONE")
