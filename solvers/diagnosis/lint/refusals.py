"""What clingo refuses before it grounds, and among that the unsafe variables."""

import re
from collections.abc import Iterator, Sequence

from solvers.base.words import listing
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.tree import Tree
from solvers.engine.control import new_control

_UNSAFE = re.compile(r"note: '(.*)' is unsafe")
_LINE = re.compile(r"(?m)^<\w+>:(\d+):\S* error")


def unsafe(tree: Tree, _: Interface) -> Iterator[Finding]:
    """Each rule that has unsafe variables."""
    for rule in tree.rules:
        if found := unsafe_variables(errors_in(rule.whole.text)):
            names = sorted(found)
            are = "variable {} is" if len(names) == 1 else "variables {} are"
            message = f"The {are.format(listing(names))} unsafe: no positive atom binds the value."
            yield Finding("unsafe", message, span=tree.span(rule), names=tuple(names))


def errors_in(code: str, most: int = 20) -> list[str]:
    """Why clingo refuses these statements. Nothing is grounded."""
    errors: list[str] = []
    try:
        new_control(code, logger=lambda _, error: errors.append(error), most_errors=most).ground([])
    except RuntimeError as error:
        return errors or [str(error)]
    return []


def refused_lines(lines: Sequence[str]) -> set[int]:
    """Which of these statements, each on one line, clingo refuses. They count from 0."""
    refused: set[int] = set()
    while True:  # it looks for unsafe variables only once there is no syntax error
        code = "\n".join("" if at in refused else line for at, line in enumerate(lines))
        found = {int(at) - 1 for at in _LINE.findall("\n".join(errors_in(code, 100 * len(lines))))}
        if found <= refused:
            return refused
        refused |= found


def unsafe_variables(errors: Sequence[str]) -> set[str]:
    """Those that clingo's errors name. An anonymous one is `_`."""
    names = _UNSAFE.findall("\n".join(errors))
    found = {"_" if name.startswith("#Anon") else name for name in names if name[:2] != "#R"}
    return {name for name in found if name[0] != "#"} or found  # clingo invents those with a #
