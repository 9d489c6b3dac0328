import json
from pathlib import Path

import pytest

import hardnut
from hardnut.game import Sum, solve


def kayles(pins):
    for down in (1, 2):
        for left in range(pins - down + 1):
            yield Sum(left, pins - down - left)


@pytest.mark.parametrize("misere", [False, True])
def test_a_function_agrees_with_the_built_in_game(misere):
    for pins in range(10):
        own = solve(moves=kayles, position=Sum(pins, 3), misere=misere)
        built_in = solve("kayles", pins, 3, misere=misere)
        assert (own.outcome, own.grundy) == (built_in.outcome, built_in.grundy)
        for move in own.winning_moves:
            assert solve(moves=kayles, position=move.to, misere=misere).outcome == "loss"


def test_a_long_game_needs_no_recursion():
    assert solve(moves=lambda n: [n - 1] * (n > 0), position=100_001).grundy == 1


def test_a_cycle_is_a_draw():
    answer = solve(moves={"a": "b", "b": "a"}.get, position="a")
    assert (answer.outcome, answer.grundy) == ("draw", None)


def test_a_move_is_the_arguments_of_the_next_position():
    [move, *_] = solve("nim", 2**63 - 1, 2**63 - 2, misere=True).winning_moves
    assert solve(*move.to).outcome == solve(move.to).outcome == "loss"


def test_a_rule_file_may_be_given_as_text():
    rules = {"my.rules": "p(n) -> p(n - k) for k in {1, 2}"}
    assert solve("my.rules", "p(4)", texts=rules).grundy == 1


def test_a_batch_has_an_answer_for_each_item():
    rules = {"my.rules": "p(n) -> p(n - k) for k in {1, 2}"}
    positions = (f"p:{10**18 + more}" for more in range(3))
    answers = solve("my.rules", batch=positions, texts=rules, moves=1).answers
    assert [each.grundy for each in answers] == [1, 2, 0]
    assert answers[1].winning_moves[0].rules[0].variables == {"k": 2}
    for wrong in ([[1], []], ["1\n2"], 5):
        with pytest.raises(hardnut.InputError, match="batch: "):
            solve("nim", batch=wrong)


def test_a_code_cannot_be_a_float():
    with pytest.raises(hardnut.InputError, match="as a string"):
        hardnut.game.period(0.16)


@pytest.mark.parametrize("certificate", [None, True, "proof", Path("proof")])
def test_a_certificate_is_there_however_it_was_asked_for(certificate):
    text = solve("chomp", "3x4", certificate=certificate).certificate
    assert hardnut.check(text).valid
    assert Path("proof").exists() == (certificate not in (None, True))
    forged = json.loads(text)
    forged["claim"]["outcome"] = "loss"
    assert not hardnut.check(forged)


def test_format_and_output_are_the_commands():
    assert str(hardnut.game.values("kayles", to=1, format="csv")).endswith("0,0\n1,1")
    assert hardnut.game.values("kayles", to=1, format="csv", output="out").values == [0, 1]
    assert Path("out").read_text().endswith("0,0\n1,1\n")
