"""One search, from an encoding to an unconfirmed repair. Run it only within a worker."""

from collections.abc import Iterator, Sequence

from solvers.base.errors import InputError
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint import lint
from solvers.diagnosis.lint.errors import errors_on
from solvers.diagnosis.splices import Splice, applied
from solvers.diagnosis.tree import Tree
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.program import EMPTY, Program, with_libraries
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.repair import patch
from solvers.review.repair.catalogue import Catalogue
from solvers.review.repair.checklist import Checklist, RequirementCheck
from solvers.review.repair.fault_finder import FaultFinder
from solvers.review.repair.interface import interface_of
from solvers.review.repair.locator import Locator
from solvers.review.repair.passes import LAST_OF_ONE_RULE, PASSES
from solvers.review.repair.patch import Sources
from solvers.review.repair.plans import Plan, Planner
from solvers.review.repair.ranking import Ranking, first_three
from solvers.review.repair.report import Repair
from solvers.review.repair.search import PlanSearch
from solvers.review.repair.trials import Trial

_SYMPTOMS = {
    "extra": "Your encoding gives an answer that is no solution.",
    "missing": "Your encoding misses a solution.",
    "duplicate": "Your encoding gives a solution more than once.",
    "error": "clingo reports an error in your encoding.",
    "slow": "Your encoding does not finish even on a small instance.",
}
_OF_OPTIMA = {
    "extra": "Your encoding gives an answer that is not an optimal solution.",
    "missing": "Your encoding misses an optimal solution.",
}
REFUSED = "clingo refuses your encoding."
_SWAP = "No repair was found that keeps a part of your encoding."
_MOST_SYNTAX_ERRORS = 30
_CURING, _CURING_EACH = 30_000, 220  # work for a syntax error, and for each character of the text
_GUARDS = 4  # stored instances that an edit must not spoil


def attempt(
    assignment: Assignment,
    encoding: Program,
    tests: Sequence[Test],
    sources: Sources | None,
    budget: Budget,
) -> Iterator[str | Repair]:
    """What it is doing, and ever better results. Without `sources`, only the suspects are sought.

    A result of `right` or `repaired` says only that no fault was found so far.
    """
    encoding = with_libraries(encoding, (test.instance for test in tests))
    written, tree, errors = sources, Tree(encoding), list[Finding]()
    while error := next(lint(tree, Interface(), "syntax"), None):
        budget.spend(_CURING + _CURING_EACH * len(encoding.text))
        errors.append(error)
        yield Repair("located", first_three(errors), REFUSED)
        if not error.cures[0].splices or len(errors) > _MOST_SYNTAX_ERRORS or budget.exhausted:
            return
        cure = error.cures[0].splices
        if (code := _cured(encoding, cure)) is None:
            return
        sources = sources and patch.patched(encoding, sources, cure, tidy=False)
        tree = Tree(encoding := encoding._replace(text=code))
    yield "looking for a fault"
    finder = FaultFinder(assignment, encoding, tests, budget)
    refusals = _refusals(assignment, encoding, tests)
    for step in _steps(
        assignment, tree, tests, finder, budget, sources is not None, bool(refusals)
    ):
        if isinstance(step, str):
            yield step
            continue
        found, splices = step
        # A repair that can be confirmed knows better how to bind a variable.
        mends = found.result == "repaired" and assignment.model and assignment.space
        if certain := [each for each in refusals if not (mends and each.code == "unsafe")]:
            result = "located" if found.result == "wrong" else found.result
            found = found._replace(result=result, suspects=first_three([*certain, *found.suspects]))
        if errors:
            result = {"right": "repaired", "wrong": "located"}.get(found.result, found.result)
            suspects = first_three([*errors, *found.suspects])
            found = found._replace(result=result, suspects=suspects, symptom=REFUSED)
        if found.result == "repaired" and written and sources:
            found = _with_edits(
                found, encoding, written, patch.patched(encoding, sources, splices, tidy=True)
            )
        yield found


def _cured(encoding: Program, cure: Sequence[Splice]) -> str | None:
    """None if it would gain an `#include` or a `#script`, which nobody has let through."""
    try:
        code = lexer.separated(applied(encoding.text, cure), encoding.name)[0]
    except InputError:
        return None
    new, old = ([each[0] for each in lexer.scripts(text)] for text in (code, encoding.text))
    return None if new != old or any(lexer.stray_includes(code)) else code


