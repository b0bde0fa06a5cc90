"""Working out why a verdict failed. It runs the encoding, so call it only within a `Worker`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from clingo import Number, Symbol, parse_term

from solvers.core.cells import Cell
from solvers.core.puzzle import Board, Violation
from solvers.core.words import plural
from solvers.course import boards
from solvers.course.analysis import causes, growth, pinning
from solvers.course.analysis.parsed import Parsed
from solvers.course.analysis.pinning import Suspect
from solvers.course.analysis.syntax import Signature, signature_of
from solvers.course.findings import Finding, Reason
from solvers.harness.judging import Answer, Verdict, read_reference
from solvers.harness.program import Program
from solvers.harness.report import atoms_line
from solvers.harness.settings import Settings
from solvers.harness.suite import Case
from solvers.play.drawing import Drawing

_MISPLACED, _LACKING = ("placement", "limit"), ("dark", "connected")  # rules of the puzzles
_MOST_VIOLATIONS = 3
_MOST_ANSWERS = 20  # stored answers in which to look for the predicates that must be shown


def diagnose(
    encoding: Program, case: Case, verdict: Verdict, settings: Settings
) -> Iterator[Finding]:
    """The simple causes, then one wrong answer of each kind.

    A finding that takes long to complete is first given as a draft under the same headline.
    """
    parsed = Parsed(encoding, case.instance)
    if verdict.stop:
        yield from _stopped(parsed, verdict, settings)
        return
    stored = list(read_reference(case.solution or b"", case.solution_name).answers)
    board = boards.recognise(case.instance.text, stored[0] if stored else None)
    wanted = _symbols({atom for answer in stored[:_MOST_ANSWERS] for atom in answer})
    shown = _symbols({atom for answer in verdict.extra.examples for atom in answer})
    wrong_show = list(causes.wrong_show(parsed, wanted, shown))
    yield from wrong_show
    yield from causes.own_instance(parsed, _inputs(board))
    yield from causes.undefined(parsed, _inputs(board))
    stray = [] if settings.optimizing else list(causes.stray_minimize(parsed, bool(board)))
    yield from stray
    if wrong_show:  # then every answer differs, and to say how would bury the cause
        return
    yield from causes.unused(parsed)
    if verdict.extra.examples:
        yield from _extra(parsed, board, verdict, settings.optimizing)
    if verdict.missing.examples and not stray:
        yield from _missing(parsed, board, verdict)
    if verdict.duplicate.examples:
        yield from _duplicate(parsed, verdict.duplicate.examples[0])


def _symbols(atoms: set[str] | Answer) -> set[Symbol]:
    return set(map(parse_term, atoms))


def _inputs(board: Board | None) -> set[tuple[str, int]]:
    with suppress(ImportError):
        if board:
            return {(p.meta.name, p.meta.arity) for p in board.puzzle.input_predicates()}
    return set()


def _stopped(parsed: Parsed, verdict: Verdict, settings: Settings) -> Iterator[Finding]:
    if verdict.phase == "solving":
        advice = "Guess less: choose only among what can be right, and derive the rest from that."
        guesses = dict.fromkeys(d.rule.quote for d in parsed.definitions if d.guessed)
        reasons = [Reason("This rule guesses:", quote) for quote in list(guesses)[:3]]
        headline = "Grounding finished; it is the search that goes past the limit."
        yield Finding("search", headline, (*reasons, Reason(advice)))
    elif parsed.single_shot:
        sizes, ended = growth.watch(parsed, settings.seconds)
        if sizes and (not ended or verdict.phase == "grounding" or verdict.stop == "memory"):
            yield growth.finding(parsed, sizes)


def _extra(
    parsed: Parsed, board: Board | None, verdict: Verdict, optimizing: bool
) -> Iterator[Finding]:
    answer = verdict.extra.examples[0]
    solution = boards.decoded(board, answer) if board else None
    broken = list(board.puzzle.violations(solution)) if board and solution else []
    # The other rules are checked without a misplaced atom, so what they say could mislead.
    broken = [violation for violation in broken if violation.rule in _MISPLACED] or broken
    listed = broken[:_MOST_VIOLATIONS]
    marks = tuple(cell for violation in listed for cell in violation.cells)
    drawing = Drawing(board, solution, marks) if board and solution else None
    reasons = [Reason(f"It breaks a rule: {violation.message}.") for violation in listed]
    if more := len(broken) - len(listed):
        reasons.append(Reason(f"It has {plural(more, 'more fault')}."))
    headline = "Your encoding accepts this answer, which is no solution."
    if not broken:
        headline = "Your encoding accepts an answer that is not among the solutions."
        reasons += _against(answer, verdict.nearest)
        reasons += causes.costs(parsed) if optimizing and verdict.nearest is not None else ()
    draft = Finding("extra", headline, tuple(reasons), drawing)
    yield draft
    if parsed.single_shot:
        atoms = _symbols(answer)
        suspect = partial(_suspect, broken, atoms, parsed.given)
        yield from _completed(draft, pinning.why_accepted(parsed, atoms, suspect))


def _suspect(
    broken: list[Violation], shown: set[Symbol], given: set[Signature], true: set[Symbol]
) -> Suspect | None:
    """A misplaced atom, an unmet clue, a cell that is left out, or one of two atoms that clash."""

    def at(cells: Sequence[Cell], atoms: Iterable[Symbol]) -> list[Symbol]:
        place = [Number(number) for cell in cells for number in cell]
        return sorted(atom for atom in atoms if atom.arguments[: len(place)] == place)

    for rule, _, cells in broken[:1]:
        if rule in _MISPLACED and (atoms := at(cells, shown)):
            return Suspect(atoms, "misplaced")
        if rule in _LACKING:
            return Suspect(at(cells[:1], true), "lacking")
        facts = (atom for atom in true if signature_of(atom) in given)
        if rule == "clue" and (atoms := at(cells[:1], facts)):
            return Suspect(atoms, "unchecked")
        clashing = [at([cell], (a for a in shown if len(a.arguments) == 2)) for cell in cells]
        if clashing and all(clashing):
            return Suspect(clashing[0], "unchecked")
    return None


def _completed(draft: Finding, reasons: Iterator[Reason]) -> Iterator[Finding]:
    for reason in reasons:
        draft = draft._replace(reasons=(*draft.reasons, reason))
        yield draft


def _against(answer: Answer, nearest: Answer | None) -> Iterator[Reason]:
    if nearest is None:
        yield Reason(f"The instance has no solution, yet you get: {atoms_line(answer)}")
        return
    if added := set(answer) - set(nearest):
        yield Reason(f"Unlike the nearest solution, it has: {atoms_line(added)}")
    if lacking := set(nearest) - set(answer):
        yield Reason(f"Unlike the nearest solution, it lacks: {atoms_line(lacking)}")


def _missing(parsed: Parsed, board: Board | None, verdict: Verdict) -> Iterator[Finding]:
    answer, drawing = verdict.missing.examples[0], None
    if board and (solution := boards.decoded(board, answer)):
        extras = [boards.decoded(board, extra) for extra in verdict.extra.examples[:1]]
        drawn = [board.puzzle.text(board, extra) for extra in extras if extra]
        drawing = None if board.puzzle.text(board, solution) in drawn else Drawing(board, solution)
    reasons = [] if drawing else [Reason(atoms_line(answer))]
    draft = Finding("missing", "Your encoding misses this solution.", tuple(reasons), drawing)
    yield draft
    if parsed.single_shot:
        yield from _completed(draft, pinning.why_missing(parsed, _symbols(answer)))


def _duplicate(parsed: Parsed, answer: Answer) -> Iterator[Finding]:
    headline = "Your encoding gives one solution more than once."
    draft = Finding("duplicate", headline, (Reason(atoms_line(answer)),))
    yield draft
    if parsed.single_shot:
        yield from _completed(draft, pinning.why_twice(parsed, _symbols(answer)))
