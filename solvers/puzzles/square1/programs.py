"""Running the encodings in asp/square1/ as clingo's own command line would."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from clingo import Control, Function, Number, Symbol

from solvers.core import engine

_INCLUDE = re.compile(r'^#include (?:"(.+)"|<incmode>)\.$', re.MULTILINE)


def _load(control: Control, path: Path, loaded: set[Path]) -> None:
    """clingo would look for an included file in the working directory first, and take a user's."""
    if path not in loaded:
        loaded.add(path)
        text = path.read_text(encoding="utf-8")
        for name in filter(None, _INCLUDE.findall(text)):
            _load(control, (path.parent / name).resolve(), loaded)
        control.add(_INCLUDE.sub("", text))


def _control(name: str, facts: str, options: Sequence[str]) -> Control:
    control = Control(["--warn=none", *options])
    _load(control, engine.encoding_path(f"square1/{name}").resolve(), set())
    control.add(facts)
    return control


def _first(control: Control) -> Sequence[Symbol] | None:
    with control.solve(yield_=True) as handle:
        return next((model.symbols(shown=True) for model in handle), None)


def answer(name: str, facts: str = "") -> Sequence[Symbol]:
    """The first answer set of an encoding that is grounded at once."""
    control = _control(name, facts, ())
    control.ground()
    return _first(control) or []


def attempts(name: str, facts: str, *options: str) -> Iterator[Sequence[Symbol] | None]:
    """For t = 0, 1, 2, ..., the first answer set of an `incmode` encoding, or None."""
    control = _control(name, facts, options)
    most = control.get_const("imax")
    for step in range(most.number if most else 0):
        t = [Number(step)]
        control.ground([("step", t) if step else ("base", []), ("check", t)])
        control.assign_external(Function("query", t), True)
        yield _first(control)
        control.release_external(Function("query", t))
