"""Running the encodings in asp/square1/ as clingo's own command line would."""

from collections.abc import Iterator, Sequence

from clingo import Control, Function, Number, Symbol

from solvers.base.progress import Progress
from solvers.engine.control import new_control
from solvers.engine.program import shipped


def _control(name: str, facts: str, options: Sequence[str]) -> Control:
    return new_control(shipped(f"square1/{name}"), facts, options=options)


def _first(control: Control) -> Sequence[Symbol] | None:
    with control.solve(yield_=True) as handle:
        return next((model.symbols(shown=True) for model in handle), None)


def answer(name: str, facts: str, progress: Progress) -> Sequence[Symbol]:
    """The first answer set of an encoding that is grounded at once."""
    control = _control(name, facts, ())
    progress(f"{name}.lp: grounding, before the search")
    control.ground()
    progress(f"{name}.lp: searching")
    return _first(control) or []


def attempts(
    name: str, facts: str, progress: Progress, *options: str
) -> Iterator[Sequence[Symbol] | None]:
    """For t = 0, 1, 2, ..., the first answer set of an `incmode` encoding, or None."""
    control = _control(name, facts, options)
    most = control.get_const("imax")
    for step in range(most.number if most else 0):
        progress(f"{name}.lp: searching at step", step)
        t = [Number(step)]
        control.ground([("step", t) if step else ("base", []), ("check", t)])
        control.assign_external(Function("query", t), True)
        yield _first(control)
        control.release_external(Function("query", t))
