"""The package has every flag and every field of the command, and nothing else."""

import doctest
import importlib
import inspect
import json
import operator
import pickle
import re
import shlex
from decimal import Decimal
from pathlib import Path

import pytest

import hardnut
from hardnut import contest, gadget, game

FILES = {
    "staff.csv": "name,cost,hired,skills\nAna,9.5,yes,Math\nBo,3,,Math;Art\nCy,4,,Art\n",
    "ids.txt": "A1\nA4\nA4\n",
    "f.cnf": "p cnf 2 1\n1 -2 0\n",
    "moves.txt": "a b\nc c\n",
    "heaps.txt": "1 2 3\n\n4\n",
    "my.rules": "f(xs) -> f(xs[k:]) for k in 1..len(xs)",
    "bar.txt": "1 2\n2 1\n",
    "spring.txt": "3 1\n1 3\n",
    "school.txt": "1 1 1\n10000 1\n20000 1\n",
}

CALLS = {
    "game solve nim 2 8 13": lambda: game.solve("nim", 2, 8, 13),
    "game solve --misere nim 1 + kayles 3": lambda: game.solve("nim 1 + kayles 3", misere=True),
    "game position chomp 2x2 --reply": lambda: game.position("chomp", "2x2", reply=True),
    "game values 0.137 --from 3 --to 9": lambda: game.values("0.137", from_=3, to=9),
    "game values nut-chocolate bar.txt": lambda: game.values("nut-chocolate", Path("bar.txt")),
    "game values graph moves.txt": lambda: game.values("graph", "moves.txt"),
    "game values wythoff --lost": lambda: game.values("wythoff", lost=True),
    "game values 0.07 --count": lambda: game.values("0.07", count=True),
    "game solve my.rules f([1,2])": lambda: game.solve("my.rules", "f([1, 2])"),
    "game solve nim --batch heaps.txt --moves 1": lambda: game.solve(
        "nim", batch="heaps.txt", moves=1
    ),
    "game guess bachet:2 --to 99 --at 5": lambda: game.guess("bachet:2", to=99, at=5),
    "game period 0.77": lambda: game.period("0.77"),
    "game quotient 0.77": lambda: game.quotient("0.77"),
    "game quotient 0.07 --max-order 20": lambda: game.quotient("0.07", max_order=20),
    "game values --misere 0.07 --to 9": lambda: game.values("0.07", misere=True, to=9),
    "game survey 0.1? --to 200": lambda: game.survey("0.1?", to=200),
    "game list": game.list,
    "cover staff.csv --alternatives 1 --with-problem": lambda: hardnut.cover(
        "staff.csv", alternatives=1, with_problem=True
    ),
    "cover staff.csv --need 3": lambda: hardnut.cover("staff.csv", need=3),
    "cover staff.csv --budget 13 --max-skills 1 --reuse --curve --what-if --order": lambda: (
        hardnut.cover(
            "staff.csv", budget=13, max_skills=1, reuse=True, curve=True, what_if=True, order=True
        )
    ),
    "cover staff.csv --need 2 --apart Bo,Cy": lambda: hardnut.cover(
        "staff.csv", need=2, apart=["Bo", "Cy"]
    ),
    "gaps ids.txt --to 6 --stats": lambda: hardnut.gaps("ids.txt", to=6, stats=True),
    "gaps ids.txt --rows": lambda: hardnut.gaps("ids.txt", rows=True),
    "gadget find CH --using ONE": lambda: gadget.find("CH", using=["ONE"]),
    "gadget find ONE --using CH": lambda: gadget.find("ONE", using="CH"),
    "gadget eval ONE(x,y,p) --inputs x,y --target OR2": lambda: gadget.eval(
        "ONE(x,y,p)", inputs=["x", "y"], target="OR2"
    ),
    "gadget classify ONE CH": lambda: gadget.classify(["ONE", "CH"]),
    "gadget encode 2in4": lambda: gadget.encode("2in4"),
    "gadget encode F(a,b)=m(1)+d(3) --dnf": lambda: gadget.encode("F(a,b)=m(1)+d(3)", dnf=True),
    "gadget encode --sbox 76042513 --of lat --entries 2": lambda: gadget.encode(
        sbox=[7, 6, 0, 4, 2, 5, 1, 3], of="lat", entries=2
    ),
    "gadget eval ONE(x,y,p) OR2(x,y) --target OR2(x,y)": lambda: gadget.eval(
        ["ONE(x,y,p)", "OR2(x,y)"], target="OR2(x,y)"
    ),
    "gadget reduce f.cnf --using NAE3": lambda: gadget.reduce("f.cnf", using="NAE3"),
    "contest nut-chocolate bar.txt": lambda: contest.nut_chocolate("bar.txt"),
    "contest spring-cleaning spring.txt": lambda: contest.spring_cleaning("spring.txt"),
    "contest headmaster school.txt": lambda: contest.headmaster("school.txt"),
    "contest headmaster school.txt --method base-3": lambda: contest.headmaster(
        "school.txt", method="base-3"
    ),
}

COMMANDS = ["check", "cover", "gaps"]
COMMANDS += [f"game {it}" for it in ("solve", "position", "values", "guess")]
COMMANDS += [f"game {it}" for it in ("period", "quotient", "survey", "list")]
COMMANDS += [f"gadget {it}" for it in ("find", "eval", "classify", "encode", "reduce")]
COMMANDS += [f"contest {it}" for it in ("nut-chocolate", "spring-cleaning", "headmaster")]


def comparable(value):
    if isinstance(value, dict):
        return {name: comparable(item) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value


@pytest.mark.parametrize("line", CALLS)
def test_an_answer_has_the_fields_of_the_json(line, command):
    for name, content in FILES.items():
        Path(name).write_text(content)
    answer = CALLS[line]()
    printed = json.loads(command(*shlex.split(line), "--json").stdout)
    assert comparable(answer.to_dict()) == comparable(printed)
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert repr(answer).startswith(type(answer).__name__ + "(")
    assert answer._repr_html_().startswith("<")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_a_keyword(name, command):
    flags = set(
        re.findall(r"^ {2,6}(?:-\w, )?--([a-z-]+)", command(*name.split(), "-h").stdout, re.M)
    )
    function = operator.attrgetter(name.replace(" ", ".").replace("-", "_"))(hardnut)
    keywords = {
        each.name.rstrip("_").replace("_", "-")
        for each in inspect.signature(function).parameters.values()
        if each.kind is each.KEYWORD_ONLY or each.name == "using"
    }
    assert keywords - {"texts", "position"} == flags - {"help", "json"}


@pytest.mark.parametrize("module", ["", "._cover", "._gaps", ".game", ".gadget"])
def test_the_docstrings_tell_the_truth(module):
    failed, tried = doctest.testmod(importlib.import_module(f"hardnut{module}"))
    assert tried > 0 and failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_tells_the_truth(page, project):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (project / page).read_text(), re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried > 0 and failed == 0
