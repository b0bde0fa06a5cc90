"""Running the project's own encodings, in this process."""

import re
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clingo import Control, Symbol


def encoding_path(name: str) -> Path:
    """`asp/NAME.lp`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "asp"
    return (installed if installed.is_dir() else package.parent / "asp") / f"{name}.lp"


def ground(
    encoding: str, facts: str, options: Sequence[str] = (), context: object = None
) -> "Control":
    """A control that holds the named encoding, grounded on the facts, set to find every answer.

    The facts may call the context's methods as `@name(...)`.
    """
    from clingo import Control

    control = Control(["--models=0", "--warn=none", *options])
    control.load(str(encoding_path(encoding)))
    control.add("base", [], facts)
    control.ground([("base", [])], context)
    return control


def answer_sets(control: "Control") -> Generator[Sequence["Symbol"], None, None]:
    """The shown atoms of each answer set, found one at a time."""
    with control.solve(yield_=True) as handle:
        for model in handle:
            yield model.symbols(shown=True)


def tally(control: "Control", limit: int | None) -> Iterator[int]:
    """The number of answer sets found so far, now and then. None of them is looked at."""
    found = 0

    def count(_: object) -> bool:
        nonlocal found
        found += 1
        return found != limit

    with control.solve(on_model=count, async_=True) as handle:
        while not handle.wait(0.05):
            yield found
        handle.get()
    yield found


def numbers(atoms: Sequence["Symbol"], arity: int) -> Iterator[tuple[int, ...]]:
    """The arguments of atoms that each have `arity` integers. Text is the quickest way to them."""
    values = map(int, re.findall(r"-?[0-9]+", "".join(map(str, atoms))))
    return zip(*[values] * arity, strict=True)
