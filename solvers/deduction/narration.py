"""Joining a puzzle's clauses into an argument."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from solvers.base.words import listing
from solvers.core.explainer import Words, sentence
from solvers.core.proofs import Bound, Proof, Reason

_MOST_RULES = 12  # that one sentence lists
_MOST_CLAIMS = 6


class Stretch(NamedTuple):
    """One inference on the way to a contradiction, with all that evidently follows from it."""

    line: Reason | Proof | None  # None stands for the supposition
    clauses: list[str]
    effects: list[Reason]


def argument(words: Words, proof: Proof) -> str:
    """A proof in whole sentences."""
    if not proof.supposed:
        return " ".join(sentence(words.deduction(reason)) for reason in proof.reasons())
    opening = f"Suppose {words.claim(proof.supposed, supposed=True)}."
    return f"{opening} {contradiction(words, proof)} So {words.claim(proof.forces[0])}."


def contradiction(words: Words, proof: Proof) -> str:
    """The way from a proof's supposition, or from the bare board, to a broken rule."""
    if not proof.lines:
        rules = [words.rule(rule) for rule in proof.rules[:_MOST_RULES]]
        rules += [f"{more} more"] if (more := len(proof.rules) - len(rules)) else []
        return f"Then every way of going on breaks one of these rules: {'; '.join(rules)}."
    return " ".join(map(sentence, _clauses(words, proof)))


def findings(words: Words, bounds: Sequence[Bound]) -> str:
    """What a search has shown, without an argument."""
    claims = [words.claim(bound) for bound in bounds[:_MOST_CLAIMS]]
    claims += [f"and {more:,} more"] if (more := len(bounds) - len(claims)) else []
    opening = "What else all solutions share takes too many cases to tell."
    return f"{opening} A search through them shows this: {'; '.join(claims)}."


def stretches(words: Words, proof: Proof) -> list[Stretch]:
    """The way to a contradiction. The first is the supposition, which has only its effects."""
    *ahead, broken = proof.lines
    told = [Stretch(None, [], [])]
    named: Sequence[Bound] = [proof.supposed] if proof.supposed else []
    then = "then " if proof.supposed else ""
    for evident, lines in groupby(ahead, lambda line: isinstance(line, Reason) and line.evident):
        if evident:
            told[-1].effects.extend(line for line in lines if isinstance(line, Reason))
            told[-1].clauses.extend(words.effects(told[-1].effects, named))
            named, then = [], "then "
            continue
        for line in lines:
            told.append(Stretch(line, [then + _link(words, line)], []))
            named = line.forces if isinstance(line, Reason) and _leaves_one_way(line) else []
            then = "now " if then == "then " else "then "
    assert isinstance(broken, Reason)
    failure = ("but then " if ahead else then) + words.failure(broken)
    return [*told, Stretch(broken, [failure], [])]


def _clauses(words: Words, proof: Proof) -> Iterator[str]:
    return (clause for stretch in stretches(words, proof) for clause in stretch.clauses)


def _leaves_one_way(reason: Reason) -> bool:
    """Whether its sentence ends on a single move, which the next can then call "that"."""
    return sum(low < high for low, high in reason.before.values()) == 1


def _link(words: Words, line: Reason | Proof) -> str:
    if isinstance(line, Reason):
        return words.deduction(line)
    assert line.supposed
    case = f"{words.claim(line.supposed, supposed=True)}: {'; '.join(_clauses(words, line))}"
    return f"{words.claim(line.forces[0])}, for suppose {case}"


def reference(steps: Sequence[int]) -> str:
    """A pointer to earlier steps."""
    numbers = listing(map(str, steps))
    return f" (This uses step{'s' if len(steps) > 1 else ''} {numbers}.)" if steps else ""


def supposed(proof: Proof) -> tuple[Bound, ...]:
    """The supposition of a proof, and all that holds only on the way to the contradiction."""
    bounds = [proof.supposed] if proof.supposed else []
    for line in proof.lines:
        bounds += [*supposed(line), *line.forces] if isinstance(line, Proof) else said(line)
    return tuple(bounds) if proof.supposed or any(bound.at_least for bound in bounds) else ()


def said(reason: Reason) -> Sequence[Bound]:
    """A rule that wants more is told with all that it places, though the proof may need less."""
    if not (reason.at_least and reason.forces):
        return reason.forces
    spare = sum(known.high for known in reason.before.values()) - reason.limit
    least = ((unknown, low, high - spare) for unknown, (low, high) in reason.before.items())
    return [Bound(unknown, True, value) for unknown, low, value in least if value > low]
