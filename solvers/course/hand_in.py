"""The checks before an encoding is handed in, and its files. Nothing here runs the encoding."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.text import LOOKALIKES, decode, read_bytes
from solvers.engine import lexer
from solvers.engine.program import Program, load

_ASKS_FOR_NAMES = re.compile(r"(?i)%+\s*(?:please\s+)?insert\s+(?:the\s+|your\s+)?names?\b[^:]*:?")
_UNFILLED = re.compile(r"(?i)%*\s*(?:(?:names?|e-?mails?)[ \d]*:\s*)?")
_LINES_FOR_NAMES = 2


class HandIn(NamedTuple):
    """The files to hand in, by their names in the zip, and what is wrong with them."""

    files: dict[str, bytes]
    problems: list[str]
    warnings: list[str]


def prepare(path: Path, encoding: Program, name: str, show: str | None) -> HandIn:
    """Gather and check the files. In the zip the encoding has the name that is asked for.

    `show` is the one `#show` statement that it must have, if the course demands one.
    """
    problems = [] if path.name == name else [f"{path}: the file must be named {name}"]
    problems += _show_problems(encoding, show) if show else []
    real = path.resolve()
    included: list[str] = []
    try:
        alone = load(real, within=real.parent)
        included = alone.files[1:]
        if encoding.fault:
            problems.append(encoding.fault)
        elif alone.text != encoding.text:
            cause = alone.fault or f"{path}: an #include finds another file from the working folder"
            problems.append(f"{cause}; give its path from the folder of {path.name}")
    except InputError as error:
        problems.append(f"{error}, so it cannot come along; move it beside {path.name}")
    files = {other: plain(real.parent / other) for other in included} | {name: plain(real)}
    warnings = [
        f"{place}: the header is still blank; put your names on the two lines below"
        for place in _blank_headers(encoding)
    ]
    if encoding.scripts:
        warnings.append(f"{path}: it has a #script, which a grader may refuse to run")
    return HandIn(files, problems, warnings)


def plain(path: Path) -> bytes:
    """A program as plain UTF-8, which anyone's clingo reads as ours does."""
    text = decode(read_bytes(path)).replace("\r\n", "\n")
    code = lexer.masked(lexer.blanked(text, str(path), lenient=True))
    odd = LOOKALIKES | {"\r": " "}  # clingo ends no line there
    return "".join(odd.get(bare, own) for bare, own in zip(code, text, strict=True)).encode()


def _blank_headers(encoding: Program) -> Iterator[Place]:
    said = {(place.name, place.line): text.strip() for _, text, place in encoding.comments}
    for (name, line), text in said.items():
        below = (said.get((name, (line or 0) + n + 1), "") for n in range(_LINES_FOR_NAMES))
        if _ASKS_FOR_NAMES.fullmatch(text) and all(map(_UNFILLED.fullmatch, below)):
            yield Place(name, line)


def _show_problems(encoding: Program, required: str) -> list[str]:
    shows = [
        (encoding.place_at(show.start()), " ".join(show[0].split()))
        for show in lexer.shows(encoding.text)
    ]
    right = next((s for s in shows if s[1].replace(" ", "") == required.replace(" ", "")), None)
    if right:
        shows.remove(right)
    absent = [] if right or encoding.fault else [f"{encoding.name}: add the line {required}"]
    return absent + [f"{at}: remove {text} The only #show must be {required}" for at, text in shows]
