"""An argument from a supposition, cut into parts that each have a picture of their own."""

from collections.abc import Iterable, Iterator

from solvers.core.cells import Cell
from solvers.core.explainer import Insight, Words, sentence
from solvers.core.proofs import Bound, Proof, Reason
from solvers.deduction import narration

Part = tuple[str, Insight]  # with a word for its place in the argument


def parts(words: Words, step: Insight) -> list[Part]:
    """The supposition, each consequence, the contradiction and the conclusion.

    Only the last part decides anything. A step that supposes nothing stays whole.
    """
    proof = step.proof
    if not proof or not (proof.supposed or any(isinstance(line, Proof) for line in proof.lines)):
        return [("", step)]
    opening, argument, closing = step.reason.partition(narration.contradiction(words, proof))
    conclusion = step._replace(reason=closing.strip(), supposes=())
    if proof.lines:
        way = list(_way(words, proof, opening.strip(), ()))
    else:
        way = [("supposition", step._replace(reason=opening + argument, forces=()))]
    return [*way, ("conclusion", conclusion._replace(cells=()) if proof.supposed else conclusion)]


def _way(words: Words, proof: Proof, opening: str, held: tuple[Bound, ...]) -> Iterator[Part]:
    """The parts up to the broken rule. `held` is what is supposed already, and follows from it."""
    for line, clauses, effects in narration.stretches(words, proof):
        cells: Iterable[Cell] = ()
        if line is None:
            phase = "supposition" if proof.supposed else ""
            held += (proof.supposed,) if proof.supposed else ()
            told = [opening, *map(sentence, clauses)]
        elif isinstance(line, Proof):
            yield from _side_case(words, line, proof.supposed, held)
            phase = "side case, conclusion"
            held += line.forces
            still = proof.supposed and f", still supposing that {words.claim(proof.supposed, True)}"
            told = [f"So {words.claim(line.forces[0])}{still or ''}.", *map(sentence, clauses[1:])]
        else:
            phase = "consequence" if line.forces else "contradiction"
            held += tuple(narration.said(line))
            told, cells = map(sentence, clauses), _place(words, line)
        held += tuple(bound for effect in effects for bound in narration.said(effect))
        yield phase, Insight("deduction", " ".join(told), cells=tuple(cells), supposes=held)


def _side_case(
    words: Words, case: Proof, within: Bound | None, held: tuple[Bound, ...]
) -> Iterator[Part]:
    assert case.supposed
    opening = f"Suppose {'also that ' if within else ''}{words.claim(case.supposed, True)}."
    return ((f"side case, {phase}", part) for phase, part in _way(words, case, opening, held))


def _place(words: Words, reason: Reason) -> list[Cell]:
    return sorted({cell for name in (reason.rule, *reason.places) for cell in words.cells(name)})
