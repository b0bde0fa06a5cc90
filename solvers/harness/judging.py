"""The runs that it takes to settle one verdict. Usually that is one. Use it within a worker."""

from contextlib import suppress
from functools import cached_property

from solvers.base.errors import InputError
from solvers.engine import lexer
from solvers.engine.output import Output, Witness
from solvers.engine.program import Program
from solvers.harness import pins
from solvers.harness.command_line import CommandLine, Unanswered
from solvers.harness.compare import Atoms
from solvers.harness.expected import Expected
from solvers.harness.model import ModelFault, ModelSolver
from solvers.harness.sample import sample_size
from solvers.harness.settings import Settings
from solvers.harness.verdict import Mistake, Verdict, judge

_TIE = (
    "cannot tell: an answer set is as good as the stored one, and the solution file may not list "
    "every optimum; puzzlingo record -opt --overwrite writes one that does"
)
_IN_STEPS = "cannot tell: the stored solutions are not all, and the answer sets too many to search"
_ABRIDGED = "the solution file counts more answer sets than it lists, as with clingo --quiet=1"
_GLANCE = 50  # stored answers in which to look for the predicates that must be shown


class Judging:
    """An encoding on an instance, against the expected answers and any model that gave them."""

    def __init__(self, solver: CommandLine, expected: Expected, model: ModelSolver | None) -> None:
        self._solver, self._expected, self._model = solver, expected, model
        self._settings: Settings = solver.settings
        self._listing = expected.listing
        self._wants_all = self._settings.mode_for(expected.answers.total()).wants_all

    def verdict(self, name: str) -> Verdict:
        """An error or a limit is a verdict too."""
        try:
            verdict = self._judged(name)
        except InputError as fault:  # the model's
            verdict = Verdict(name, "error", errors=(str(fault),), blame="suite")
        except Unanswered as stop:
            run = stop.run
            status = "timeout" if run.stop == "time" else "error"
            verdict = Verdict(name, status, errors=run.errors, stop=run.stop, phase=run.phase)
            verdict = verdict._replace(blame=run.blame)
        return verdict._replace(
            seconds=self._solver.seconds,
            work=self._solver.work,
            warnings=self._solver.warnings or (),
        )

    @cached_property
    def _asked(self) -> int:
        """One more than expected is enough to fail."""
        total, cap = self._listing.most, self._settings.models
        return cap if cap and cap < total else total + 1

    def _judged(self, name: str) -> Verdict:
        expected, settings = self._expected, self._settings
        # Whoever is asked for one answer need not have time to list the others.
        hurried = not self._wants_all and (settings.optimizing or expected.partial)
        output = self._solver.first(self._asked, in_time=hurried)
        verdict = judge(name, output, expected, settings)
        if verdict.passed and not (output.more or expected.partial or self._stray_costs(output)):
            return verdict
        more, lacking = output.more or self._stray_costs(output), set[Atoms]()
        if verdict.status != "failure" and output.witnesses and not self._solver.ran_out:
            with suppress(Unanswered):  # the verdict then says that it is capped
                for widen in (self._past_duplicates, self._past_the_first):
                    output = widen(output)
            if self._wants_all and expected.partial and output.more:
                output, lacking = self._with_stored(output)
        verdict = judge(name, output, self._ruled(output), settings, frozenset(lacking))
        if not verdict.extra.total:
            return verdict
        if expected.abridged:
            return verdict._replace(errors=(_ABRIDGED,), blame="suite")
        return verdict._replace(more=more, mistake=self._mistake(verdict))

    def _stray_costs(self, output: Output) -> bool:
        due = self._settings.optimizing or self._expected.optimal
        return not due and any(witness.costs for witness in output.witnesses)

    def _past_duplicates(self, output: Output) -> Output:
        """Duplicates can fill the list, and a stray #minimize keeps answers off it."""
        if self._stray_costs(output):
            others = self._solver.distinct(self._asked).witnesses
            return _adding(output, {frozenset(w.atoms) for w in others} - self._stored)
        if output.more and len(_answers(output)) < len(output.witnesses):
            others = self._solver.distinct(self._asked)
            counted = self._wants_all and len(self._stored) < self._expected.answers.total()
            return _adding(output, _answers(others))._replace(more=others.more or counted)
        return output

    def _past_the_first(self, output: Output) -> Output:
        """Where the answers are too many to see, look at random ones and for known wrong ones."""
        if not (output.more and self._expected.sample):
            return output
        if wrong := self._solver.accepted(self._expected.wrong):
            return _adding(output, wrong)
        if not self._model:
            return output
        others = self._solver.scattered(sample_size(frozenset(output.witnesses[0].atoms)))
        return _adding(output, {frozenset(witness.atoms) for witness in others})

    def _with_stored(self, output: Output) -> tuple[Output, set[Atoms]]:
        """The stored answers may come last of very many, so ask for them by name."""
        unseen = self._stored.union(*self._listing.instead) - _answers(output)
        try:
            present = self._solver.accepted(unseen)
        except Unanswered as stop:
            if self._solver.program.single_shot:
                raise
            run = stop.run._replace(errors=(_IN_STEPS,), stop=None, phase=None, blame="suite")
            raise Unanswered(run) from None
        return _adding(output, present), unseen - present

    @cached_property
    def _stored(self) -> set[Atoms]:
        return set(self._expected.answers)

    def _ruled(self, output: Output) -> Expected:
        """The expected answers, with what can be learnt of the answers that they do not list."""
        expected, unlisted = self._expected, _answers(output) - self._stored
        unlisted -= self._listing.optional
        if unlisted and self._model and expected.partial:
            right = self._model.right(unlisted - expected.wrong)
            wrong = expected.wrong | (unlisted - right)
            return expected._replace(wrong=wrong, right=frozenset(right))
        if unlisted and expected.maybe_lone and self._ties(output.witnesses[0].costs):
            return expected._replace(partial=True, doubt=_TIE)
        return expected

    def _ties(self, costs: tuple[int, ...]) -> bool:
        """Whether its optima have the stored cost, or by other costs tie with the stored one."""
        if not self._settings.optimizing:
            return False
        if list(filter(None, costs)) == list(filter(None, self._expected.cost)):
            return True
        return any(costs) and bool(self._solver.accepted(self._stored))

    def _mistake(self, verdict: Verdict) -> Mistake | None:
        answer = frozenset(verdict.extra.examples[0])
        if mistake := wrong_show(self._solver.program, answer, self._expected, self._settings):
            return mistake
        if self._model and self._settings.optimizing:
            with suppress(ModelFault):
                return "not optimal" if self._model.is_legal(answer) else "illegal"
        known = self._model or answer in self._expected.wrong
        return "illegal" if known and not self._settings.optimizing else None


def wrong_show(
    program: Program, answer: Atoms, expected: Expected, settings: Settings
) -> Mistake | None:
    """Whether an extra answer is to be put down to what is shown."""
    right = [*expected.answers, *sorted(expected.listing.optional, key=sorted)]
    stored = right[:_GLANCE]
    wanted = set(map(lexer.signature, frozenset[str]().union(*stored)))
    shown = set(map(lexer.signature, answer))
    elsewhere = settings.model and pins.listed_signatures(settings.model)
    if not wanted or shown <= wanted.union(elsewhere or ()):
        return None
    if pins.listed_signatures(program) is None:
        return "no #show"
    relevant = frozenset(atom for atom in answer if lexer.signature(atom) in wanted)
    return "wrong #show" if relevant in right or not relevant else None


def _answers(output: Output) -> set[Atoms]:
    return {frozenset(witness.atoms) for witness in output.witnesses}


def _adding(output: Output, answers: set[Atoms]) -> Output:
    new = sorted(tuple(sorted(answer)) for answer in answers - _answers(output))
    return output._replace(witnesses=(*output.witnesses, *map(Witness, new)))
