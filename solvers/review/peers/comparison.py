"""Whether two programs give the same answers: the search, over ever larger sizes.

It looks first at facts over a few numbers alone, where even a long join grounds, and then takes
each size in turn. A find is the first that it meets, shrunk; a larger size may have a smaller one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import TYPE_CHECKING

from solvers.base.errors import Stopped
from solvers.base.lazy import lazy, lazy_jobs
from solvers.diagnosis.finding import Remark
from solvers.engine.budget import SECOND, Budget
from solvers.engine.faults import LimitMet
from solvers.engine.workers import Workers
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment
from solvers.review.peers.report import Comparison
from solvers.review.peers.request import SECONDS, Given, Outskirts, Question, Range, Request
from solvers.review.proof.decision import OUT_OF_TIME, UNCONFIRMED, Decision
from solvers.review.search.contest import Contest
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.outcome import Compared, Outcome, Step, Unsettled
from solvers.review.search.passes import on_all_cores, search, within
from solvers.review.search.proving import PROOFS, is_inhabited, proof
from solvers.review.space import Size, Space

if TYPE_CHECKING:
    from solvers.review.peers import difference, witness
    from solvers.review.peers import question as questions
    from solvers.review.search import sampling
else:  # only the worker needs clingo
    difference, questions, witness = lazy_jobs(
        "solvers.review.peers", "difference", "question", "witness"
    )
    sampling = lazy("solvers.review.search.sampling")

_READING = 30  # seconds to read the files and ground the given instances
_NARROW_STEPS, _NARROW = 3, 0.3  # of the narrow range before the whole; seconds of work for each
_ALONE = 1.0 * SECOND  # work, before which another process would cost more than it gains
_LEAP, _QUICK = 3, 0.2 * SECOND  # sizes to pass over to the last, after one of so little work
_SMALL, _AFAR = 8, 0.15  # the size after which to look at the outskirts; of the work, for each part
_SMALLER = 2  # seconds of work to look for a smaller instance than a given one
_GLANCE = 0.3  # seconds of work to see that programs with no inputs have an answer
_EXPLAINING = 5  # seconds
_MOST_SIZES = 10_000


def compare(
    workers: Workers,
    request: Request,
    size: int | None = None,
    seconds: float = SECONDS,
    megabytes: int = Settings().megabytes,
) -> Comparison:
    """Up to that size, or as far as the time allows. Any `#script` in the files is run."""
    settings = Settings(seconds=max(1, seconds / 2), megabytes=megabytes)
    try:
        question = workers.run(
            questions.question_of, request, limits=settings.limits(min(_READING, seconds + 2))
        )
    except LimitMet as limit:
        raise Stopped(limit.reason, f"reading the files was {limit.message}") from None
    return _Search(workers, question, settings._replace(mode=question.mode), size).run(seconds)


class _Search:
    def __init__(
        self, workers: Workers, question: Question, settings: Settings, last: int | None
    ) -> None:
        self._workers, self._question, self._settings, self._last = (
            workers,
            question,
            settings,
            last,
        )
        self._outcome = Outcome()
        self._reached: int | None = None  # the last step up to which all is proved
        self._narrowly: int | None = None  # the same, for the narrow range
        self._partly: list[str] = []  # given instances on which only some answers were compared
        self._differs_on = ""  # the given instance
        self._outskirts = question.outskirts if last is None else None  # until they are looked at
        self._outside: str | None = None  # an instance of no size on which they differ

    def run(self, seconds: float) -> Comparison:
        question, outcome, budget = self._question, self._outcome, Budget.awaited(seconds)
        if question.same_rules:
            self._cover(budget)
        else:
            self._search(budget)
        covered = self._last if self._last is not None else self._reached or 0
        outcome.space = question.whole.at(covered)
        if outcome.result == "proved":
            outcome.unsettled = question.doubt or self._unconfirmed() or self._idle(budget)
        reasons = self._reasons(outcome.counterexample) if outcome.counterexample else ()
        if found := outcome.counterexample:
            outcome.counterexample = found._replace(facts=question.stated + found.facts)
        given = self._differs_on, tuple(self._partly)
        besides = self._narrowly, self._outside
        return Comparison(question, outcome, self._reached, reasons, *given, *besides)

    def _search(self, budget: Budget) -> None:
        question, outcome = self._question, self._outcome
        fallback = self._on_the_given(budget.part(0.5)) or self._with_names(budget.part(_AFAR))
        if question.narrow:
            self._look_narrowly(question.narrow, range(_NARROW_STEPS), budget)
        if not outcome.counterexample:
            self._grow(budget.part(most=_SMALLER) if fallback else budget)
        if not (outcome.counterexample or fallback) and outcome.unknown:
            self._look_further(budget)
        finds = filter(None, (outcome.counterexample, fallback))
        outcome.counterexample = min(finds, key=_fact_count, default=None)

    def _cover(self, budget: Budget) -> None:
        """Every size is proved. It goes to the first that has an instance, and then to the last."""
        for step in self._steps():
            contest = self._contest(self._question.whole.at(step), self._outcome)
            self._record_proved(step)
            if budget.exhausted or any(is_inhabited(contest, n, budget) for n in contest.sizes):
                break
        if self._last is not None and self._question.whole.at(self._last).size_count <= _MOST_SIZES:
            self._record_proved(self._last)
        elif self._last is not None:
            self._give_up()

    def _record_proved(self, step: int) -> None:
        self._reached = step
        for size in self._question.whole.at(step).sizes():
            self._outcome.record(Decision(size, "proved"))

    def _give_up(self) -> None:
        if self._last is not None:
            self._outcome.record(Decision(self._corner(self._last), "unknown", OUT_OF_TIME))

    def _contest(
        self, space: Space, outcome: Outcome | None = None, sizes: Sequence[Size] = ()
    ) -> Contest:
        question = self._question
        assignment = Assignment(
            question.second.name, self._settings, model=question.first, space=space, peers=True
        )
        seconds, outcome = self._settings.seconds, outcome or Outcome(space)
        sizes = sizes or [size for size in space.sizes() if not outcome.decision(size)]
        return Contest(self._workers, assignment, question.second, outcome, sizes, seconds)

    def _on_the_given(self, budget: Budget) -> Counterexample | None:
        """The shortest first."""
        given = sorted(self._question.given, key=lambda each: len(each.instance.atoms))
        for done, each in enumerate(given):
            self._workers.progress("comparing on the given instances", done, len(given))
            step = self._on_one(each, budget.part(min(1, 3 / (len(given) - done))))
            if isinstance(step, Counterexample):
                self._differs_on = each.name
                return step
            self._outcome.record(step)
        return None

    def _on_one(self, given: Given, budget: Budget) -> Step:
        contest, seen = self._contest(given.parts), "stuck"
        if budget.exhausted:
            return Unsettled(f"the time ran out before {given.name}")
        with suppress(LimitMet):
            seen = replace(contest, seconds=budget.runaway).glance(given.instance, budget)
        if seen == "wrong" and (found := contest.counterexample(given.instance, budget)):
            return found
        if seen == "right":
            return Compared("stored")
        exact = search(self._contest(given.alone), [proof], budget)
        if found := exact.counterexample:
            return contest.counterexample(given.instance, budget, _answer(found)) or found
        if exact.proved:
            return Compared("stored")
        if seen != "alike" or self._unconfirmed(exact):
            return Unsettled(f"on {given.name} the two could not be compared within the limits")
        self._partly.append(given.name)
        return Compared("stored")

    def _with_names(self, budget: Budget) -> Counterexample | None:
        """A placeholder of any sort need not be a number. It gives only a find."""
        symbolic, last = self._question.symbolic, self._last
        space = symbolic and symbolic.at(2 if last is None else min(2, last))
        if space is None or space.size_count > _MOST_SIZES:
            return None
        return search(self._contest(space), [proof], budget).counterexample

    def _look_narrowly(self, narrow: Range, steps: range, budget: Budget) -> None:
        """It gives only a find. A long join grounds with a few values, and not with many."""
        for step in (step for step in steps if self._last is None or step <= self._last):
            own = budget.part(most=_NARROW) if step < _NARROW_STEPS else budget.part(0.5)
            seen = search(self._contest(narrow.at(step)), [proof], own)
            self._outcome.counterexample = seen.counterexample
            if not seen.complete:
                return
            self._narrowly = step

    def _grow(self, budget: Budget) -> None:
        whole, outcome = self._question.whole, self._outcome
        for step in self._steps():
            space = whole.at(step)
            if space.size_count > _MOST_SIZES or (budget.exhausted and self._reached is not None):
                self._give_up()
                return
            contest, before = self._contest(space, outcome), budget.spent
            search(contest, [on_all_cores(PROOFS) if budget.spent > _ALONE else PROOFS], budget)
            if outcome.counterexample or not all(map(outcome.is_proved, contest.sizes)):
                return
            self._reached = step
            if (step >= _SMALL or budget.spent > _ALONE) and self._differs_afar(budget):
                return
            is_near = step + _LEAP == max(_LEAP, self._last or 0) and step + 1 < (self._last or 0)
            if is_near and budget.spent - before < _QUICK and self._leaps(step, budget.part(0.3)):
                return

    def _leaps(self, step: int, budget: Budget) -> bool:
        """Whether the last size is settled at once. It has all instances of those between."""
        whole, last = self._question.whole, self._last
        if last is None or whole.kind is not None or whole.at(last).size_count > 1:
            return False
        seen = search(self._contest(whole.at(last)), [proof], budget)
        self._outcome.counterexample = seen.counterexample
        if seen.complete:
            for between in range(step + 1, last + 1):
                self._record_proved(between)
        return seen.complete or seen.refuted

    def _differs_afar(self, budget: Budget) -> bool:
        """Once. A difference in the outskirts refutes them only if some size has it."""
        outskirts, self._outskirts = self._outskirts, None
        if outskirts is None:
            return False
        own = budget.part(_AFAR)
        for space, size in _far_sizes(outskirts):
            seen = search(self._contest(space, sizes=[size]), [proof], own)
            self._outcome.counterexample = seen.counterexample
            if not seen.is_proved(size):
                break
        outside = outskirts.outside.at(2)
        if not self._outcome.counterexample and outside.size_count <= _MOST_SIZES:
            found = search(self._contest(outside), [proof], budget.part(_AFAR)).counterexample
            self._outside = found and found.facts
        return self._outcome.refuted

    def _steps(self) -> Iterator[int]:
        """They end where larger ones add nothing."""
        whole = self._question.whole
        for step in count(whole.kind is not None):
            yield step
            spent = all(each.span(step)[1] >= each.most for each in whole.dimensions.values())
            if spent or (self._last is not None and step >= self._last):
                return

    def _corner(self, step: int) -> Size:
        return {name: high for name, (_, high) in self._question.whole.at(step).ranges.items()}

    def _look_further(self, budget: Budget) -> None:
        """Where the proof has stopped, a difference may still be found."""
        question = self._question
        if self._differs_afar(budget):
            return
        if question.narrow:
            self._look_narrowly(question.narrow, range(_NARROW_STEPS, 100), budget.part(0.5))
        if not self._outcome.counterexample:
            end = self._last if self._last is not None else (self._reached or 0) + 3
            space = question.whole.at(end)
            if space.size_count <= _MOST_SIZES:
                contest = self._contest(space, self._outcome)
                search(contest, [within(sampling.sample, most=5)], budget)

    def _unconfirmed(self, outcome: Outcome | None = None) -> str:
        doubt = UNCONFIRMED.format("instance")
        seen = any(each.why == doubt for each in (outcome or self._outcome).unknown)
        return "the prover sees a difference that no run of clingo has shown" if seen else ""

    def _idle(self, budget: Budget) -> str:
        """Why the proof says nothing: two programs that do nothing agree."""
        question, outcome = self._question, self._outcome
        assert outcome.space
        contest, own = self._contest(outcome.space), budget.another(max(2, budget.bought / 4))
        sizes = (n for n in outcome.proved if not own.exhausted and is_inhabited(contest, n, own))
        if (first := next(sizes, None)) is None:
            return "no instance was found that meets what is assumed"
        what = f"an answer with {question.outputs}" if question.outputs else "an answer"
        if question.same_rules:
            return ""
        if not (question.whole.inputs or question.whole.dimensions):  # then that is all there is
            if self._answers(contest, first, own.part(most=_GLANCE)) is False:
                outcome.note = f"Neither has {what}."
            return ""
        if any(self._answers(contest, size, own) for size in chain([first], sizes)):
            return ""
        return f"no instance was found on which either has {what}, so their agreement says little"

    def _answers(self, contest: Contest, size: Size, budget: Budget) -> bool | None:
        with suppress(LimitMet):
            return contest.run(witness.answers, size, bool(self._question.outputs), budget=budget)
        return None

    def _reasons(self, found: Counterexample) -> tuple[Remark, ...]:
        """As many as come in time. The verdict stands without them."""
        question, verdict, remarks = self._question, found.verdict, list[Remark]()
        lacking = question.second if verdict.missing.total else question.first
        job = difference.why_lacking, lacking, found.facts, _answer(found), question.mode.optimizing
        self._workers.progress("explaining the difference")
        with suppress(Exception):
            for remark in self._workers.stream(*job, limits=self._settings.limits(_EXPLAINING)):
                remarks.append(remark)
        return tuple(remarks)


def _far_sizes(outskirts: Outskirts) -> Iterator[tuple[Space, Size]]:
    """Small facts beside the far numbers, and then each of those for all constants at once."""
    far, small = outskirts.far, outskirts.far.at(2)
    free = [name for name in small.constants if far.dimensions[name].most > small.ranges[name][1]]
    for number in [2, *(outskirts.numbers if free else ())] if outskirts.numbers else ():
        ranges = {**small.ranges, **dict.fromkeys(free, (0, number))}
        yield small._replace(ranges=ranges), {name: high for name, (_, high) in ranges.items()}


def _answer(found: Counterexample) -> tuple[str, ...]:
    return (*found.verdict.missing.examples, *found.verdict.extra.examples)[0]


def _fact_count(found: Counterexample) -> int:
    return len(found.instance.atoms) if found.instance else 0
