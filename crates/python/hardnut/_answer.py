"""What all answers share, and the call that makes one."""

import json
import warnings
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import ClassVar, TypeVar

from . import _html, _native
from ._errors import InputError, LimitError
from ._question import ATTACHMENTS, Question
from ._records import Record, decode
from ._written import WrittenFile, stamp


@dataclass
class Extras:
    """What comes with an answer beside its JSON."""

    question: Question | None = None
    """With its inputs as they were read."""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    kept: dict[str, bytes] = field(default_factory=dict)
    files: dict[str, WrittenFile] = field(default_factory=dict)
    stop: str | None = None
    """The limit that cut the answer short, in words."""
    csv: str | None = None


class Answer(Record):
    """The fields of the command's JSON. `str(answer)` is what the command prints."""

    complete: bool
    """False if a limit cut the work short."""

    _HEADLINE: ClassVar[tuple[str, ...]] = ()
    _RESULT: ClassVar[tuple[str, ...]] = ()
    """The fields that a certificate, plot or summary speaks of."""

    @property
    def _extras(self) -> Extras:
        extras: Extras = vars(self).setdefault("extras", Extras())
        return extras

    @property
    def notes(self) -> list[str]:
        """What the command says on standard error, such as how a file was read."""
        return self._extras.notes

    def _at_hand(self, flag: str) -> bytes | None:
        """The output of a flag such as `certificate`, if it has been made."""
        file = self._extras.files.get(flag)
        return self._extras.kept.get(f"<{flag}>") if file is None else file.read()

    def _written(self, flag: str, noun: str) -> bytes:
        """The same, made now if need be: from the same input, and only with the same result."""
        content = self._at_hand(flag)
        if content is not None:
            return content
        if self._extras.question is None:
            raise InputError(f"there is no {noun}: this answer has lost its question")
        again = ask(self._repeated(self._extras.question.again_for(flag)), type(self))
        content = again._at_hand(flag)
        if content is None or not again.complete:
            raise again._lack(noun)
        if any(getattr(again, name) != getattr(self, name) for name in self._RESULT):
            advice = f"to have the {noun} of the first run, pass {flag}= to it"
            raise InputError(f"asking again gave another result; {advice}")
        self._extras.files.pop(flag, None)
        self._extras.kept[f"<{flag}>"] = content
        return content

    def _repeated(self, question: Question) -> Question:
        """`question`, so changed that it leads to this answer even if a limit made it."""
        return question

    def _lack(self, noun: str) -> Exception:
        if self._extras.stop is not None:
            return LimitError(f"there is no {noun}: {self._extras.stop}")
        return InputError(" ".join([f"there is no {noun}.", *self.notes]))

    def _shown_fields(self) -> list[str]:
        headline = list(self._HEADLINE) or super()._shown_fields()[1:]
        return headline if self.complete else [*headline, "complete"]

    def __str__(self) -> str:
        return self._extras.text.removesuffix("\n") or repr(self)

    def _repr_html_(self) -> str:
        return _html.preformatted(str(self))


class Proved(Answer):
    """An answer that can be checked without trusting the solver."""

    @property
    def certificate(self) -> str | None:
        """The JSON text that `hardnut.check` verifies, for this answer to the input as it was read.

        Unless `certificate=True` or a path was passed, the first use works out the proof. If that
        cannot be done, it raises. If there is nothing to prove, it is None, and a warning says why.
        """
        reason = self._why_unproved()
        if reason is not None and self._at_hand("certificate") is None:
            warnings.warn(f"there is no certificate: {reason}", stacklevel=2)
            return None
        return self._written("certificate", "certificate").decode()

    def _why_unproved(self) -> str | None:
        if "unknown" not in (getattr(self, name) for name in self._RESULT):
            return None
        return self._extras.stop or "the answer is unknown"


A = TypeVar("A", bound=Answer)


def ask(question: Question, kind: type[A]) -> A:
    wanted = {flag: question.fields[flag] for flag in ATTACHMENTS if flag in question.fields}
    paths = {flag: name for flag, name in wanted.items() if name not in question.kept}
    before = {flag: stamp(path) for flag, path in paths.items()}
    # The request goes on its own: the native module would turn its errors into a TypeError.
    reply = _native.ask(question, question.request)
    written = {flag: WrittenFile.at(path, before[flag]) for flag, path in paths.items()}
    fields = json.loads(reply["json"], parse_float=Decimal) | question.known
    if question.amend is not None:
        question.amend(fields)
    answer = decode(kind, fields)
    stop = reply["stop"]
    vars(answer)["extras"] = Extras(
        replace(question, inputs={**question.inputs, **reply["copies"]}, stamps=reply["stamps"]),
        reply["text"],
        [*question.notes, *reply["notes"], *([] if stop is None else [stop])],
        reply["kept"],
        {flag: file for flag, file in written.items() if file is not None},
        stop,
        reply["csv"],
    )
    return answer
