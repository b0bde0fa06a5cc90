"""The answer sets that an encoding gives, against the stored ones."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from solvers.core.clingo_output import Output, from_json, load_json
from solvers.core.errors import InputError, Place
from solvers.core.text import decode
from solvers.core.words import plural
from solvers.harness.running import Phase, Stop
from solvers.harness.settings import Settings

Answer = tuple[str, ...]  # the shown atoms of one answer set, sorted
Status = Literal["success", "failure", "timeout", "error"]

_EXAMPLES = 3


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

    @property
    def passed(self) -> bool:
        """Whether the status is `success`."""
        return self.status == "success"


class Reference(NamedTuple):
    """The stored answer sets of an instance. Of an optimisation, only the optimal ones."""

    answers: Counter[frozenset[str]]
    partial: bool = False
    optimal: bool = False


def read_reference(data: bytes, name: str) -> Reference:
    """A solution file, as `clingo --outf=2` or `record` writes it."""
    document: Any = load_json(decode(data), name)
    output = from_json(document, name)
    witnesses = output.witnesses
    if not witnesses and output.result != "UNSATISFIABLE":
        raise InputError("it lists no answer set, yet does not say UNSATISFIABLE", Place(name))
    optimal = any(witness.costs for witness in witnesses)
    if optimal:  # clingo lists ever better answers, and then the first optimum once more
        best = [witness for witness in witnesses if witness.costs == witnesses[-1].costs]
        witnesses = best[1:] if len(best) - 1 == document.get("Models", {}).get("Optimal") else best
    answers = Counter(frozenset(witness.atoms) for witness in witnesses)
    return Reference(answers, output.more, optimal)


def judge(name: str, output: Output, reference: Reference, settings: Settings) -> Verdict:
    """Compare as multisets. Only what the run and the reference prove counts as a fault."""
    found = Counter(frozenset(witness.atoms) for witness in output.witnesses)
    stored = reference.answers
    verdict = Verdict(name, "success", 0, stored.total(), found.total(), output.more)
    if cause := _unfinished(output, settings):
        return verdict._replace(status="error", errors=(cause,))
    wants_all = not settings.correct and (settings.all_optima or not settings.optimize)
    if not output.more and found.items() == stored.items():  # the usual case, in a single pass
        return verdict._replace(notes=_notes(output, reference, settings))
    unlisted = Counter({answer: n for answer, n in found.items() if answer not in stored})
    absent = stored - found if wants_all or not found else Counter[frozenset[str]]()
    extra = Counter[frozenset[str]]() if reference.partial else unlisted
    verdict = verdict._replace(
        missing=Answers() if output.more else _some(absent),
        extra=_some(extra),
        duplicate=_some(found - stored - unlisted) if wants_all else Answers(),
        notes=_notes(output, reference, settings),
    )
    if verdict.extra.total:
        wrong = frozenset(verdict.extra.examples[0])
        nearest = min(stored, key=lambda answer: len(answer ^ wrong), default=None)
        verdict = verdict._replace(nearest=None if nearest is None else tuple(sorted(nearest)))
    if verdict.missing.total or verdict.extra.total or verdict.duplicate.total:
        return verdict._replace(status="failure")
    if unlisted and (absent or not wants_all):
        cause = "cannot tell: an answer set is not among the stored ones, but those are not all"
        return verdict._replace(status="error", errors=(cause,))
    if output.more and (absent or not wants_all or not reference.partial):
        capped = f"capped: only {plural(verdict.found, 'answer set')} checked"
        return verdict._replace(notes=(*verdict.notes, capped))
    return verdict


def _unfinished(output: Output, settings: Settings) -> str | None:
    if not output.witnesses and output.result != "UNSATISFIABLE":
        return f"clingo gave no answer set, and its result is {output.result}"
    if settings.optimizing and output.witnesses and output.result != "OPTIMUM FOUND":
        return "clingo proved no optimum"
    return None


def _some(answers: Counter[frozenset[str]]) -> Answers:
    shortest = sorted(answers, key=len)[:_EXAMPLES]
    return Answers(answers.total(), tuple(tuple(sorted(answer)) for answer in shortest))


def _notes(output: Output, reference: Reference, settings: Settings) -> tuple[str, ...]:
    notes: list[str] = []
    if reference.partial:
        notes.append("partial: the stored solutions say More: yes, so no answer counts as extra")
    if reference.optimal and not settings.optimizing:
        notes.append("the stored solutions are those of an optimisation: add -opt")
    if output.witnesses and len(set(atoms := output.witnesses[0].atoms)) < len(atoms):
        notes.append("an atom is shown twice; that counts as once here, but not in every checker")
    return tuple(notes)
