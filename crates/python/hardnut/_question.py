"""A request with its inputs, in the shape that the native module reads."""

import json
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import IO, Any, Self, TypeAlias

from ._errors import ArgumentError, InputError
from ._flags import Path, fields, shown, text, word

Source: TypeAlias = Path | bytes | bytearray | memoryview | IO[bytes] | IO[str]
"""A path, the content itself as bytes, or an open file."""

ATTACHMENTS = ("certificate", "plot", "map", "save")
"""The flags whose output an answer can give as an attribute."""


@dataclass(frozen=True)
class Limits:
    time_limit: float | None
    memory: str | None
    threads: int | None

    @classmethod
    def of(cls, time_limit: Any, memory: Any, threads: Any) -> Self:
        """The native module checks their ranges."""
        try:
            if isinstance(time_limit, str | bytes):
                raise TypeError
            seconds = None if time_limit is None else float(time_limit)
        except (TypeError, ValueError, OverflowError):
            raise ArgumentError("time_limit must be a number of seconds, such as 0.5") from None
        try:
            count = None if threads is None else max(0, min(operator.index(threads), 1 << 16))
        except TypeError:
            raise ArgumentError("threads must be a whole number") from None
        return cls(seconds, None if memory is None else text(str(memory)), count)


@dataclass
class Question:
    command: str
    fields: dict[str, Any]
    limits: Limits
    format: str | None
    output: str | None
    inputs: dict[str, bytes | Iterable[bytes]] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)
    """What the inputs must still be, if the question was asked before."""
    kept: list[str] = field(default_factory=list)
    wants_csv: bool = False
    """Whether the answer is to come as CSV too."""
    notes: list[str] = field(default_factory=list)
    """What the package itself has to say about how it read the arguments."""
    known: dict[str, Any] = field(default_factory=dict)
    """Fields of the answer that the package knows better than the engine, such as `column`."""
    amend: Callable[[dict[str, Any]], None] | None = None
    """Puts the answer's JSON into the terms of the caller's input, in place. It must pickle."""

    @classmethod
    def of(cls, command: str, flags: Mapping[str, object], declared: type) -> Self:
        request = fields(flags, declared)
        limits = Limits.of(*(request.pop(it, None) for it in ("time_limit", "memory", "threads")))
        output = request.pop("output", None)
        form = request.pop("format", None)
        question = cls(command, request, limits, form, None if output is None else word(output))
        for flag in ATTACHMENTS:
            target = request.pop(flag, False)
            if target is True:
                question.keep(flag)
            elif target is not False:
                request[flag] = word(target)
        return question

    @property
    def request(self) -> str:
        return as_json(self.fields, "an argument", default=_number)

    def attach(self, label: str, content: bytes | Iterable[bytes]) -> str:
        """Gives `content` a name by which the request can read it, and messages can call it."""
        name = f"<{label}>"
        if name in self.inputs:
            name = f"<{label} {len(self.inputs) + 1}>"
        self.inputs[name] = content
        return name

    def source(self, label: str, source: Any) -> str:
        """The name of a `Source`."""
        if isinstance(source, str | os.PathLike):
            return word(source)
        content = source.read() if is_open_file(source) else source
        if isinstance(content, str):
            return self.attach(label, content.encode(errors="surrogatepass"))
        if is_bytes(content):
            return self.attach(label, bytes(content))
        raise InputError(f"{label}: expected a path, bytes or an open file, not {type(source)}")

    def keep(self, flag: str) -> None:
        """Has the output of `flag` come back with the answer."""
        self.fields[flag] = f"<{flag}>"
        self.kept.append(f"<{flag}>")

    def again_for(self, flag: str) -> Self:
        """The same question, writing nothing but the output of `flag`."""
        written = (*ATTACHMENTS, "checkpoint")
        quiet = {name: value for name, value in self.fields.items() if name not in written}
        inputs = dict(self.inputs)
        again = replace(self, fields=quiet, inputs=inputs, format=None, output=None, kept=[])
        again.keep(flag)
        return again


def is_source(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or is_bytes(source) or is_open_file(source)


def is_bytes(source: object) -> bool:
    """A view of wider items is an array of numbers."""
    is_view = isinstance(source, memoryview) and source.itemsize == 1
    return is_view or isinstance(source, bytes | bytearray)


def is_open_file(source: object) -> bool:
    return not isinstance(source, type) and callable(getattr(source, "read", None))


def as_json(value: object, what: str, default: Callable[[Any], Any] | None = None) -> str:
    try:
        return json.dumps(value, default=default)
    except InputError:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"{what} is not of a type that JSON has: {error}") from None


def _number(value: object) -> int:
    """NumPy's integers are no `int`."""
    if isinstance(value, numbers.Integral):
        return int(value)
    raise InputError(f"{shown(value)} is not of the type that its argument takes")