def _refusals(assignment: Assignment, encoding: Program, tests: Sequence[Test]) -> list[Finding]:
    """On the smallest instance, whose constants may make a rule safe or clash with a `#const`."""
    instance = min(
        (test.instance for test in tests), key=lambda each: len(each.text), default=EMPTY
    )
    found = errors_on(encoding, instance, assignment.settings.options)
    own = (each for each in found if each.span.file in encoding.files)
    return [each._replace(evidence=(), cures=each.cures[:1]) for each in own]


def _steps(
    assignment: Assignment,
    tree: Tree,
    tests: Sequence[Test],
    finder: FaultFinder,
    budget: Budget,
    thorough: bool,
    refused: bool,
) -> Iterator[str | tuple[Repair, Sequence[Splice]]]:
    code, bench = tree.program.text, finder.bench
    if finder.holds(code) and not refused:
        yield Repair("right"), ()
        return
    planner = Planner(assignment, tree, interface_of(assignment, tests, tree), budget)
    catalogue = Catalogue(planner)
    ranking = Ranking(planner, catalogue, finder)
    known = Repair("wrong", symptom=REFUSED) if refused else _by_symptom(bench.trials[0], code)
    yield _located(known, first_three(ranking.by_reading())), ()
    yield "proving each requirement"
    checker = RequirementCheck(assignment, tree.program, budget)
    listed = Checklist() if refused or not assignment.model else checker.seen(bench.trials)
    if thorough and assignment.space and assignment.model and not refused:
        listed = finder.checklist(checker)
    locator = Locator(planner, catalogue, finder, listed.unmet)
    listed = Checklist(listed.breaches) if locator.loses else listed
    claims = *known.claims, *listed.breaches, *listed.proofs
    known = known._replace(
        unmet=listed.unmet, met=listed.met, met_within=listed.within, claims=claims
    )
    known = _located(known, ranking.by_trial(locator))
    yield known, ()
    catalogue.weights = locator.weights
    finder.add_passed(code, _GUARDS)
    search = PlanSearch(planner, catalogue, finder, locator.order)

    def repaired(plan: Plan, others: Sequence[Plan] = ()) -> tuple[Repair, Sequence[Splice]]:
        suspects = ranking.by_repair(plan, others, locator, LAST_OF_ONE_RULE in search.ended)
        return known._replace(result="repaired", suspects=suspects), planner.splices(plan) or ()

    for step in search.run(PASSES):
        yield step if isinstance(step, str) else repaired(step)
    known = known._replace(passes=search.tallies)
    if search.best:
        yield repaired(search.best, search.others)
    else:
        swaps = any(map(planner.is_swap, search.coarse))
        if search.finished and assignment.space and assignment.model:  # more time would not help
            known = known._replace(note=_SWAP if swaps else "No repair was found.")
        passing = [plan for plan in search.others if not planner.is_swap(plan)]
        yield _located(known, ranking.by_trial(locator, passing)), ()


def _by_symptom(trial: Trial, code: str) -> Repair:
    """How it fails there, and no more."""
    symptom, optimal = trial.symptom(code) or "error", trial.mode.optimizing
    if symptom not in ("extra", "missing") or not (trial.extra or trial.missing):
        return Repair("wrong", symptom=_SYMPTOMS[symptom])
    answer = (trial.extra or trial.missing)[0]
    kind = "illegal" if optimal and answer in trial.illegal else symptom
    claim = Claim(kind, trial.test.instance.text, tuple(sorted(answer)))
    words = _OF_OPTIMA.get(kind) if optimal else None
    return Repair("wrong", symptom=words or _SYMPTOMS[symptom], claims=(claim,))


def _located(known: Repair, suspects: tuple[Finding, ...]) -> Repair:
    return known._replace(result="located" if suspects else "wrong", suspects=suspects)


def _with_edits(found: Repair, encoding: Program, old: Sources, new: Sources) -> Repair:
    whole = patch.standalone(encoding, new)
    others_stay = all(new[name] == old[name] for name in old if name != encoding.name)
    return found._replace(
        edits=tuple(patch.line_edits(old, new)),
        diff=patch.diff(old, new),
        repaired=new[encoding.name] if others_stay else whole,
        standalone=whole,
    )
