"""The interface that every puzzle fills. Solving, checking and drawing are written once above it.

A board is a puzzle as it is set. A solution is an answer to a board, right or wrong: `decode`
builds one from shown atoms, and `violations` says which rules it breaks.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from solvers.core import engine
from solvers.core.cells import Cell
from solvers.core.formats import Format
from solvers.core.terminal import PLAIN, Style
from solvers.core.text import Source

if TYPE_CHECKING:
    from clingo import Control, Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture


class Board:
    """A puzzle as it is set. Each puzzle's boards are frozen dataclasses."""

    @property
    def puzzle(self) -> "AnyPuzzle":
        """The puzzle that this is a board of."""
        return next(puzzle for puzzle in _LOADED if isinstance(self, puzzle.board_types))

    def __str__(self) -> str:
        return self.puzzle.text(self)

    def _repr_svg_(self) -> str:
        return self.puzzle.picture(self).svg()


@dataclass(frozen=True)
class GridBoard(Board):
    """A board that is rows of symbols, one character to a cell."""

    grid: tuple[str, ...]

    @property
    def rows(self) -> int:
        """How many rows it has."""
        return len(self.grid)

    @property
    def cols(self) -> int:
        """How many columns it has."""
        return len(self.grid[0])

    def at(self, cell: Cell) -> str | None:
        """A cell's symbol, or None off the board."""
        row, col = cell
        return (
            self.grid[row - 1][col - 1] if 0 < row <= self.rows and 0 < col <= self.cols else None
        )


class Solution(ABC):
    """An answer to a board. Each puzzle's solutions are frozen dataclasses."""

    board: Any  # each puzzle narrows this to its own board

    @abstractmethod
    def atoms(self) -> list[str]:
        """The shown atoms, spelt as clingo prints them."""

    def summary(self) -> list[str]:
        """Lines that belong under the picture."""
        return []

    def details(self) -> dict[str, object]:
        """Further fields for `solve --json`."""
        return {}

    def __str__(self) -> str:
        return "\n".join([self.board.puzzle.text(self.board, self), *self.summary()])

    def _repr_svg_(self) -> str:
        return self.board.puzzle.picture(self.board, self).svg()


class Violation(NamedTuple):
    """A broken rule: its short name, a sentence that says how, and the cells to look at."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()


class Option(NamedTuple):
    """A flag of `solve` that belongs to one puzzle. Without a metavar or choices it is a switch."""

    name: str
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()


class Request(NamedTuple):
    """How a search was asked for. The caller enforces the limits; a search may plan by them."""

    limit: int | None = None
    seconds: float | None = None
    options: Mapping[str, str | bool] = MappingProxyType({})

    def __reduce__(self) -> tuple[Any, ...]:
        return Request, (self.limit, self.seconds, dict(self.options))


B = TypeVar("B", bound=Board)
S = TypeVar("S", bound=Solution)


class Puzzle(ABC, Generic[B, S]):
    """One puzzle. Its package makes one instance, `PUZZLE`, without importing clingo or clorm."""

    name: str  # on the command line and in JSON
    title: str  # in a sentence
    encoding: str  # the stem of its file in asp/
    board_types: tuple[type[Board], ...]
    formats: tuple[Format[B], ...]
    options: tuple[Option, ...] = ()

    def __init__(self) -> None:
        _LOADED.append(self)

    @abstractmethod
    def facts(self, board: B) -> str:
        """The instance for the encoding. clingo loads text faster than objects."""

    @abstractmethod
    def input_predicates(self) -> Sequence[type["Predicate"]]:
        """The clorm classes of those facts."""

    @abstractmethod
    def decode(self, board: B, atoms: Iterable["Symbol"]) -> S:
        """The answer that shown atoms describe, however wrong. A foreign atom is an InputError."""

    @abstractmethod
    def violations(self, solution: S) -> Iterator[Violation]:
        """Every broken rule, found in plain Python that shares nothing with the encoding."""

    @abstractmethod
    def describe(self, board: B) -> str:
        """The board in a few words, such as `7 x 7`."""

    @abstractmethod
    def text(
        self,
        board: B,
        solution: S | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        """A picture for the terminal, with the marked cells pointed out."""

    @abstractmethod
    def picture(
        self, board: B, solution: S | None = None, marks: Collection[Cell] = ()
    ) -> "Picture":
        """A picture for paper, with the marked cells pointed out."""

    def caption(self, board: B) -> str:
        """The puzzle and the board in a few words, such as `Light Up, 7 x 7`."""
        return f"{self.title}, {self.describe(board)}"

    def extent(self, board: B) -> int:
        """How many cells a picture of the board has, where that can be too many to draw."""
        return 0

    def configure(self, board: B, options: Mapping[str, str | bool]) -> B:
        """The board as this puzzle's own `options` change it."""
        return board

    def solver_options(self, board: B) -> Sequence[str]:
        """clingo options that speed the search and change no answer set."""
        return ()

    def ground(self, board: B) -> "Control":
        """The encoding, grounded on the board."""
        return engine.ground(self.encoding, self.facts(board), self.solver_options(board))

    def decode_own(self, board: B, atoms: Sequence["Symbol"]) -> S:
        """As `decode`, for the encoding's own atoms. They need no checking, which saves time."""
        return self.decode(board, atoms)

    def search(self, board: B, request: Request) -> Generator[S, None, None]:
        """The solutions, one at a time."""
        for atoms in engine.answer_sets(self.ground(board)):
            yield self.decode_own(board, atoms)

    def tally(self, board: B, request: Request) -> Iterator[int]:
        """The number of solutions found so far, now and then, up to the request's limit."""
        for found, _ in enumerate(islice(self.search(board, request), request.limit), 1):
            yield found

    def enumerates(self, board: B) -> bool:
        """Whether `search` gives every solution. If not, its one answer is never called unique."""
        return True

    def why_unsolvable(self, board: B) -> str | None:
        """A reason, where one is plain to see, why a board has no solution."""
        return None

    def differences(self, first: S, second: S) -> set[Cell]:
        """The cells in which two solutions differ."""
        return set()

    def read_solution(self, board: B, source: Source) -> S:
        """A solution as a person writes it, such as a filled grid."""
        raise source.error(f"expected atoms or clingo's output for {self.title}")

    def extension(self, name: str) -> ModuleType | None:
        """The module of this name in the puzzle's package, if it has one.

        Generating, stepping and explaining are such modules, so no puzzle needs a stub.
        """
        from importlib.util import find_spec

        module = f"{type(self).__module__}.{name}"
        return import_module(module) if find_spec(module) else None


AnyPuzzle = Puzzle[Any, Any]

_LOADED: list[AnyPuzzle] = []
