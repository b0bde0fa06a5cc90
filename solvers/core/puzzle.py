"""The record that every puzzle fills. Solving, checking and drawing are written once above it.

A board is a puzzle as it is set. A solution is an answer to a board, right or wrong: the schema
builds one from shown atoms, and `violations` says which rules it breaks.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, NoReturn, TypeVar

from solvers.base.lazy import lazy
from solvers.base.progress import Progress, silent
from solvers.base.style import PLAIN
from solvers.base.text import Source
from solvers.core.cells import Cell
from solvers.core.formats import Format
from solvers.core.search import Request, Search
from solvers.engine.program import Program, shipped

if TYPE_CHECKING:  # a `Violation` is also of use where there is neither clingo nor clorm
    from clingo import Control

    from solvers.core.explainer import Narrated, Reasoned
    from solvers.core.generator import Generator as BoardGenerator
    from solvers.core.samples import BoardSamples
    from solvers.core.schema import Schema
    from solvers.core.stepper import Stepper
    from solvers.core.view import View
    from solvers.engine import control
else:
    control = lazy("solvers.engine.control")


class Board:
    """A puzzle as it is set. Each puzzle's boards are frozen dataclasses."""

    puzzle: ClassVar["AnyPuzzle"]  # set by the puzzle's package

    def __str__(self) -> str:
        return self.puzzle.view.text(self, None, (), PLAIN)

    def _repr_svg_(self) -> str:
        return self.puzzle.view.picture(self, None, ()).svg()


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


class Solution:
    """An answer to a board. Each puzzle's solutions are frozen dataclasses."""

    board: Any  # each puzzle narrows this to its own board

    def atoms(self) -> list[str]:
        """The shown atoms, spelt as clingo prints them."""
        return self.board.puzzle.schema.atoms(self)

    def summary(self) -> list[str]:
        """Lines that belong under the picture."""
        return []

    def details(self) -> dict[str, object]:
        """Further fields for `solve --json`."""
        return {}

    def __str__(self) -> str:
        drawn = self.board.puzzle.view.text(self.board, self, (), PLAIN)
        return "\n".join([drawn, *self.summary()])

    def _repr_svg_(self) -> str:
        return self.board.puzzle.view.picture(self.board, self, ()).svg()


# misplaced: an atom that could never be right; unchecked: atoms that clash, or a fact that is not
# heeded; lacking: the cells want something that the answer does not give them.
ViolationKind = Literal["misplaced", "unchecked", "lacking", "other"]


class _BrokenRule(NamedTuple):
    rule: str
    message: str
    cells: tuple[Cell, ...] = ()


class Violation(_BrokenRule):
    """A broken rule: its short name, a sentence that says how, and the cells to look at.

    `kind` and `atoms` stand outside the tuple, which users unpack into three.
    """

    kind: ViolationKind = "other"
    atoms: tuple[str, ...] = ()  # those at fault, of the answer or of the instance

    def __new__(
        cls,
        rule: str,
        message: str,
        cells: tuple[Cell, ...] = (),
        kind: ViolationKind = "other",
        atoms: Iterable[object] = (),
    ) -> "Violation":
        violation = super().__new__(cls, rule, message, cells)
        vars(violation).update(kind=kind, atoms=tuple(map(str, atoms)))
        return violation

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot assign to {name}")


B = TypeVar("B", bound=Board)
S = TypeVar("S", bound=Solution)


@dataclass(frozen=True, eq=False)
class Puzzle(Generic[B, S]):
    """One puzzle. Its package makes one of these, `PUZZLE`."""

    name: str  # on the command line and in JSON
    title: str  # in a sentence
    stem: str  # of its encoding in asp/, and of its folders of instances and solutions
    schema: "Schema[B, S]"
    formats: tuple[Format[B], ...]
    read_solution: Callable[[B, Source], S]  # as a person writes it, such as a filled grid
    violations: Callable[[S], Iterator[Violation]]  # plain Python: no encoding vouches for itself
    view: "View[B, S]"
    search: Search[B, S]
    generator: "BoardGenerator[B] | None" = None
    samples: "BoardSamples[B] | None" = None
    explainer: "Reasoned[B, S] | Narrated[B] | None" = None
    stepper: "Stepper[B] | None" = None

    @property
    def encoding(self) -> Program:
        """The rules, as a student learns them."""
        return shipped(self.stem)

    def caption(self, board: B) -> str:
        """The puzzle and the board in a few words, such as `Light Up, 7 x 7`."""
        return f"{self.title}, {self.view.describe(board)}"

    def solutions(
        self, board: B, request: Request, progress: Progress = silent
    ) -> Generator[S, None, None]:
        """The solutions, one at a time."""
        progress("solving")
        if found := self.search.otherwise(board, request, progress):
            yield from found
            return
        # Whoever wants just one solution expects several, and then a shortcut is a detour.
        quick = None if request.limit == 1 else self.search.shortcut(board)
        answers = control.answer_sets(self._grounded(board, progress)) if quick is None else quick
        for number, atoms in enumerate(answers, 1):
            yield self.schema.decode(board, atoms)
            progress("searching; solutions found", number)

    def tally(self, board: B, request: Request, progress: Progress = silent) -> Iterator[int]:
        """The number of solutions found so far, now and then, up to the request's limit."""
        if found := self.search.otherwise(board, request, progress):
            return (number for number, _ in enumerate(islice(found, request.limit), 1))
        return control.tally(self._grounded(board, progress), request.limit)

    def _grounded(self, board: B, progress: Progress) -> "Control":
        progress("grounding, before the search")
        grounded = self.search.ground(board)
        progress("searching; solutions found", 0)
        return grounded


AnyPuzzle = Puzzle[Any, Any]
