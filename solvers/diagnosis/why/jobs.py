"""What runs in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from clingo import Symbol

from solvers.base.errors import InputError, Place
from solvers.diagnosis import growth
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.lint import suspicions
from solvers.diagnosis.lint.errors import errors
from solvers.diagnosis.span import Span
from solvers.diagnosis.syntax import signature_of
from solvers.diagnosis.tree import Tree
from solvers.diagnosis.warnings import warnings
from solvers.diagnosis.why import usage
from solvers.diagnosis.why.breakdown import breakdown
from solvers.diagnosis.why.causes import causes
from solvers.diagnosis.why.conflict import obstacles
from solvers.diagnosis.why.derivation import derivation
from solvers.diagnosis.why.reading import Reading
from solvers.diagnosis.why.request import CONST, OURS, Request
from solvers.diagnosis.why.run import LARGE, Run
from solvers.diagnosis.why.symptom import GROWING, Symptom
from solvers.engine.budget import GROUND_RULE, SECOND, Budget

_MOST_RULES = 5_000  # a longer text is read only once clingo has refused it
_HORIZON = 4  # at which an incremental program with no answer is looked into
_SECONDS, _TRIALS = 2, 2.5  # for trying changes; to a large program, the work of so many groundings
_GROUNDINGS = 12  # the same, for finding what conflicts


def check(request: Request) -> None:
    """An `InputError` if clingo would refuse the question or a constant."""
    if (question := request.question) and (faults := errors(Tree(question.rule))):
        raise question.error(faults[0].summary if faults[0].code == "unsafe" else "")
    if request.constants.text and (faults := errors(Tree(request.constants))):
        raise InputError(faults[0].summary, Place(CONST))


def read(request: Request) -> list[Finding] | None:
    """Why clingo refuses the program, or else its traps. None if it has too many rules to read."""
    if request.program.text.count(":-") > _MOST_RULES and not request.program.fault:
        return None
    tree = Tree(request.program)
    return errors(tree) or suspicions(tree)


def explain(
    request: Request, symptom: Symptom, traps: Sequence[Finding], budget: Budget
) -> Iterator[list[Finding]]:
    """Ever better lists of findings."""
    reading, question = Reading(request), request.question
    is_expected = bool(question and question.expected)
    traps = _with_warnings(request, symptom, traps)
    if symptom.error:
        fatal = [t for t in traps if t.code == "overflow" and t.level == "warning"]
        yield errors(Tree(request.program)) or [breakdown(reading.tree, symptom.error), *fatal]
    elif symptom.result == "satisfiable" or (symptom.is_met and is_expected):
        yield _remarks(reading, symptom, traps)
    elif symptom.result == "never" and not is_expected:
        yield [usage.on_the_way(reading, symptom)] if symptom.asked_costs else []
    else:
        yield from _traced(reading, symptom, traps, budget)


def _with_warnings(request: Request, symptom: Symptom, traps: Sequence[Finding]) -> list[Finding]:
    """Of absent atoms the traps say more than clingo does.

    A trap is more than a note where clingo warns too, and so is an idle part beside a symptom.
    """
    said = warnings(request.program, (each for each in symptom.warnings if " occur" not in each))
    lines, own = ({each.span[:2] for each in found} for found in (said, traps))
    is_amiss = symptom.result != "satisfiable"

    def is_sure(trap: Finding) -> bool:
        return trap.span[:2] in lines or (is_amiss and trap.code == "idle-part")

    raised = [each._replace(level="warning") if is_sure(each) else each for each in traps]
    return [*raised, *(each for each in said if each.span[:2] not in own)]


def _remarks(reading: Reading, symptom: Symptom, traps: Sequence[Finding]) -> list[Finding]:
    """On a program that does as it is asked."""
    if reading.request.question:
        ways = list(usage.how_to_see(reading, symptom))
        on_shows = [t for t in traps if t.span.quote.startswith("#show") and t.level != "note"]
        return [*on_shows, *ways] if ways and ways[0].code == "hidden" else [*ways, *on_shows]
    if not (reading.tree.rules or reading.bulk):
        return [
            Finding(
                "no-instance", "The files hold no rule or fact.", span=Span(reading.program.name)
            )
        ]
    lacking = [*filter(None, (usage.no_instance(reading), usage.no_constant(reading, traps)))]
    told = {name for finding in lacking for name in finding.names}
    found = [*lacking, *usage.unprinted(reading), *(t for t in traps if not told & {*t.names})]
    return sorted(found, key=lambda finding: finding.level == "note")


def _traced(
    reading: Reading, symptom: Symptom, traps: Sequence[Finding], budget: Budget
) -> Iterator[list[Finding]]:
    is_open_ended = symptom.result == "endless" or (
        symptom.result == "unsatisfiable" and symptom.is_last_step
    )
    horizon = min(symptom.horizon, _HORIZON) if is_open_ended else symptom.horizon
    size = symptom.size * (horizon + 1) // (symptom.horizon + 1)
    account, near = None, dict[Span, Remark]()
    if symptom.is_met:
        account, near = derivation(reading, reading.parsed(horizon), _answer(reading, symptom))
        if reading.request.answer:
            yield [account]
            return
    elif symptom.asked_costs:
        account = _too_costly(reading, symptom)
    else:
        asked = symptom.result == "never"
        part = budget.part(0.7, _SECONDS + _GROUNDINGS * GROUND_RULE * size / SECOND)
        with suppress(RuntimeError):
            for account in obstacles(reading, reading.parsed(horizon), asked, size, part):
                yield [account]
    seconds = _SECONDS if size < LARGE else _TRIALS * GROUND_RULE * size / SECOND
    for found in causes(reading, symptom, account, list(near), traps, budget.part(most=seconds)):
        # Of the constraints that nearly apply, the one that is a cause was meant to.
        spans = (reading.tree.statement_around(each.span) for each in found)
        meant = [near[s] for each in spans if each and (s := reading.tree.span(each)) in near]
        miss = [*meant, *near.values()][:1]
        yield [
            each._replace(evidence=(*each.evidence, *miss)) if each is account else each
            for each in found
        ]


def _answer(reading: Reading, symptom: Symptom) -> set[Symbol]:
    run = Run(reading.request, reading.asking.prepared(reading.program.text), Budget())
    next(None for _ in run.steps() if run.horizon == symptom.horizon)
    asked = run.ask(reading.asking.rules)
    if reading.request.answer and (
        own := run.atoms([asked, *_showing(run, reading)], symptom.costs)
    ):
        return own
    return run.atoms([asked], symptom.costs)


def _showing(run: Run, reading: Reading) -> list[int]:
    """Assumptions by which just the atoms of the request's answer hold, of the shown predicates."""
    answer = set(reading.request.answer)
    return [
        atom.literal if str(atom.symbol) in answer else -atom.literal
        for atom in run.control.symbolic_atoms
        if atom.literal and not atom.symbol.name.startswith(OURS)
        if (predicate := signature_of(atom.symbol)) and reading.tree.is_shown(predicate)
    ]


