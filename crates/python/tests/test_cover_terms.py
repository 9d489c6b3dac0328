"""Budgets, rules and sites from Python, and answers as frames."""

import json
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

import hardnut

STAFF = {
    "name": ["Ana", "Novak, Bo", "Cy", "Di"],
    "cost": [10, 11.5, 12, 30],
    "Wing": ["East", "East", "West", "West"],
    "skills": ["Math", "Law", "Art", "Math;Art"],
}


@pytest.fixture(params=[pd.DataFrame, pl.DataFrame])
def staff(request):
    return request.param(STAFF | {"cost": list(map(float, STAFF["cost"]))})


@pytest.mark.parametrize(
    "rule",
    [
        {"apart": ["Ana", "Cy"]},
        {"apart": "Ana,Cy"},
        {"apart": ["Ana,Cy", "Ana,Di"]},
        {"apart": [("Ana", "Novak, Bo")]},
        {"together": [{"Di", "Novak, Bo"}]},
        {"at_most": "1:Wing"},
        {"at_most": {"Wing=East": 1}},
    ],
)
def test_each_spelling_of_a_rule_is_heard_and_the_proof_comes_later(staff, rule):
    team = hardnut.cover(staff, **rule)
    assert (team.chosen, team.cost) == (["Novak, Bo", "Di"], Decimal("41.5"))
    assert team.rules[0].binds and team.rules[0].without.cost == Decimal("33.5")
    assert json.loads(team.certificate)["version"] == 2
    assert hardnut.check(team.certificate).valid


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"apart": ["Ana", "Novak, Bo"]}, "pass a list of lists"),
        ({"apart": ["Anna", "Cy"]}, 'did you mean "Ana"'),
        ({"at_least": {"Wings": 1}}, 'did you mean "Wing"'),
        ({"where": {"Wing": []}}, "no value"),
        ({"at_most": "Wing"}, "at_most= takes"),
        ({"budget": float("nan")}, "finite"),
    ],
)
def test_a_doubtful_rule_is_an_error(staff, flags, message):
    with pytest.raises(hardnut.InputError, match=message):
        hardnut.cover(staff, **flags)


@pytest.mark.parametrize("budget", [21.5, Decimal("21.500"), 21.875, "21.5"])
def test_a_budget_is_exact(staff, budget):
    team = hardnut.cover(staff, budget=budget)
    assert (team.covered_weight, team.total_weight, team.unmet) == (2, 3, ["Art"])
    assert hardnut.check(team.certificate).valid


def test_counts_and_assignments_are_proved_as_they_were_answered():
    team = hardnut.cover({"day": {"a", "b"}}, needs={"a": 5, "b": 2}, reuse=True, max_skills=1)
    assert [(it.count, it.assigned, it.assigned_counts) for it in team.members] == [
        (7, ["a", "b"], [5, 2])
    ]
    assert json.loads(team.certificate)["claim"]["members"][0]["count"] == 7


def test_a_clash_among_sets_names_their_indices():
    answer = hardnut.cover([{1}, {2}], apart=[0, 1])
    assert [it.names for it in answer.clash] == [None, None, [0, 1]]
    assert hardnut.check(answer.certificate).valid


def test_sites_and_points_are_frames():
    sites = pd.DataFrame({"name": ["West", "East"], "x": [0.0, 10.0], "y": [0.0, 0.0]})
    points = pl.DataFrame({"name": ["p", "q"], "x": [0.3, 9.0], "y": [0.4, 0.0], "weight": [5, 1]})
    assert hardnut.cover(sites, points=points, within=0.5, max_members=2).chosen == ["West"]
    both = hardnut.cover(sites, points=points, within=1)
    assert both.chosen == ["West", "East"]
    assert both.map.count("<polygon") == 2


def test_answers_become_frames_with_the_users_own_columns(staff):
    team = hardnut.cover(staff, where={"Wing": ["East", "West"]}, curve=True, what_if=True)
    for frame in (team.to_pandas(), team.to_polars()):
        assert list(frame.columns) == ["name", "cost", "hired", "needed_for", "count", "Wing"]
        assert list(frame["Wing"]) == ["East", "East", "West"]
        assert frame["cost"].sum() == team.cost == Decimal("33.5")
    assert list(team.to_polars("curve")["covered_weight"]) == [0, 1, 2, 3]
    assert list(team.to_pandas("what_if")["one_more_status"]) == [
        "optimal",
        "infeasible",
        "optimal",
    ]
    assert len(team.to_polars("rules")) == 0
    assert team.plot.startswith("<svg")
    with pytest.raises(hardnut.InputError, match="curve=True"):
        hardnut.cover(staff).to_pandas("curve")
