"""The manual's recipe for pytest, run for real: the kept tests must give the same coverage."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# As Black wraps it. Of a condition in brackets, the line with `if` never runs by itself.
SHOP = """\
RATES = {
    "home": 1,
    "abroad": 5,
}


def discount(customer_is_a_member_of_the_club, total_price_of_the_whole_order):
    if customer_is_a_member_of_the_club:
        if (
            total_price_of_the_whole_order > 100_000_000_000_000
            or total_price_of_the_whole_order < 0
        ):
            raise ValueError(
                "the total price of the whole order is not one that we can take"
            )
    return 0


def postage(country_to_which_the_parcel_goes, parcel_is_sent_by_express):
    if parcel_is_sent_by_express:
        return (
            RATES[country_to_which_the_parcel_goes]
            + RATES[country_to_which_the_parcel_goes] * 2
        )
    return RATES[country_to_which_the_parcel_goes]


def label(name_of_the_customer_on_the_parcel):
    if name_of_the_customer_on_the_parcel:
        (
            name_of_the_customer_on_the_parcel.strip()
            .removeprefix("Doctor ")
            .encode("ascii")
        )
    return name_of_the_customer_on_the_parcel
"""

# The tests that alone reach a wrapped statement are the slow ones, which a faulty reading drops.
TESTS = """\
import time

import pytest

import shop


def test_guest():
    assert shop.discount(False, 10) == 0


def test_member():
    time.sleep(0.05)
    assert shop.discount(True, 10) == 0


class TestPostage:
    @pytest.mark.parametrize("country", ["home", "abroad"])
    @pytest.mark.parametrize("express", [False, True])
    def test_is_charged(self, country, express):
        time.sleep(0.05 * express)
        assert shop.postage(country, express) > 0


@pytest.mark.parametrize("name", ["", "a|run", "A::b", " a"])
def test_label(name):
    time.sleep(0.05 * bool(name))
    assert shop.label(name) == name
"""


def run(*arguments):
    environment = {**os.environ, "COVERAGE_CORE": "ctrace"}
    line = [sys.executable, "-m", *arguments]
    done = subprocess.run(line, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def measure(*arguments):
    """The lines that pytest runs with `arguments`."""
    run("pytest", "--cov=shop", "--cov-context=test", *arguments)
    run("coverage", "json", "--show-contexts")
    return json.loads(Path("coverage.json").read_text())["files"]["shop.py"]["executed_lines"]


@pytest.mark.parametrize("settings", ["", "context = py3", "branch = true"])
def test_the_kept_tests_give_the_same_coverage(settings):
    Path("shop.py").write_text(SHOP)
    Path("test_shop.py").write_text(TESTS)
    Path(".coveragerc").write_text(f"[run]\n{settings}\n")
    whole = measure("test_shop.py", "--junitxml=junit.xml")

    flags = ["--costs", "junit.xml", "--format", "names", "-o", "keep.txt"]
    run("hardnut", "cover", "coverage.json", *flags)

    assert len(Path("keep.txt").read_text().splitlines()) == 4
    assert measure("@keep.txt") == whole
