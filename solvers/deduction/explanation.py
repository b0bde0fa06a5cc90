"""Explaining a board as a person would solve it, for any puzzle with an explainer."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from solvers.base.errors import InputError
from solvers.base.limits import MAX_INTEGER
from solvers.base.progress import Progress, silent
from solvers.core.explainer import Insight, Known, Narrated, Reasoned
from solvers.core.proofs import Bound, Name, Range
from solvers.core.puzzle import Board, Solution
from solvers.deduction import faults
from solvers.deduction.inquiry import Inquiry
from solvers.deduction.teller import Teller


def explanation(board: Board) -> Reasoned[Any, Any] | Narrated[Any]:
    """The module that explains this board's puzzle."""
    module = board.puzzle.explainer
    if not module:
        raise InputError(f"{board.puzzle.title} has no explanations; solve shows the way")
    return module


def explain(board: Board, progress: Progress = silent) -> Generator[Insight, None, None]:
    """Deductions from the empty board on. They end in the solution, or in an open choice.

    A board without a solution gets just one step, its conflict.
    """
    module = explanation(board)
    if module.REASONED is False:
        yield from module.steps(board)
        return
    case = Inquiry(board, module, progress)
    if (solution := case.survey.keep(())) is None:
        yield faults.conflict(case)
        return
    yield from chain.from_iterable(Teller(case, solution).rounds())


def hint(
    board: Board, partial: Solution | None = None, progress: Progress = silent
) -> list[Insight]:
    """The simplest next move, after any steps that it rests on. Or else what is wrong."""
    module = explanation(board)
    if module.REASONED is False:
        if partial:
            raise InputError("this puzzle is not filled in move by move; use check")
        return list(islice(module.steps(board), 1))
    case = Inquiry(board, module, progress)
    if not case.solutions:
        return [faults.conflict(case)]
    if partial and not any(board.puzzle.violations(partial)):
        return [Insight("solved", "The board is solved.")]
    moves: list[Bound] = module.moves(partial) if partial else []
    found = (partial and faults.misplaced(partial)) or faults.completion(case, moves)
    if isinstance(found, Insight):
        return [found]
    steps = next(Teller(case, found, moves, direct=True).rounds(), list[Insight]())
    if steps and steps[-1].kind == "choice":
        return steps[-1:]
    moved = any(bound.at_least for step in steps for bound in step.forces)
    return steps if moved else [Insight("solved", "The board is solved.")]


def replay(
    steps: Iterable[Insight], moves: Iterable[Bound] = ()
) -> Iterator[tuple[Insight, Known]]:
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
