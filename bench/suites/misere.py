"""Misère quotients, against a plain loop as a yardstick of the machine."""

import json
from functools import partial

from harness import Command, Setup, header, in_turns, measure, require, row, seconds

# The arguments, and the order.
QUOTIENTS = [
    ("0.644", 172),
    ("0.07 --to 33", 638),
    ("kayles", 40),
    ("0.4107 --to 36", 328),
    ("0.57 --to 47", 190),
]
PARTIAL = 3


def quotients(setup: Setup) -> None:
    header("Quotient", "Order", "hardnut", "`check`", "Over the plain loop")
    plain = partial(measure, [setup.compiled("plain_grundy.c"), "0.007", 100_000])
    file = setup.work / "quotient.proof"
    for arguments, order in QUOTIENTS:
        command: Command = [setup.hardnut, "game", "quotient", *arguments.split(), "--threads", "1"]
        find = partial(measure, [*command, "--json"], codes=(0, PARTIAL))
        ours, yardstick = in_turns(5, find, plain)
        require(json.loads(ours.stdout)["order"] == order, f"the order of {arguments}")
        measure([*command, "--certificate", file], codes=(0, PARTIAL))
        check = measure([setup.hardnut, "check", file], repeats=3)
        share = ours.cpu / yardstick.cpu
        row(f"`{arguments}`", order, seconds(ours.cpu), seconds(check.cpu), f"{share:.2f}×")


SUITES = {"misere": quotients}