def _too_costly(reading: Reading, symptom: Symptom) -> Finding:
    own, least = map(usage.costs_text, (symptom.asked_costs, symptom.costs))
    message = f"The rules allow it, but at a cost of {own} or more, and the optimum is {least}."
    spans = [reading.tree.span(each) for each in reading.tree.costs]
    words = ["The costs come from:", *["And from:"] * 3]
    return Finding("blocked", message).plus(*map(Remark, words, spans))


def runaway(
    request: Request, symptom: Symptom, traps: Sequence[Finding], seconds: float
) -> list[Finding]:
    """The rule that grows. A trap in it, or in a recursion with it, tells what it lacks."""
    reading = Reading(request)
    parsed, tree = reading.parsed(symptom.horizon + 1), reading.tree
    rule = growth.watch(parsed, seconds).costliest
    sure = [trap for trap in traps if trap.level == "warning"]
    if not (rule and (costliest := tree.statement_around(rule))):
        return sure
    feeding = {costliest, *tree.beneath([costliest])}
    growing = [t for t in traps if t.code in GROWING and tree.statement_around(t.span) in feeding]
    is_told = any(tree.statement_around(trap.span) is costliest for trap in growing)
    own = [] if is_told else [growth.finding(parsed, rule)]
    return [*growing, *own, *(trap for trap in sure if trap not in growing)]
