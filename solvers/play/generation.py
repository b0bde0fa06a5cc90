"""New puzzles, alone or as a suite, from any puzzle with a `generator` module."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from random import Random
from typing import Any, NamedTuple

from solvers import puzzles
from solvers.base.errors import InputError
from solvers.base.progress import Progress, silent
from solvers.base.words import plural
from solvers.core.generator import Generator, Wishes
from solvers.core.puzzle import AnyPuzzle, Board
from solvers.core.search import Request

_MOST_REPEATS = 60  # in a row, before it seems that there are no more different boards

# A suite is half unique, and its boards are not all square: that catches swapped rows and columns.
_KINDS = ("unique", "ambiguous", "unsolvable", "unique", "ambiguous", "unique")
_SIZES = ((7, 7), (6, 9), (9, 6), (8, 8), (10, 7), (7, 11), (10, 10))
_MOST_SOLUTIONS = 100
_ALTERATIONS = 30  # of one board, before the next is tried
_BOARDS = 40


class Specimen(NamedTuple):
    """A board of a suite, and the shown atoms of every solution."""

    board: Board
    solutions: list[list[str]]


def generator(puzzle: AnyPuzzle, wishes: Wishes) -> Generator[Any]:
    """The puzzle's generator, provided that it can honour the wishes."""
    module = puzzle.generator
    if not module:
        raise InputError(f"{puzzle.title} has no generator")
    for wish, value in wishes._asdict().items():
        if value is not None and wish not in module.WISHES:
            takes = ", ".join(f"--{other}" for other in module.WISHES)
            raise InputError(f"generate {puzzle.name} has no --{wish}; it takes {takes}")
    return module


def generate(
    name: str, wishes: Wishes, seed: int, number: int, progress: Progress = silent
) -> Iterator[Board]:
    """Different puzzles, each with one solution. A larger number only adds to the end."""
    module = generator(puzzles.get(name), wishes)
    seen: set[Board] = set()
    randoms = _randoms(seed)
    for _ in range(number):
        board = _unseen(lambda: module.generate(next(randoms), wishes, progress), seen)
        # The generator's own reasoning is not taken on trust.
        if board.puzzle.search.enumerates(board) and "difficulty" in module.WISHES:
            progress("proving it unique")
            *_, found = board.puzzle.tally(board, Request(limit=2), progress)
            assert found == 1, f"a new puzzle has {found} solutions:\n{board}"
        yield board


def suite(
    name: str, wishes: Wishes, seed: int, number: int, progress: Progress = silent
) -> Iterator[Specimen]:
    """Instances to test an encoding on. Some have several solutions, and some have none."""
    module = generator(puzzles.get(name), wishes)
    seen: set[Board] = set()
    randoms = _randoms(seed)
    kinds = _KINDS if module.altered else _KINDS[:1]
    for kind, size in islice(zip(cycle(kinds), cycle(_SIZES)), number):
        sized = wishes._replace(size=wishes.size or size) if "size" in module.WISHES else wishes
        board = _unseen(partial(_of_kind, module, randoms, sized, kind, progress), seen)
        if not board.puzzle.search.enumerates(board):
            raise InputError(f"the solutions of these {name} puzzles cannot be listed for a suite")
        yield Specimen(board, _solutions(board, None, progress))


def _of_kind(
    module: Generator[Any], randoms: Iterator[Random], wishes: Wishes, kind: str, progress: Progress
) -> Board:
    if kind == "unique" or not module.altered:
        return module.generate(next(randoms), wishes, progress)
    wanted = range(1) if kind == "unsolvable" else range(2, _MOST_SOLUTIONS + 1)
    for random in islice(randoms, _BOARDS):
        board = module.generate(random, wishes, progress)
        for _ in range(_ALTERATIONS):
            changed = module.altered(random, board)
            found = len(_solutions(changed, _MOST_SOLUTIONS + 1, progress))
            if found in wanted:
                return changed
            board = changed if found == 1 else board
    raise InputError(f"found no {kind} board of this size for the suite; try a larger one")


def _randoms(seed: int) -> Iterator[Random]:
    return (Random(f"{seed}/{index}") for index in count())


def _unseen(make: Callable[[], Board], seen: set[Board]) -> Board:
    for _ in range(_MOST_REPEATS):
        if (board := make()) not in seen:
            seen.add(board)
            return board
    found = plural(len(seen), "different puzzle")
    raise InputError(f"found only {found} of this kind; try a larger board")


def _solutions(board: Board, most: int | None, progress: Progress) -> list[list[str]]:
    found = islice(board.puzzle.solutions(board, Request(limit=most), progress), most)
    return [solution.atoms() for solution in found]
