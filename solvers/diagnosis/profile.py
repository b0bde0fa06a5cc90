"""Where an encoding spends its grounding: size and time, rule by rule."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solvers.base.errors import InputError, Place, Stopped
from solvers.base.words import plural, printable
from solvers.diagnosis import growth
from solvers.diagnosis.growth import Footprint
from solvers.diagnosis.parsed import Parsed
from solvers.engine.clock import stopwatch
from solvers.engine.control import tally
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.harness.settings import Settings

MOST_ANSWERS = 1000

_SLACK = 5  # seconds to report on a trial that used all of its time
_NOTABLE = 0.05  # seconds, below which the slowest rule is not worth a word


class Profile(NamedTuple):
    """One run. Times are processor seconds, and None if their phase did not finish."""

    grounding: float | None = None
    solving: float | None = None
    answers: int = 0
    sizes: tuple[Footprint, ...] = ()
    exact: bool = True  # if not, the sizes are those of a short trial, the slowest rule first
    stopped: str | None = None

    def text(self, most: int) -> str:
        """The times, then a table of at most so many rules."""
        lines = [*self._times(), ""]
        if not self.exact:
            lines.append("From the first seconds of grounding, the slowest rule first:")
        lines += _table(self.sizes, most)
        slowest = max(self.sizes, key=lambda size: size.seconds, default=None)
        if slowest and slowest != self.sizes[0] and slowest.seconds > _NOTABLE:
            took = f"{slowest.seconds:.3f} s"
            lines += [
                "",
                f"The slowest rule to ground is not the largest: {slowest.rule.place}, {took}.",
            ]
        return "\n".join(map(printable, lines))

    def _times(self) -> list[str]:
        if self.grounding is None:
            return [f"Grounding: {self.stopped}"]
        answers = plural(self.answers, "answer set")
        if self.solving is None:
            solving = f"{self.stopped}, after {answers}"
        else:
            first = "the first " if self.answers == MOST_ANSWERS else ""
            solving = f"{self.solving:.3f} s for {first}{answers}"
        return [f"Grounding: {self.grounding:.3f} s", f"Solving:   {solving}"]


def _table(sizes: tuple[Footprint, ...], most: int) -> Iterator[str]:
    total = sum(size.literals for size in sizes) or 1
    width = max((len(str(size.rule.place)) for size in sizes[:most]), default=0)

    def row(part: tuple[Footprint, ...], label: str) -> str:
        rules, literals = sum(s.rules for s in part), sum(s.literals for s in part)
        seconds = sum(size.seconds for size in part)
        return f"{literals:>11,} {literals / total:>5.0%} {rules:>10,} {seconds:>8.3f}  {label}"

    yield f"{'literals':>11} {'share':>5} {'rules':>10} {'seconds':>8}  source"
    for size in sizes[:most]:
        yield row((size,), f"{size.rule.place!s:<{width}}  {size.rule.quote}")
    if sizes[most:]:
        yield row(sizes[most:], plural(len(sizes[most:]), "more rule"))


def profile(workers: Workers, encoding: Program, instance: Program, settings: Settings) -> Profile:
    """Time a plain run, then measure each rule. Both have the limits of the settings."""
    if cause := runner.refusal(encoding, settings) or runner.refusal(instance, settings):
        raise InputError(cause)
    if not encoding.single_shot:
        cause = "only an encoding that is grounded once can be profiled: no incmode, no main"
        raise InputError(cause, Place(encoding.name))
    job = encoding, instance, settings
    limits = Limits(settings.seconds, settings.megabytes)
    result = Profile()
    workers.progress("part 1 of 3: grounding")
    try:
        for progress in workers.stream(_timed, *job, limits=limits, fresh=True):
            result = progress
            workers.progress("part 2 of 3: solving; answers found", result.answers)
    except Stopped as stop:
        result = result._replace(stopped=stop.message)
    workers.progress("part 3 of 3: measuring each rule")
    if result.grounding is not None:
        with suppress(Stopped):
            return result._replace(sizes=workers.run(_measured, *job, limits=limits, fresh=True))
    limits = limits._replace(seconds=settings.seconds + _SLACK)
    with suppress(Stopped):
        result = result._replace(sizes=workers.run(_watched, *job, limits=limits, fresh=True))
    return result._replace(exact=False)


def _timed(encoding: Program, instance: Program, settings: Settings) -> Iterator[Profile]:
    try:
        control = Parsed(encoding, instance, settings.options).control(
            [encoding.text], "--models=0"
        )
        taken = stopwatch(processor=True)
        control.ground([("base", [])])
    except MemoryError:
        raise
    except Exception as error:  # a script may raise anything; clingo's command line words it best
        run = runner.run(runner.assemble(encoding, instance, settings), 1, settings)
        raise InputError("\n".join(run.errors) or str(error)) from None
    result, taken = Profile(taken()), stopwatch(processor=True)
    yield result
    for answers in tally(control, MOST_ANSWERS):
        yield (result := result._replace(answers=answers))
    yield result._replace(solving=taken())


def _measured(encoding: Program, instance: Program, settings: Settings) -> tuple[Footprint, ...]:
    return tuple(growth.measure(Parsed(encoding, instance, settings.options)))


def _watched(encoding: Program, instance: Program, settings: Settings) -> tuple[Footprint, ...]:
    return growth.watch(Parsed(encoding, instance, settings.options), settings.seconds).sizes
