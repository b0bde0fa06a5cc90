"""Explaining a board as a person would solve it, for any puzzle with an `explanation` module.

reasoner   finds the simplest deduction, again and again
teller     tells those that lead to a move, as steps
narration  joins the puzzle's clauses into an argument
faults     a board without a solution, and a move that is wrong
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from typing import Any, cast

from solvers.core.deduction.proofs import Bound, Range
from solvers.core.deduction.rating import difficulty
from solvers.core.deduction.rulebook import Name
from solvers.core.errors import InputError
from solvers.core.explaining import Explanation, Known, Step, sentence
from solvers.core.limits import MAX_INTEGER
from solvers.core.puzzle import Board, Solution
from solvers.core.scene import Film, Frame, Tone
from solvers.core.words import plural
from solvers.play.explaining import faults
from solvers.play.explaining.case import Case
from solvers.play.explaining.teller import Teller

_TONES: dict[str, Tone] = {"easy": "good", "hard": "note", "choice": "note", "conflict": "bad"}


def explanation(board: Board) -> Explanation:
    """The module that explains this board's puzzle."""
    module = board.puzzle.extension("explanation")
    if not module:
        raise InputError(f"{board.puzzle.title} has no explanations; solve shows the way")
    return cast(Explanation, module)


def explain(board: Board) -> Generator[Step, None, None]:
    """Deductions from the empty board on. They end in the solution, or in an open choice.

    A board without a solution gets just one step, its conflict.
    """
    module: Any = explanation(board)
    if hasattr(module, "steps"):
        yield from module.steps(board)
        return
    case = Case(board, module)
    if not case.solutions:
        yield faults.conflict(case)
        return
    yield from chain.from_iterable(Teller(case, case.solutions[0]).rounds())


def hint(board: Board, partial: Solution | None = None) -> list[Step]:
    """The simplest next move, after any steps that it rests on. Or else what is wrong."""
    module: Any = explanation(board)
    if hasattr(module, "steps"):
        if partial:
            raise InputError("this puzzle is not filled in move by move; use check")
        return list(islice(module.steps(board), 1))
    case = Case(board, module)
    if not case.solutions:
        return [faults.conflict(case)]
    if partial and not any(board.puzzle.violations(partial)):
        return [Step("solved", "The board is solved.")]
    moves: list[Bound] = module.moves(partial) if partial else []
    found = (partial and faults.misplaced(partial)) or faults.completion(case, moves)
    if isinstance(found, Step):
        return [found]
    steps = next(Teller(case, found, moves, direct=True).rounds(), list[Step]())
    if steps and steps[-1].kind == "choice":
        return steps[-1:]
    moved = any(bound.at_least for step in steps for bound in step.forces)
    return steps if moved else [Step("solved", "The board is solved.")]


def summary(steps: Sequence[Step]) -> str:
    """How an explanation ends, and how hard it was."""
    if steps and steps[-1].kind == "conflict":
        return "There is no solution."
    if steps and steps[-1].kind == "choice":
        return f"More than one solution is left after {plural(len(steps) - 1, 'step')}."
    solved = f"Solved in {plural(len(steps), 'step')}."
    effort, number = max(((s.effort, -n) for n, s in enumerate(steps, 1)), default=(0, 0))
    hardest = f" (the hardest is step {-number})" if effort > 1 else ""
    return f"{solved} Difficulty: {difficulty(effort)}{hardest}." if effort else solved


def film(board: Board, steps: Sequence[Step]) -> Film:
    """An explanation for the step player."""
    module = explanation(board)

    def frame(step: Step, known: Known) -> Frame:
        kind = difficulty(step.effort) if step.effort else step.kind
        text = " ".join([step.reason, *map(sentence, step.notes)])
        tone = _TONES.get(kind, "plain")
        return module.frame(board, known, step)._replace(text=text, kind=kind, tone=tone)

    frames = starmap(frame, replay(steps))
    return Film(
        "explanation", Frame("The board as it is set."), frames, module.legend(), summary(steps)
    )


def replay(steps: Iterable[Step], moves: Iterable[Bound] = ()) -> Iterator[tuple[Step, Known]]:
    """Each step, with all that is known after it. That mapping changes from step to step."""
    known: dict[Name, Range] = {}

    def learn(bounds: Iterable[Bound]) -> None:
        for unknown, at_least, value in bounds:
            low, high = known.get(unknown, Range(0, MAX_INTEGER))
            known[unknown] = (
                Range(max(low, value), high) if at_least else Range(low, min(high, value))
            )

    learn(moves)
    for step in steps:
        learn(step.givens + step.decides)
        yield step, known
