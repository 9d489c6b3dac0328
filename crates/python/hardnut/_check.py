"""`hardnut check`."""

from collections.abc import Mapping
from typing import Any, Unpack

from ._answer import Answer, ask
from ._errors import InputError
from ._flags import Flags
from ._question import Question, Source, as_json


class Checked(Answer):
    """Whether a certificate holds. It is true in a condition exactly when `valid` is."""

    valid: bool
    statement: str | None
    """What has been proved, in words."""
    reason: str | None
    """Why it has not."""

    def __bool__(self) -> bool:
        return self.valid


def check(certificate: Source | Mapping[str, Any] | None, **flags: Unpack[Flags]) -> Checked:
    """Verify a certificate, with no solver code.

    It may be an answer's `certificate`, a path, an open file or parsed JSON. A forged proof gives
    `valid=False`; what is no certificate at all raises `InputError`.
    """
    if certificate is None:
        raise InputError("there is no certificate: that answer has proved nothing")
    if isinstance(certificate, Mapping):
        certificate = as_json(dict(certificate), "the certificate")
    if isinstance(certificate, str) and certificate.lstrip().startswith("{"):
        certificate = certificate.encode(errors="surrogatepass")
    question = Question.of("check", flags, Flags)
    question.fields["file"] = question.source("certificate", certificate)
    return ask(question, Checked)
