"""An explanation as a whole: how it ends, and its frames for the step player."""

from collections.abc import Iterator, Sequence
from itertools import tee

from solvers.base.words import plural
from solvers.core.explainer import Insight, sentence
from solvers.core.puzzle import Board
from solvers.core.scene import Film, Frame, Tone
from solvers.deduction.explanation import explanation, replay
from solvers.deduction.parts import parts, unfolded
from solvers.deduction.rating import difficulty

_SOLVED = "The board is solved."
_TONES: dict[str, Tone] = {"easy": "good", "hard": "note", "choice": "note", "conflict": "bad"}


def summary(steps: Sequence[Insight]) -> str:
    """How an explanation ends, and how hard it was."""
    if steps and steps[-1].kind == "conflict":
        return "There is no solution."
    if steps and steps[-1].kind == "choice":
        return f"More than one solution is left after {plural(len(steps) - 1, 'step')}."
    solved = f"Solved in {plural(len(steps), 'step')}."
    effort, number = max(((s.effort, -n) for n, s in enumerate(steps, 1)), default=(0, 0))
    hardest = f" (the hardest is step {-number})" if effort > 1 else ""
    return f"{solved} Difficulty: {difficulty(effort)}{hardest}." if effort else solved


def film(board: Board, steps: Sequence[Insight]) -> Film:
    """An explanation for the step player."""
    module = explanation(board)
    words = module.words(board) if module.REASONED is True else None

    def pieces() -> Iterator[tuple[Insight, str, str, bool]]:
        """For each frame: what it shows, its kind and phase, and whether it continues a step."""
        for number, step in enumerate(steps, 1):
            ending = [_SOLVED] if number == len(steps) and step.kind == "deduction" else []
            text = " ".join([step.reason, *map(sentence, step.notes), *ending])
            whole = step._replace(reason=text)
            for each in unfolded(words, whole) if words else [whole]:
                kind = difficulty(each.effort) if each.effort else each.kind
                cut = parts(words, each) if words else [("", each)]
                yield from ((part, kind, phase, i > 0) for i, (phase, part) in enumerate(cut))

    def frames() -> Iterator[Frame]:
        # Part by part, so that a supposition is drawn on the board without its conclusion.
        shown, labels = tee(pieces())
        replayed = replay(part for part, *_ in shown)
        for (part, known), (_, kind, phase, continues) in zip(replayed, labels, strict=True):
            yield module.frame(board, known, part)._replace(
                kind=kind, tone=_TONES.get(kind, "plain"), phase=phase, continues=continues
            )

    opening = Frame("The board as it is set." + ("" if steps else f" {_SOLVED}"))
    return Film("explanation", opening, frames(), module.legend(), summary(steps))
