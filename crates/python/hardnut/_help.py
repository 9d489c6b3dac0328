"""Each function's keywords, spelled out for `help` and `inspect.signature`.

A function declares them as `**flags: Unpack[SomeFlags]`, which is what type checkers and editors
read. Their meanings are the command's own help, so a flag is described once, in its request.
"""

import functools
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from inspect import Parameter
from types import ModuleType
from typing import Any, get_args

from . import _native

# `help` indents by up to 8, which makes 100 columns.
_WIDTH = 92

# The keywords that no request has.
_SHARED = {
    "time_limit": "Stop after this many seconds, with the best that is known and `complete=False`",
    "memory": 'Cap working memory: bytes, or as in "64M" or "2G" [default: half of the machine\'s]',
    "threads": "Use at most this many threads [default: all cores]",
    "output": "Write the output to this file, whole or not at all",
    "texts": "The content of files that the arguments name, in place of the disk",
}

# Where the command's words would be false or would fall short, by function and keyword.
_OWN = {
    ("hardnut._cover.cover", "costs"): (
        "A mapping from names to costs, a table `name,cost` or a JUnit report, or a list of these. "
        "For a list of sets, also a list of numbers in the same order"
    ),
    ("hardnut._cover.cover", "needs"): (
        "A mapping from skills to needs, or a table `skill,need` or `skill,need,level`. "
        "It overrides need= and min_level="
    ),
    ("hardnut._gaps.gaps", "fail"): "Sets only the command's exit code; here, look at the counts",
    ("hardnut.dask.gaps", "fail"): "As for `hardnut.gaps`",
    ("hardnut.dask.survey", "threads"): "Use at most this many threads in a task [default: 1]",
    ("hardnut.gadget.eval", "target"): (
        "List the tuples on which it differs from this relation; the answer is false if any do"
    ),
    ("hardnut.game.solve", "batch"): (
        "Solve each of these positions, after any arguments: a source with one on each line, or an "
        "iterable of them. Moves are then listed only with moves="
    ),
    ("hardnut.game.solve", "position"): "Where a game that is given by a function starts",
    ("hardnut.contest.spring_cleaning", "stats"): (
        "Report the numbers read and written and the temporary files, in the answer's `stats`"
    ),
}

# What the package takes beyond what the command does.
_ADDED = {
    "certificate": "Give a path, or True to keep it in the answer",
    "save": "Give a path, or True to keep it in the answer",
    "sbox": "It may also be a list, an array or bytes",
    "using": "A relation may be text, a path, tuples or a predicate, and a dict names relations",
    **dict.fromkeys(("expected", "allow", "holidays"), "It may also be a table or an iterable"),
}

# The command's turns of phrase, and the package's.
_PHRASES = {
    "may be repeated": "may be a list",
    "repeat it for more": "may be a list",
    "--json answer": "answer in JSON",
    "`hardnut check`": "`hardnut.check`",
    "`gadget find`": "`find`",
    "; on a terminal, 20": "",
    "as a FILE": "as a source",
}


def spell_out_module(module: ModuleType, group: str) -> None:
    """For a module whose public functions are the commands of a `group`, such as `game`."""
    for name in module.__all__:
        if inspect.isfunction(function := getattr(module, name)):
            spell_out(function, f"{group} {name.replace('_', '-')}")


def spell_out(function: Callable[..., object], command: str) -> None:
    """Lists the keywords of `function`, which asks `command`, in its signature and docstring.

    The function is changed in place and not wrapped, so it is called and pickled as any other.
    """
    signature = inspect.signature(function)
    parameters = list(_unpacked(signature))
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    if function.__doc__ is None:  # Under `python -OO`.
        return
    command_help = _native.help(command)
    formats = ", ".join(f'"{name}"' for name in command_help["formats"])
    meanings = _SHARED | {
        name: _reworded(it, name) for name, it in command_help["meanings"].items()
    }
    meanings["format"] = f"The form of `str(answer)` and of output=: {formats} [default: the first]"
    lines = [inspect.cleandoc(function.__doc__), "", "Keywords:"]
    # Those that every function takes come last.
    for parameter in sorted(parameters, key=lambda it: it.name in (*_SHARED, "format")):
        name = parameter.name
        meaning = _OWN.get((f"{function.__module__}.{function.__name__}", name), meanings.get(name))
        if meaning is None:
            continue
        if name in _ADDED:
            meaning += f". {_ADDED[name]}"
        default = "" if parameter.default is Parameter.empty else f" = {parameter.default!r}"
        lines.append(f"    {name}: {_type_in_short(parameter.annotation)}{default}")
        lines.append(_paragraph(meaning))
    function.__doc__ = "\n".join(lines)


def _unpacked(signature: inspect.Signature) -> Iterator[Parameter]:
    """Its parameters, with one for each keyword in place of `**flags`."""
    for parameter in signature.parameters.values():
        if parameter.kind is not Parameter.VAR_KEYWORD:
            yield parameter
            continue
        (declared,) = get_args(parameter.annotation)
        for name, kind in declared.__annotations__.items():
            # Passing either is the same as leaving the keyword out.
            default = False if kind is bool else None
            yield Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _reworded(meaning: str, keyword: str) -> str:
    for theirs, ours in _PHRASES.items():
        meaning = meaning.replace(theirs, ours)
    # The command's help has shown these as the flag's value, as in `--wrap <N>`.
    meaning = re.sub(r"\b[NK]\b", f"`{keyword}`", meaning)
    meaning = meaning.replace("--from", "--from_")
    return re.sub(r"--([a-z][a-z_-]*)", lambda flag: flag[1].replace("-", "_") + "=", meaning)


# These two run on import, and most types and many meanings recur.
@functools.cache
def _type_in_short(kind: Any) -> str:
    """Without the names of modules, and cut to a line. The signature has it whole."""
    short = re.sub(r"(\w+\.)+", "", inspect.formatannotation(kind))
    return short if len(short) <= _WIDTH else textwrap.shorten(short, _WIDTH, placeholder=" …")


@functools.cache
def _paragraph(meaning: str) -> str:
    indent = " " * 8
    if len(indent + meaning) <= _WIDTH:
        return indent + meaning
    return textwrap.fill(
        meaning, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
