"""A certificate, plot or summary is of the answer that it came with."""

import json
import os
import pickle
import random
import threading
from decimal import Decimal
from pathlib import Path

import numpy
import pytest

import hardnut

STAFF = "name,cost,skills\nAna,69000.5,Math;Art\nBo,40000,Math\nCy,33000,Art\n"
MANY_IDS = "".join(f"{number}\n" for number in range(1, 400_000, 2))


def claim(certificate):
    assert hardnut.check(certificate)
    return json.loads(certificate, parse_float=Decimal)["claim"]


def hard_problem():
    chance = random.Random(1)
    return {f"P{n}": [f"S{it}" for it in chance.sample(range(300), 12)] for n in range(600)}


@pytest.mark.parametrize(
    "change", [lambda path: path.write_text(STAFF.replace("69", "99")), os.remove]
)
def test_a_small_file_is_certified_as_it_was_read(change):
    Path("staff.csv").write_text(STAFF)
    answer = pickle.loads(pickle.dumps(hardnut.cover("staff.csv")))
    change(Path("staff.csv"))
    assert claim(answer.certificate)["cost"] == answer.cost == Decimal("69000.5")


def test_a_rule_file_is_drawn_as_it_was_read():
    Path("g.rules").write_text("heap(n) -> heap(n - 1) if n >= 1\n")
    answer, drawn_at_once = hardnut.game.values("g.rules"), hardnut.game.values("g.rules").plot
    Path("g.rules").write_text("heap(n) -> heap(n - 2) if n >= 2\n")
    assert answer.plot == drawn_at_once != hardnut.game.values("g.rules").plot


def test_a_large_file_is_read_again_only_if_it_is_unchanged():
    Path("ids.txt").write_text(MANY_IDS)
    first, second = hardnut.gaps("ids.txt", max_ranges=1), hardnut.gaps("ids.txt", max_ranges=1)
    assert hardnut.gaps(first.summary, max_ranges=1).series == first.series
    Path("ids.txt").write_text(MANY_IDS.replace("\n1001\n", "\n1002\n"))
    with pytest.raises(hardnut.InputError, match=r"ids\.txt.*has changed"):
        _ = second.summary


def test_an_array_is_read_again_only_if_it_is_unchanged():
    ids = numpy.arange(1, 1000, 3)
    answer = hardnut.gaps(ids, max_ranges=1)
    ids[100] += 1
    with pytest.raises(hardnut.InputError, match="has changed"):
        _ = answer.summary


def test_a_pipe_is_not_read_twice():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[STAFF]).start()
    answer = hardnut.cover("pipe")
    with pytest.raises(hardnut.InputError, match="only once"):
        _ = answer.certificate


def test_a_certificate_on_disk_may_be_replaced_by_a_later_one():
    first = hardnut.game.solve("nim", 1, 1, certificate="proof")
    second = hardnut.game.solve("nim", 1, 2, certificate="proof")
    assert [claim(it.certificate)["outcome"] for it in (first, second)] == ["loss", "win"]


def test_a_team_that_a_limit_left_is_the_one_that_is_certified():
    answer = hardnut.cover(hard_problem(), time_limit=1)
    claimed = claim(answer.certificate)
    assert (answer.status, claimed["chosen"]) == ("feasible", answer.chosen)
    assert claimed["lower_bound"] >= answer.lower_bound


def test_an_earlier_answer_can_be_proved_by_name():
    hardnut.cover(STAFF.encode(), format="json", output="answer.json")
    assert hardnut.cover(STAFF.encode(), prove=Path("answer.json")).chosen == ["Ana"]
    with pytest.raises(hardnut.InputError, match="does not hold"):
        hardnut.cover(STAFF.replace("40000", "4").encode(), prove="answer.json")


def test_a_lack_of_a_team_is_certified():
    answer = hardnut.cover(STAFF.encode(), need=3)
    assert claim(answer.certificate)["status"] == answer.status == "infeasible"


def test_the_values_that_a_limit_left_are_the_ones_that_are_drawn():
    answer = hardnut.game.values("0.007", to=10**9, time_limit=0.05)
    assert not answer.complete
    assert answer.plot == hardnut.game.values("0.007", to=len(answer.values) - 1).plot


def test_a_summary_that_is_lacking_names_the_limit():
    with pytest.raises(hardnut.LimitError, match="time limit"):
        _ = hardnut.gaps(MANY_IDS.encode(), time_limit=0).summary


def test_a_game_given_by_a_function_says_why_it_has_no_certificate():
    with pytest.warns(UserWarning, match="rule file"):
        assert hardnut.game.solve(moves=range, position=3).certificate is None


def test_a_network_that_misses_its_target_is_false():
    def evaluated(**target):
        return hardnut.gadget.eval("ONE(x,y,p)", inputs=["x", "y"], **target)

    assert evaluated() and evaluated(target="R=00,01,10")
    assert not evaluated(target="OR2")
