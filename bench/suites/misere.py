"""Misère quotients, against a plain loop whose ratio to MisereSolver is known."""

import json
from functools import partial

from harness import Command, Setup, header, in_turns, measure, ratio, require, row, seconds

# The arguments, the order, and MisereSolver's CPU over that of the plain loop where it is known.
QUOTIENTS = [
    ("0.644", 172, 5.2),
    ("0.07 --to 33", 638, 10.4),
    ("kayles", 40, None),
    ("0.4107 --to 36", 328, None),
    ("0.57 --to 47", 190, None),
]
PARTIAL = 3


def quotients(setup: Setup) -> None:
    header(
        "Quotient",
        "Order",
        "hardnut",
        "`check`",
        "Over the plain loop",
        "MisereSolver over hardnut",
    )
    plain = partial(measure, [setup.compiled("plain_grundy.c"), "0.007", 100_000])
    file = setup.work / "quotient.proof"
    for arguments, order, peer_over_plain in QUOTIENTS:
        command: Command = [setup.hardnut, "game", "quotient", *arguments.split(), "--threads", "1"]
        find = partial(measure, [*command, "--json"], codes=(0, PARTIAL))
        ours, yardstick = in_turns(5, find, plain)
        require(json.loads(ours.stdout)["order"] == order, f"the order of {arguments}")
        measure([*command, "--certificate", file], codes=(0, PARTIAL))
        check = measure([setup.hardnut, "check", file], repeats=3)
        share = ours.cpu / yardstick.cpu
        gain = ratio(peer_over_plain / share) if peer_over_plain else ""
        row(f"`{arguments}`", order, seconds(ours.cpu), seconds(check.cpu), f"{share:.2f}×", gain)


SUITES = {"misere": quotients}
