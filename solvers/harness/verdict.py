"""How an encoding did on one instance, from what clingo's command line listed."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from typing import Literal, NamedTuple

from solvers.base.words import plural
from solvers.engine.output import Output
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.compare import Atoms, Listing, compare
from solvers.harness.expected import Expected
from solvers.harness.runner import Blame, Phase, Stop
from solvers.harness.settings import Settings

Answer = tuple[str, ...]  # the shown atoms of one answer set, sorted
Status = Literal["success", "failure", "timeout", "error"]
Mistake = Literal["illegal", "not optimal", "no #show", "wrong #show", "hidden atoms"]

ON_TRUST = "this instance is too heavy for the model, so the solution file was taken on trust"

_EXAMPLES = 3
_UNKNOWN = "cannot tell: an answer set is not among the stored ones, but those are not all"


class Answers(NamedTuple):
    """How many answer sets are of some kind, and the shortest few of them."""

    total: int = 0
    examples: tuple[Answer, ...] = ()


class Verdict(NamedTuple):
    """How an encoding did on one instance."""

    name: str
    status: Status
    seconds: float = 0
    expected: int = 0
    found: int = 0
    more: bool = False  # the search stopped with answer sets still to come
    missing: Answers = Answers()
    extra: Answers = Answers()
    duplicate: Answers = Answers()
    nearest: Answer | None = None  # the stored answer set most like the first extra one
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what limits or spoils the check
    warnings: tuple[str, ...] = ()
    stop: Stop | None = None
    phase: Phase | None = None
    partial: bool = False  # the stored answers are not all, so less was checked
    capped: bool = False  # the encoding has answers that were not looked at
    blame: Blame = "submission"  # for a verdict that is no success
    mistake: Mistake | None = None  # of the first extra answer, or else of the duplicates, if known
    work: int = 0  # as a `Budget` counts it; unlike the seconds it is the same on every run
    optional: int = 0  # further answers that it may give, beside those that are `expected`

    @property
    def passed(self) -> bool:
        """Whether the status is `success`."""
        return self.status == "success"

    @property
    def on_trust(self) -> bool:
        """Whether the model was found to stall on the instance."""
        return ON_TRUST in self.notes

    @property
    def only_repeats(self) -> bool:
        """Whether duplicates are all that was seen to be wrong."""
        return bool(self.duplicate.total) and not (self.missing.total or self.extra.total)

    @property
    def needs_projection(self) -> bool:
        """Whether it failed by duplicates, and a run with `--project` has passed."""
        return self.mistake == "hidden atoms"

    @property
    def shows_fault(self) -> bool:
        """Whether the answers are wrong, or clingo reports an error in the encoding."""
        return not (self.passed or self.stop) and self.blame == "submission"


def judge(
    name: str,
    output: Output,
    expected: Expected,
    settings: Settings,
    lacking: frozenset[Atoms] = frozenset(),
) -> Verdict:
    """What one listing of an encoding comes to, with the limits of the check.

    `lacking` are stored answers that the encoding is known not to have.
    """
    answers = [frozenset(witness.atoms) for witness in output.witnesses]
    listing = expected.listing
    stored = listing.due(Counter(answers))
    verdict = Verdict(name, "success", 0, stored.total(), len(answers), output.more)
    verdict = verdict._replace(optional=listing.most - stored.total())
    if cause := _unfinished(output, settings):
        return verdict._replace(status="error", errors=(cause,))
    mode = settings.mode_for(stored.total())
    # Duplicates do not count past `-m`, nor against a file that did not look for them.
    counted = Counter(answers[: 0 if expected.lone else settings.models])
    found = Listing(Counter(dict.fromkeys(answers, 1)) | counted, output.more, lacks=lacking)
    missing, extra, duplicate = compare(mode, listing, found)
    unknown = listing.unknown(found.answers)
    verdict = verdict._replace(
        missing=_some(missing),
        extra=_some(extra),
        duplicate=_some(duplicate),
        partial=bool(unknown or (extra and expected.partial))
        or (mode.wants_all and (expected.partial or expected.lone)),
    )
    if extra:
        wrong = frozenset(verdict.extra.examples[0])
        right = listing.right
        nearest = min(right, key=lambda answer: len(answer ^ wrong), default=None)
        verdict = verdict._replace(nearest=None if nearest is None else tuple(sorted(nearest)))
    found_all = mode.wants_all and not stored - found.answers
    if missing or extra or duplicate:
        verdict = verdict._replace(status="failure")
    elif unknown and (expected.doubt or not (expected.sample or found_all)):
        cause = expected.doubt or _UNKNOWN
        verdict = verdict._replace(status="error", errors=(cause,), blame="suite")
    elif not (expected.partial and found_all):
        verdict = verdict._replace(capped=output.more or _cap_tells(verdict, settings))
    return verdict._replace(notes=tuple(_notes(verdict, output, expected, settings)))


def blind_spot(expected: Expected, settings: Settings, partial: bool) -> str | None:
    """Why the file would have passed a wrong encoding too, as words to follow its name.

    `partial` is that of the verdict. Known wrong answers, or a model, can show a wrong one.
    """
    if expected.abridged and settings.mode_for(1).wants_all:
        return "counts more answer sets than it lists; puzzlingo record writes them all"
    if expected.lone and settings.mode is AnswerMode.ALL_OPTIMAL:
        return (
            "lists one optimum of perhaps many; puzzlingo record -opt --overwrite writes them all"
        )
    if partial and expected.partial and not (expected.wrong or settings.model):
        return "is partial, so it cannot show a wrong answer; puzzlingo record writes it whole"
    return None


def _cap_tells(verdict: Verdict, settings: Settings) -> bool:
    """Whether `-m` kept duplicates from being counted, or missing optima from being sought."""
    if not (settings.models and (settings.mode.wants_all or settings.all_up_to)):
        return False
    return settings.models < verdict.found or not settings.mode_for(verdict.expected).wants_all


def _unfinished(output: Output, settings: Settings) -> str | None:
    if not output.witnesses and output.result != "UNSATISFIABLE":
        return f"clingo gave no answer set, and its result is {output.result}"
    if settings.optimizing and output.witnesses and output.result != "OPTIMUM FOUND":
        return "clingo proved no optimum"
    return None


def _some(answers: Counter[Atoms]) -> Answers:
    shortest = nsmallest(_EXAMPLES, answers, key=len)
    return Answers(answers.total(), tuple(tuple(sorted(answer)) for answer in shortest))


def _notes(
    verdict: Verdict, output: Output, expected: Expected, settings: Settings
) -> Iterator[str]:
    if verdict.partial and not (expected.doubt or verdict.extra.total):
        yield f"partial: {_shortfall(expected, settings)}"
    if expected.optimal and not settings.optimizing:
        yield "the stored solutions are those of an optimisation: add -opt"
    if output.witnesses and len(set(atoms := output.witnesses[0].atoms)) < len(atoms):
        yield "an atom is shown twice; that counts as once here, but not in every checker"
    if verdict.capped:
        cap = settings.models or verdict.found
        yield f"capped: only {plural(min(verdict.found, cap), 'answer set')} checked"


def _shortfall(expected: Expected, settings: Settings) -> str:
    if expected.lone:
        return (
            "the solution file lists one optimum of perhaps many; record -opt --overwrite lists all"
        )
    if not expected.sample:
        return "the stored solutions say More: yes, so no answer counts as extra"
    if settings.model:
        return "the solutions are too many to compare, so only a sample was"
    tried = plural(len(expected.wrong), "wrong answer")
    return f"too many solutions to store; {tried} tried, but only the model can judge the rest"
