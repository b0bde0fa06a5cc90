"""From instances and atoms to the four puzzles, whose checkers judge and whose pictures show."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from solvers import puzzles
from solvers.base.errors import InputError
from solvers.base.text import Source
from solvers.core.puzzle import Board, Solution
from solvers.core.samples import BoardSamples
from solvers.diagnosis.illustration import Illustration
from solvers.engine import lexer
from solvers.play.answers import decode
from solvers.play.drawing import Drawing
from solvers.review.assignment import Breach
from solvers.review.space import Instance

_MOST_CELLS = 10_000
_OF_ANY_GRID = {"rows", "cols"}


def board_of(puzzle: str, facts: str) -> Board | None:
    """The instance as a board, if the puzzle can read it."""
    with suppress(InputError):
        for format in puzzles.get(puzzle).formats:
            if format.name == "facts":
                return format.read(Source(facts))
    return None


def decoded(board: Board, atoms: Iterable[str]) -> Solution | None:
    """The answer that the atoms describe. None if they are not this puzzle's."""
    try:
        return decode(board, atoms)
    except InputError:
        return None


def readings(facts: str, answer: Sequence[str] = ()) -> Iterator[Board]:
    """The instance as a board of each puzzle that a fact or the answer is peculiar to.

    That a puzzle can read it is no evidence: Bridges can read `#const n=4.`
    """
    words = {token[0] for token in lexer.tokens(facts)} - _OF_ANY_GRID
    for name in puzzles.NAMES:
        board = board_of(name, facts)
        if board and (decoded(board, answer) if answer else words & {*board.puzzle.schema.arities}):
            yield board


def recognise(facts: str, right_answer: Sequence[str] | None) -> Board | None:
    """The board of an instance. A stored answer must obey its rules, or the puzzle is another."""
    for board in readings(facts, right_answer or ()):
        if right_answer is None:
            return board
        solution = decoded(board, right_answer)
        if solution and not any(board.puzzle.violations(solution)):
            return board
    return None


def violations(puzzle: str, facts: str, answer: Sequence[str]) -> Iterator[Breach]:
    """What the puzzle's checker says, if these are its facts and atoms."""
    board = board_of(puzzle, facts)
    if board and (solution := decoded(board, answer)):
        for each in board.puzzle.violations(solution):
            yield Breach(each.message, each.kind, each.atoms, each.cells)


def sample(puzzle: str, random: Random) -> Instance | None:
    """One of the puzzle's own samples, if it has any."""
    samples = puzzles.get(puzzle).samples
    return _instance(samples, samples.draw(random)) if samples else None


def simpler(puzzle: str, instance: Instance) -> Iterator[Instance]:
    """The puzzle's own cuts, if it has any."""
    samples = puzzles.get(puzzle).samples
    if samples and (board := board_of(puzzle, "".join(f"{atom}." for atom in instance.atoms))):
        yield from (_instance(samples, cut) for cut in samples.simpler(board))


def _instance(samples: BoardSamples[Any], board: Board) -> Instance:
    facts = lexer.statements(board.puzzle.schema.facts(board))
    return Instance(samples.size(board), tuple(fact[0].strip()[:-1] for fact in facts))


def illustrate(
    puzzle: str, facts: str, answer: Sequence[str] | None, faults: Sequence[Breach]
) -> Illustration | None:
    """None if these are not the puzzle's facts and atoms, or the board is too large to take in."""
    board = board_of(puzzle, facts)
    if board is None or board.puzzle.view.extent(board) > _MOST_CELLS:
        return None
    solution = None if answer is None else decoded(board, answer)
    if answer is not None and solution is None:
        return None
    drawing = Drawing(
        board, solution, tuple((at[0], at[1]) for fault in faults for at in fault.places)
    )
    return Illustration.of(drawing.text, drawing.picture().svg(), board.puzzle.view.describe(board))
