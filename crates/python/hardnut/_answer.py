"""What all answers share, and the call that makes one."""

import json
import pathlib
from dataclasses import dataclass, field
from decimal import Decimal
from typing import ClassVar, TypeVar

from . import _html, _native
from ._question import Question
from ._records import Record, decode


@dataclass
class Extras:
    """What comes with an answer beside its JSON."""

    question: Question | None = None
    text: str = ""
    notes: list[str] = field(default_factory=list)
    kept: dict[str, bytes] = field(default_factory=dict)


class Answer(Record):
    """The fields of `--json`. `str(answer)` is what the command prints."""

    complete: bool
    """False if a limit cut the work short."""

    _HEADLINE: ClassVar[tuple[str, ...]] = ()

    @property
    def _extras(self) -> Extras:
        extras: Extras = vars(self).setdefault("extras", Extras())
        return extras

    @property
    def notes(self) -> list[str]:
        """What the command says on standard error, such as how a file was read."""
        return self._extras.notes

    def _written(self, flag: str) -> bytes | None:
        """The output of a flag such as `certificate`; asks again if it was not wanted at first."""
        question, kept, name = self._extras.question, self._extras.kept, f"<{flag}>"
        if question is not None and name not in kept and name not in question.kept:
            if flag in question.fields and self.complete:
                return pathlib.Path(question.fields[flag]).read_bytes()
            kept |= _reply(question.again_for(flag))["kept"]
        return kept.get(name)

    def _written_text(self, flag: str) -> str | None:
        content = self._written(flag)
        return None if content is None else content.decode()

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
        """The JSON text that `hardnut.check` verifies; None if nothing was proved.

        Unless `certificate=True` or a path was passed, the first use solves the problem again.
        """
        return self._written_text("certificate")


A = TypeVar("A", bound=Answer)


def ask(question: Question, kind: type[A]) -> A:
    reply = _reply(question)
    answer = decode(kind, json.loads(reply["json"], parse_float=Decimal) | question.known)
    notes = question.notes + reply["notes"]
    vars(answer)["extras"] = Extras(question, reply["text"], notes, reply["kept"])
    return answer


def _reply(question: Question) -> "_native.Reply":
    # The request goes on its own: the native module would turn its errors into a TypeError.
    return _native.ask(question, question.request)
