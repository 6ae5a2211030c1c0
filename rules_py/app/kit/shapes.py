"""JSON read and written by type annotations, for stored items and for a controller's memory."""

import json
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rules_py.core import InputError, Link, Text

T = TypeVar("T")
Reader = Callable[[Any], Any]
MISSHAPEN = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
"""What reading JSON of the wrong shape raises."""


def load(shape: type[T], data: object) -> T:
    """Return JSON as a value of this type, or raise one of `MISSHAPEN`.

    A dataclass is an object, of which any field may be missing or unknown. A `NamedTuple` is a list.
    """
    value: T = _reader(shape)(data)  # type: ignore[arg-type]
    return value


def _as_json(value: object) -> object:
    if isinstance(value, InputError):
        return value.name, value.message, value.path
    if isinstance(value, Text):
        return (value.en, value.ja, value.to) if isinstance(value, Link) else (value.en, value.ja)
    return dict(value) if isinstance(value, Mapping) else vars(value)


dump = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), default=_as_json).encode
"""Write as JSON what `load` reads."""


def _exactly(wanted: type) -> Reader:
    def read(data: object) -> object:
        if type(data) is not wanted:
            raise TypeError(wanted)
        return data

    return read


_str, _list = _exactly(str), _exactly(list)


def _text(data: Any) -> Text:
    en, ja, *to = map(_str, _list(data))
    return Link(en, ja, to=to[0]) if to else Text(en, ja)


@cache
def _reader(shape: Any) -> Reader:
    origin, arguments = get_origin(shape), get_args(shape)
    if shape in (Any, object):
        return lambda data: data
    if shape is Text:
        return _text
    if shape is InputError:
        return lambda data: InputError(data[0], _text(data[1]), path=tuple(data[2]))
    if origin is None:
        return _record(shape) if is_dataclass(shape) or hasattr(shape, "_fields") else _exactly(shape)
    if origin is Literal:
        return lambda data: arguments[arguments.index(data)]
    return _compound(origin, [_reader(it) for it in arguments if it not in (NoneType, ...)], ... in arguments)


def _compound(origin: Any, parts: list[Reader], is_open: bool) -> Reader:
    each = parts[-1]
    if origin in (Union, UnionType):
        return lambda data: None if data is None else each(data)
    if issubclass(origin, Mapping):
        return lambda data: {key: each(it) for key, it in data.items()}
    if origin is tuple and not is_open:
        return lambda data: tuple([read(it) for read, it in zip(parts, _list(data), strict=True)])
    made = tuple if origin is tuple else list
    return lambda data: made(map(each, _list(data)))


def _record(shape: Any) -> Reader:
    parts = {name: _reader(it) for name, it in get_type_hints(shape).items()}
    if hasattr(shape, "_fields"):
        return lambda data: shape(*[read(it) for read, it in zip(parts.values(), _list(data), strict=False)])
    return lambda data: shape(**{name: parts[name](it) for name, it in data.items() if name in parts})
