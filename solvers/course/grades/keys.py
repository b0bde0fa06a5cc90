"""The keys under which results are saved."""

from collections.abc import Mapping
from enum import Enum
from hashlib import sha256
from typing import Any, cast

from solvers import __version__
from solvers.course.grades.store import FORMAT
from solvers.engine.program import Program


def key_of(*parts: object, version: str = f"{__version__}/{FORMAT}") -> str:
    """A digest of some values' content, and of the version that will work on them."""
    return sha256(ascii((version, _content(parts))).encode()).hexdigest()[:32]


def _content(value: Any) -> object:
    """Plain data that is the same on every run, wherever the teacher's folder lies."""
    if isinstance(value, Program):
        return value.text
    if value is None or isinstance(value, str | bytes | float | range):
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, int):
        return float(value)  # 9 keys as 9.0
    if isinstance(value, Mapping):
        return _content(list(cast(Mapping[Any, Any], value).items()))
    if isinstance(value, set | frozenset):
        return sorted(ascii(_content(item)) for item in cast(frozenset[Any], value))
    if isinstance(value, tuple | list):
        return list(map(_content, cast(list[Any], value)))
    return type(value).__name__, _content(getattr(value, "__dict__", None))
