"""Records as JSON, by the names of their fields. A field that is absent gets its default."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")

_fields = cache(get_type_hints)


def plain(value: Any) -> Any:
    """What `json.dumps` takes. It would write a named tuple as a list."""
    if hasattr(value, "_asdict"):
        fields = value._asdict().items()  # a claim may hold rules of the model
        return {name: plain(field) for name, field in fields if name != "claims"}
    if isinstance(value, tuple):
        return list(map(plain, cast(tuple[Any, ...], value)))
    return value


def restored(kind: type[T], data: Any) -> T:
    """The inverse of `plain`, for a named tuple."""
    fields = _fields(kind)
    return kind(**{name: _value(fields[name], data[name]) for name in fields if name in data})


@cache
def _taken_apart(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint), get_args(hint)


def _value(hint: Any, data: Any) -> Any:
    if type(data) not in (list, dict):
        return data
    origin, parts = _taken_apart(hint)
    if origin in (Union, UnionType):
        return _value(next(part for part in parts if part is not NoneType), data)
    if origin is tuple:
        hints = parts[:1] * len(data) if parts[-1] is ... else parts
        return tuple(map(_value, hints, data))
    return data if origin in (dict, Mapping) else restored(hint, data)
