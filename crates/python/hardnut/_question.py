"""A request with its inputs, in the shape that the native module reads."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import IO, Any, Self, TypeAlias

from ._errors import InputError
from ._flags import Path, fields, word

Source: TypeAlias = Path | bytes | IO[bytes] | IO[str]
"""A path, the content itself as bytes, or an open file."""


@dataclass(frozen=True)
class Limits:
    time_limit: float | None
    memory: str | None
    threads: int | None


@dataclass
class Question:
    command: str
    fields: dict[str, Any]
    limits: Limits
    format: str | None
    output: str | None
    inputs: dict[str, bytes | Iterable[bytes]] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, command: str, flags: Mapping[str, object], declared: type) -> Self:
        request = fields(flags, declared)
        memory, output = request.pop("memory", None), request.pop("output", None)
        limits = Limits(
            request.pop("time_limit", None),
            None if memory is None else str(memory),
            request.pop("threads", None),
        )
        form = request.pop("format", None)
        question = cls(command, request, limits, form, None if output is None else word(output))
        for flag in ("certificate", "plot", "save"):
            target = request.pop(flag, False)
            if target is True:
                question.keep(flag)
            elif target is not False:
                request[flag] = word(target)
        return question

    @property
    def request(self) -> str:
        return json.dumps(self.fields, default=_number)

    def attach(self, label: str, content: bytes | Iterable[bytes]) -> str:
        """Gives `content` a name by which the request can read it, and messages can call it."""
        name = f"<{label}>"
        if name in self.inputs:
            name = f"<{label} {len(self.inputs) + 1}>"
        self.inputs[name] = content
        return name

    def source(self, label: str, source: object) -> str:
        """The name of a `Source`."""
        if isinstance(source, str | os.PathLike):
            return word(source)
        if isinstance(source, bytes):
            return self.attach(label, source)
        if hasattr(source, "read"):
            content = source.read()
            return self.attach(label, content.encode() if isinstance(content, str) else content)
        raise InputError(f"{label}: expected a path, bytes or an open file, not {type(source)}")

    def keep(self, flag: str) -> None:
        """Has the output of `flag` come back with the answer."""
        self.fields[flag] = f"<{flag}>"
        self.kept.append(f"<{flag}>")

    def again_for(self, flag: str) -> Self:
        """The same question, writing nothing but the output of `flag`."""
        written = ("certificate", "plot", "save", "checkpoint")
        quiet = {name: value for name, value in self.fields.items() if name not in written}
        again = replace(self, fields=quiet, format=None, output=None, kept=[])
        again.keep(flag)
        return again


def _number(value: object) -> int:
    """NumPy's integers are no `int`."""
    if isinstance(value, numbers.Integral):
        return int(value)
    raise InputError(f"{value!r} is not of the type that its argument takes")
