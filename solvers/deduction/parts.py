"""An argument, cut into parts that each have a picture of their own."""

from collections.abc import Iterator

from solvers.core.cells import Cell
from solvers.core.explainer import Insight, Words, sentence
from solvers.core.proofs import Bound, Proof, Reason
from solvers.deduction import narration

Part = tuple[str, Insight]  # with a word for its place in the argument


def unfolded(words: Words, step: Insight) -> Iterator[Insight]:
    """A conflict as a step for each deduction, then the broken rule, then the rules at fault.

    Any other step stays as it is, and so does a conflict without deductions.
    """
    proof = step.proof
    if step.kind != "conflict" or not proof or len(proof.lines) < 2:
        yield step
        return
    opening, _, closing = step.reason.partition(narration.contradiction(words, proof))
    for line, clauses, effects in narration.stretches(words, proof):
        told = list(map(sentence, clauses))
        forces = [bound for effect in effects for bound in narration.said(effect)]
        each = Insight("deduction", "")
        if isinstance(line, Proof):
            told[0], forces = narration.argument(words, line), [*line.forces, *forces]
            each = each._replace(proof=line)
        elif line:
            forces = [*narration.said(line), *forces]
            each = Insight("deduction" if forces else "conflict", "", cells=_place(words, line))
        if told:
            reason, opening = opening + " ".join(told), ""
            yield each._replace(reason=reason, forces=tuple(forces), decides=tuple(forces))
    yield step._replace(reason=closing.strip(), supposes=(), proof=None)


def parts(words: Words, step: Insight) -> list[Part]:
    """The supposition, each consequence, the contradiction and the conclusion.

    Only the last part decides anything. A step that supposes nothing stays whole.
    """
    proof = step.proof
    if not proof or not proof.supposed:
        return [("", step)]
    opening, argument, closing = step.reason.partition(narration.contradiction(words, proof))
    conclusion = step._replace(reason=closing.strip(), cells=(), supposes=())
    if proof.lines:
        way = list(_way(words, proof, opening.strip(), ()))
    else:
        whole = step._replace(reason=opening + argument, forces=(), decides=())
        way = [("supposition", whole)]
    return [*way, ("conclusion", conclusion)]


def _way(words: Words, proof: Proof, opening: str, held: tuple[Bound, ...]) -> Iterator[Part]:
    """The parts up to the broken rule. `held` is what is supposed already, and follows from it."""
    assert proof.supposed
    for line, clauses, effects in narration.stretches(words, proof):
        cells: tuple[Cell, ...] = ()
        if line is None:
            phase = "supposition"
            held += (proof.supposed,)
            told = [opening, *map(sentence, clauses)]
        elif isinstance(line, Proof):
            yield from _side_case(words, line, held)
            phase = "side case, conclusion"
            held += line.forces
            still = f"still supposing that {words.claim(proof.supposed, True)}"
            told = [f"So {words.claim(line.forces[0])}, {still}.", *map(sentence, clauses[1:])]
        else:
            phase = "consequence" if line.forces else "contradiction"
            held += tuple(narration.said(line))
            told, cells = map(sentence, clauses), _place(words, line)
        held += tuple(bound for effect in effects for bound in narration.said(effect))
        yield phase, Insight("deduction", " ".join(told), cells=cells, supposes=held)


def _side_case(words: Words, case: Proof, held: tuple[Bound, ...]) -> Iterator[Part]:
    assert case.supposed
    opening = f"Suppose also that {words.claim(case.supposed, True)}."
    return ((f"side case, {phase}", part) for phase, part in _way(words, case, opening, held))


def _place(words: Words, reason: Reason) -> tuple[Cell, ...]:
    names = reason.rule, *reason.places
    return tuple(sorted({cell for name in names for cell in words.cells(name)}))
