"""The pages, from `templates/`. Each needs no other file, and may fetch nothing."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from solvers.base.words import plural, printable
from solvers.course.grades.marks import figure

_TEMPLATES = Path(__file__).parent / "templates"


def render(template: str, **values: object) -> str:
    """Every value is escaped, so that names, atoms and files stay text."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_legible,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    filters = cast(dict[str, object], environment.filters)
    filters.update(plural=plural, figure=figure, base64=_base64, asset=_asset, sha=_sha)
    return environment


def _legible(value: object) -> object:
    """Control characters are spelt out, such as those that would turn a line round."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    lines = value.expandtabs(4).split("\n")
    return "\n".join(line if line.isprintable() else printable(line) for line in lines)


@cache
def _asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text(encoding="utf-8"))


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="replace")).decode()


def _sha(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()
