"""Each way in which an encoding can be wrong, as a hunt. It is right if all come up empty."""

from collections.abc import Iterator, Sequence

from solvers.harness.settings import AnswerMode
from solvers.review.proof.copies import ProgramCopy, paired
from solvers.review.proof.decision import FaultKind
from solvers.review.proof.hunt import Hunt
from solvers.review.proof.party import Party


def hunts(encoding: Party, model: Party, answers: AnswerMode, projects: bool) -> Iterator[Hunt]:
    """Those whose catch is sure to show in a real run come first."""
    optimal = answers in ("optimal", "all-optimal")
    if optimal:
        yield unanswered(model, encoding, "missing")
        yield unanswered(encoding, model, "extra")
        yield not_optimal(encoding, model, "extra")
    elif answers == "all":
        if encoding.program.costs:
            yield from cut_short(encoding)
        yield unmatched(encoding, model, "extra")
        yield unmatched(model, encoding, "missing")
    else:
        yield unanswered(model, encoding, "missing")
        if encoding.program.costs:  # a real run prints an optimum, and others only by chance
            yield unmatched(encoding, model, "extra", optimal=True)
        yield unmatched(encoding, model, "extra")
    if answers == "all-optimal":
        yield not_optimal(model, encoding, "missing")
    if answers in ("all", "all-optimal") and encoding.hides_guesses:
        yield duplicated(encoding, optimal, projects)
    if projects and answers != "some":
        yield from projected_away(encoding)


def unmatched(one: Party, other: Party, kind: FaultKind, optimal: bool = False) -> Hunt:
    """One has an answer that the other lacks."""
    hunt = Hunt(one.space, kind)
    answer = hunt.pick(one)
    hunt.deny(other, answer, same=True)
    if optimal:
        hunt.deny(one, None, below=answer.costs)
    return hunt


def unanswered(one: Party, other: Party, kind: FaultKind) -> Hunt:
    """One has an answer, and the other has none at all."""
    hunt = Hunt(one.space, kind)
    hunt.deny(other, hunt.pick(one))
    return hunt


def not_optimal(one: Party, other: Party, kind: FaultKind) -> Hunt:
    """An optimum of one is none of the other, which has an answer cheaper than any like it."""
    hunt = Hunt(one.space, kind)
    answer, better = hunt.pick(one), hunt.pick(other)
    hunt.deny(other, answer, same=True, within=better.costs)
    hunt.deny(one, better, below=answer.costs)
    return hunt


def duplicated(party: Party, optimal: bool, projects: bool) -> Hunt:
    """Two answer sets that clingo tells apart show the same."""
    hunt, first, second = _two(party, "duplicate")
    program, circuit = party.program, hunt.circuit
    circuit.forbid([circuit.differ(paired(first.shown, second.shown))])
    if projects:
        telling = [*program.conditions, *(program.projected or ())]
    else:
        telling = party.structure.rules if party.structure.has_head_cycle else party.pinned.guesses
    circuit.forbid([-_differ(hunt, first, second, list(telling))])
    if optimal:
        circuit.forbid([_costs_differ(hunt, first, second)])
        hunt.deny(party, None, below=first.costs)
    return hunt


def cut_short(party: Party) -> Iterator[Hunt]:
    """There are two answer sets, but with a `#minimize` clingo prints only ever cheaper ones.

    It surely drops one of two that cost the same, provided the instance grounds the statement.
    """
    for surely in (True, False):
        hunt, first, second = _two(party, "missing")
        circuit = hunt.circuit
        circuit.forbid([-circuit.differ(paired(first.shown, second.shown))])
        if surely:
            circuit.forbid([_costs_differ(hunt, first, second)])
            circuit.forbid([-x for terms in first.costs.values() for x, _ in terms])
        yield hunt


def projected_away(party: Party) -> Iterator[Hunt]:
    """`--project` takes two answer sets for one, though they differ in what they show or cost."""
    program = party.program
    # clasp leaves out of the projection whatever starts with an underscore.
    visible = [x for text, x in program.shown.items() if not text.startswith("_")]
    keys = [] if program.projected is None else [program.projected]
    if len(visible) < len(program.shown) or (program.costs and party.hides_guesses):
        keys.append(visible)
    for key in keys:
        hunt, first, second = _two(party, "missing")
        circuit = hunt.circuit
        circuit.forbid([_differ(hunt, first, second, key)])
        shows_other = circuit.differ(paired(first.shown, second.shown))
        circuit.forbid([-shows_other, -_costs_differ(hunt, first, second)])
        yield hunt


def _two(party: Party, kind: FaultKind) -> tuple[Hunt, ProgramCopy, ProgramCopy]:
    hunt = Hunt(party.space, kind)
    return hunt, hunt.pick(party), hunt.pick(party)


def _differ(hunt: Hunt, first: ProgramCopy, second: ProgramCopy, literals: Sequence[int]) -> int:
    return hunt.circuit.differ((first.literals[x], second.literals[x]) for x in literals)


def _costs_differ(hunt: Hunt, first: ProgramCopy, second: ProgramCopy) -> int:
    cheaper = hunt.circuit.cheaper
    return hunt.circuit.any_of(
        [cheaper(first.costs, second.costs), cheaper(second.costs, first.costs)]
    )
