"""The ways to give `encode` a function or an S-box."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest

import hardnut
from hardnut import gadget

PRESENT = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2]
TABLE = {"a": [0, 0, 1, 1], "b in": [False, True, False, True]}


@pytest.mark.parametrize(
    "sbox",
    [PRESENT, tuple(PRESENT), bytes(PRESENT), np.array(PRESENT), "C56B90AD3EF84712"],
)
def test_every_kind_of_sbox_gives_the_same_clauses(sbox):
    assert len(gadget.encode(sbox=sbox).clauses) == 36


@pytest.mark.parametrize("sbox", [[0, 256], [0.0, 1.0], [[0, 1], [1, 0]], {0, 1}, {0: 1, 1: 0}, 7])
def test_what_is_no_sbox_is_refused(sbox):
    with pytest.raises(hardnut.InputError, match="sbox"):
        gadget.encode(sbox=sbox)


@pytest.mark.parametrize(
    "function",
    [
        lambda a, b: "x" if a and b else a or b,
        pd.DataFrame({**TABLE, "f": [0, 1, 1, None]}),
        pd.DataFrame({**TABLE, "f": [0, 1, "1", "-"]}),
        pd.DataFrame({**TABLE, "f": pd.array([False, True, True, None])}).set_index(list(TABLE)),
        pl.DataFrame({**TABLE, "f": [0, 1, 1, None]}),
        ".i 2\n.o 1\n01 1\n10 1\n11 -",
        io.StringIO("F(a,b) = m(1,2) + d(3)"),
    ],
)
def test_every_kind_of_function_has_its_row_that_does_not_matter(function):
    assert gadget.encode(function, dnf=True).terms == [[1], [2]]


def test_several_outputs_come_from_a_dict_or_from_named_columns():
    frame = pd.DataFrame({"s": [0, 1, 1, 0], "c": [0, 0, 0, 1], **TABLE})
    for answer in [
        gadget.encode({"s": lambda a, b: a ^ b, "c": "a & b"}, dnf=True),
        gadget.encode(frame, outputs=["s", "c"], dnf=True),
    ]:
        assert answer.terms == [[-1, 2], [1, -2], [1, 2]]
        assert [(it.name, it.uses) for it in answer.outputs] == [("s", [0, 1]), ("c", [2])]
        assert repr(answer).startswith("Encoded(terms=")
        with pytest.raises(hardnut.InputError, match="not the clauses of one output"):
            gadget.reduce(answer, using="ONE")


def test_a_frame_with_a_bad_cell_or_without_a_row_is_refused():
    with pytest.raises(hardnut.InputError, match="f: a cell is 0, 1"):
        gadget.encode(pd.DataFrame({**TABLE, "f": [0, 1, 2, 1]}))
    with pytest.raises(hardnut.InputError, match="no row for 11"):
        gadget.encode(pd.DataFrame({**TABLE, "f": [0, 1, 1, 1]}).head(3))


def test_the_certificate_and_the_map_are_worked_out_on_first_use():
    assert "36 clauses" in hardnut.check(gadget.encode(sbox=PRESENT).certificate).statement
    assert "Karnaugh map" in gadget.encode("a ? b : c", dnf=True).plot


def test_a_table_of_answers_is_true_only_if_all_are_right():
    found = gadget.find("NEQ", using="ONE")
    assert gadget.eval([found, found], target="NEQ", using="ONE")
    assert not gadget.eval([found, "inputs x, y\nNEQ(x, y)"], target="NEQ", using="ONE")
    assert not gadget.eval("inputs x, y\nNEQ(x, y)", using="ONE")
