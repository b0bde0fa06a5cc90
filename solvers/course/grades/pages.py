"""The pages, from `templates/`. Each needs no other file, and may fetch nothing."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from solvers.base.words import plural, printable
from solvers.course.grades.listings import excerpt_of
from solvers.course.grades.marks import figure
from solvers.course.grades.points import is_round

TEMPLATES = Path(__file__).parent / "templates"
_SMALLEST_TEXT = 11.1  # pixels; 11, and some room for rounding


def render(template: str, folder: Path = TEMPLATES, /, **values: object) -> str:
    """Every value is escaped, so that names, atoms and files stay text.

    A template in another folder can use the parts in ours.
    """
    return _environment(folder).get_template(template).render(values)


@cache
def _environment(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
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
    filters.update(excerpt=excerpt_of, legible_size=_legible_size, with_code=_with_code)
    cast(dict[str, object], environment.tests)["round"] = is_round
    return environment


def _legible(value: object) -> object:
    """Control characters are spelt out, such as those that would turn a line round."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    lines = value.expandtabs(4).split("\n")
    return "\n".join(line if line.isprintable() else printable(line) for line in lines)


def _with_code(sentence: str) -> Markup:
    """What stands between backticks is set as code."""
    escaped = str(escape(_legible(sentence)))
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escaped))


def _legible_size(svg: str) -> str:
    """CSS by which a picture shrinks to fit, but never so far that its text is too small."""
    box = re.search(r'viewBox="\S+ \S+ ([\d.]+) ', svg)
    width = float(box[1]) if box else 0
    sizes = [float(size) for size in re.findall(r'font-size="([\d.]+)"[^>]*>[^<]', svg)]
    scales = [float(scale) for scale in re.findall(r'transform="scale\(([\d.]+)', svg)]
    smallest = min(filter(None, sizes), default=2 * _SMALLEST_TEXT) * min(
        [1, *filter(None, scales)]
    )
    return f"min-width: {width * _SMALLEST_TEXT / smallest:.1f}px"


@cache
def _asset(name: str) -> Markup:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="replace")).decode()


def _sha(script: str) -> str:
    return b64encode(sha256(script.encode()).digest()).decode()
