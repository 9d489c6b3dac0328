import io
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import hardnut

NAMES = ["Ana", "Bo, jr.", "Cyril"]
COSTS = [4.0, 0.1 + 0.2, 1.234]
LIST = {"name": NAMES, "cost": COSTS, "skills": [["Math", "Art"], ["Math"], ["Art"]]}
MATRIX = {"name": NAMES, "cost": COSTS, "Math": [1.0, 1.0, None], "Art": [True, False, True]}


@pytest.mark.parametrize("columns", [LIST, MATRIX])
@pytest.mark.parametrize(
    "frame",
    [pd.DataFrame, pl.DataFrame, pa.table, lambda it: pd.DataFrame(it).set_index("name")],
)
def test_frames_of_every_library_give_exact_costs(frame, columns):
    answer = hardnut.cover(frame(columns))
    assert (answer.cost, answer.chosen) == (Decimal("1.534"), NAMES[1:])
    assert hardnut.check(answer.certificate).valid


@pytest.mark.parametrize("mapping", [dict, pd.Series])
def test_costs_and_needs_may_be_mappings(mapping):
    skills = dict(zip(NAMES, map(set, LIST["skills"]), strict=True))
    costs = mapping(dict(zip(NAMES, COSTS, strict=True)))
    answer = hardnut.cover(skills, costs=costs, needs=mapping({"Math": 2}), exclude="Cyril")
    assert (answer.cost, answer.chosen) == (Decimal("4.3"), NAMES[:2])


def test_the_problem_of_an_answer_reads_back():
    first = hardnut.cover(pd.DataFrame(LIST), need=2, with_problem=True)
    assert hardnut.cover(first.problem).cost == first.cost


def test_a_name_stays_text_in_a_notebook():
    answer = hardnut.cover(io.StringIO("name,skills\n<img src=x>,Math\n"))
    assert answer.chosen == ["<img src=x>"]
    assert "<img" not in answer._repr_html_()


@pytest.mark.parametrize("levels", [["Low", "High"], "Low,High"])
def test_levels_may_be_words(levels):
    table = b"name,cost,Math\nAna,1,Low\nBo,2,High\n"
    assert hardnut.cover(table, levels=levels, min_level="High").chosen == ["Bo"]


def test_costs_may_come_in_several_tables(tmp_path):
    skills = {"Ana": ["Math"], "Bo": ["Math"]}
    assert hardnut.cover(skills, costs=[{"Ana": 3}, b"name,cost\nBo,2\n"]).cost == 2
    (tmp_path / "a.costs").write_text("Ana,1\n")
    (tmp_path / "b.costs").write_text("Bo,2\n")
    assert hardnut.cover(skills, costs=tmp_path.glob("*.costs")).cost == 1
    with pytest.raises(hardnut.InputError, match="the list is empty"):
        hardnut.cover(skills, costs=tmp_path.glob("*.xml"))
