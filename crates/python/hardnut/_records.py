"""JSON as frozen dataclasses."""

import dataclasses
import functools
import reprlib
import types
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar, dataclass_transform, get_args, get_origin, get_type_hints

T = TypeVar("T")

_SHORT = reprlib.Repr()
_SHORT.maxlist, _SHORT.maxstring, _SHORT.maxother, _SHORT.maxlong = 8, 100, 200, 50


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """A JSON object. Its subclasses are frozen dataclasses; `from_` stands for `from`."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True, repr=False)(cls)

    def to_dict(self) -> dict[str, Any]:
        """The fields under their names in JSON, as plain dictionaries and lists."""
        return {
            name.removesuffix("_"): _plain(getattr(self, name))
            for name in _decoders(self.__class__)
        }

    def _shown_fields(self) -> list[str]:
        return list(_decoders(self.__class__))

    def __repr__(self) -> str:
        shown = (f"{name}={_SHORT.repr(getattr(self, name))}" for name in self._shown_fields())
        return f"{type(self).__name__}({', '.join(shown)})"


def decode(kind: type[T], json: Mapping[str, Any]) -> T:
    """A field that the JSON leaves out is None."""
    values = {}
    for name, convert in _decoders(kind).items():
        value = json.get(name.removesuffix("_"))
        values[name] = value if convert is None or value is None else convert(value)
    return kind(**values)


Decoder = Callable[[Any], Any] | None  # None leaves the value as it is
_DECODERS: dict[type, dict[str, Decoder]] = {}


def _decoders(kind: type) -> dict[str, Decoder]:
    if kind not in _DECODERS:
        hints = get_type_hints(kind)
        _DECODERS[kind] = {name: _decoder(hints[name]) for name in hints if name[0] != "_"}
    return _DECODERS[kind]


def _decoder(hint: Any) -> Decoder:
    if hint is float:
        return float  # Fractions are parsed as Decimal, so that costs stay exact.
    if get_origin(hint) is list:
        item = _decoder(get_args(hint)[0])
        return item and (lambda items: [item(each) for each in items])
    if get_origin(hint) is types.UnionType and Decimal not in get_args(hint):
        return _decoder(get_args(hint)[0])
    if isinstance(hint, type) and issubclass(hint, Record):
        return functools.partial(decode, hint)
    return None


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value
