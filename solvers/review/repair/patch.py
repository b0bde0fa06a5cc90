"""Carrying splices from a program's text into the files as their author wrote them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher, unified_diff

from solvers.base.text import LOOKALIKES
from solvers.diagnosis.splices import Splice, ordered
from solvers.engine import lexer
from solvers.engine.program import END_OF_FILE, Program
from solvers.review.repair.report import LineEdit

Sources = Mapping[str, str]  # the text of each of a program's files

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CUT = "\0"  # marks where code was taken out, to tell the lines that this leaves empty


def patched(program: Program, sources: Sources, splices: Sequence[Splice], tidy: bool) -> Sources:
    """The files with the splices made. With `tidy`, a line that is left empty goes."""
    moved: dict[str, list[Splice]] = {name: [] for name in sources}
    for splice in splices:
        name, start = _located(program, sources, splice.start)
        end = _located(program, sources, splice.end)[1]
        moved[name].append(_in_source(sources[name], splice._replace(start=start, end=end)))
    return {name: _spliced(sources[name], moved[name], tidy) for name in sources}


def _located(program: Program, sources: Sources, offset: int) -> tuple[str, int]:
    """The file and the offset in it. The program's text lacks the file's invisible characters."""
    name, line, _ = program.place_at(offset)
    source = sources[name]
    at = sum(map(len, _LINE.findall(source)[: (line or 1) - 1]))
    for character in program.text[program.text.rfind("\n", 0, offset) + 1 : offset]:
        while source[at : at + 1] != character and LOOKALIKES.get(source[at : at + 1]) == "":
            at += 1
        at += 1
    return name, at


def _in_source(source: str, splice: Splice) -> Splice:
    """Comments within the cut stay, and new rules get lines of their own."""
    code = lexer.blanked(source, "", lenient=True)
    start, end, text, own_line = splice
    newline = "\r\n" if "\r\n" in source else "\n"
    if not own_line:
        gaps = re.finditer(r"\s+", code[start:end])
        between = (source[start + gap.start() : start + gap.end()] for gap in gaps)
        comments = "".join(gap + _CUT for gap in between if gap.strip())
        return Splice(start, end, (text or _CUT) + comments)
    first = code.rfind("\n", 0, start) + 1
    last = first + len(code[first:].partition("\n")[0].removesuffix("\r"))
    indent = re.split(r"[^ \t]", source[first:last], maxsplit=1)[0]
    rules = newline.join(indent + rule for rule in text.split("\n"))
    if not source[first:start].strip():
        return Splice(first, first, rules + newline)
    if not code[start:last].strip() and "%*" not in source[start:last]:
        return Splice(last, last, newline + rules)
    return Splice(start, end, f"{newline}{rules}{newline}{indent}")


def _spliced(source: str, splices: Sequence[Splice], tidy: bool) -> str:
    for start, end, text, _ in reversed(ordered(splices)):
        source = source[:start] + text + source[end:]
    lines = _LINE.findall(source)
    kept = (
        line for line in lines if not (tidy and _CUT in line and not line.strip(f"{_CUT} \t\r\n"))
    )
    return "".join(kept).replace(_CUT, "")


def standalone(program: Program, sources: Sources) -> str:
    """One text, with each included file in the place of its `#include`."""
    parts = {name: _parts(source, name == program.name) for name, source in sources.items()}
    return "".join(next(parts[origin.name]) for origin in program.origins)


def _parts(source: str, is_main: bool) -> Iterator[str]:
    """What stands between a file's includes, and last what closes it: one for each origin."""
    code, done = lexer.blanked(source, "", lenient=True), 0
    for include in lexer.includes(code):
        yield source[done : include.start()]
        done = include.end()
    yield source[done:]
    newline = "\r\n" if "\r\n" in source else "\n"
    closing = "" if source.endswith("\n") else newline
    yield "" if is_main else closing + (END_OF_FILE + newline) * ("#program" in code)


def line_edits(old: Sources, new: Sources) -> Iterator[LineEdit]:
    """Each line that differs. For a new line, `line` is that before which it goes."""
    for name in old:
        was, now = _lines(old[name]), _lines(new[name])
        for tag, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            if tag == "equal":
                continue
            for line in range(a, b):
                # An old line goes with the new one most like it, of those that can be spared.
                near = range(c, max(c + 1, d - (b - line) + 1)) if c < d else ()
                likeness = {at: SequenceMatcher(None, was[line], now[at]).ratio() for at in near}
                twin = max(likeness, key=lambda at: likeness[at], default=c)
                yield from (LineEdit(name, line + 1, "", text) for text in now[c:twin])
                yield LineEdit(name, line + 1, was[line], now[twin] if c < d else "")
                c = min(twin + 1, d)
            yield from (LineEdit(name, b + 1, "", text) for text in now[c:d])


def diff(old: Sources, new: Sources) -> str:
    """In the unified form."""
    return "\n".join(
        line
        for name in old
        for line in unified_diff(_lines(old[name]), _lines(new[name]), name, name, n=1, lineterm="")
    )


def _lines(source: str) -> list[str]:
    return [line.rstrip("\r\n") for line in _LINE.findall(source)]
