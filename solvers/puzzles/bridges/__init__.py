"""Bridges (Hashiwokakero)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from solvers.core import engine
from solvers.core.cells import Cell
from solvers.core.puzzle import Puzzle, Request, Violation
from solvers.core.terminal import PLAIN, Style
from solvers.core.text import Source
from solvers.core.words import plural
from solvers.puzzles.bridges import formats, rules
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution

if TYPE_CHECKING:
    from clingo import Symbol
    from clorm import Predicate

    from solvers.core.picture import Picture


class Bridges(Puzzle[BridgesBoard, BridgesSolution]):
    """Join all the islands, each by as many bridges as its clue says, with no crossing."""

    name = "bridges"
    title = "Bridges"
    encoding = "bridges"
    board_types = (BridgesBoard,)
    formats = formats.FORMATS

    def facts(self, board: BridgesBoard) -> str:
        return formats.write_facts(board)

    def input_predicates(self) -> Sequence[type["Predicate"]]:
        from solvers.puzzles.bridges.predicates import INPUT

        return INPUT

    def decode(self, board: BridgesBoard, atoms: Iterable["Symbol"]) -> BridgesSolution:
        from solvers.puzzles.bridges.predicates import decode

        return decode(board, atoms)

    def decode_own(self, board: BridgesBoard, atoms: Sequence["Symbol"]) -> BridgesSolution:
        found = sorted(engine.numbers(atoms, 5))
        return BridgesSolution(board, tuple(Bridge((r, c), (x, y), k) for r, c, x, y, k in found))

    def violations(self, solution: BridgesSolution) -> Iterator[Violation]:
        return rules.violations(solution)

    def describe(self, board: BridgesBoard) -> str:
        return f"{board.rows} x {board.cols}, {plural(len(board.islands), 'island')}"

    def text(
        self,
        board: BridgesBoard,
        solution: BridgesSolution | None = None,
        marks: Collection[Cell] = (),
        style: Style = PLAIN,
    ) -> str:
        from solvers.puzzles.bridges.text import draw

        return draw(board, solution, marks, style)

    def picture(
        self,
        board: BridgesBoard,
        solution: BridgesSolution | None = None,
        marks: Collection[Cell] = (),
    ) -> "Picture":
        from solvers.puzzles.bridges.picture import draw

        return draw(board, solution, marks)

    def solver_options(self, board: BridgesBoard) -> Sequence[str]:
        # After a conflict in one corner, the rest of a large board should be built as it was.
        return ["--save-progress=1", "--no-init-moms"] if len(board.islands) > 200 else []

    def why_unsolvable(self, board: BridgesBoard) -> str | None:
        clues = [island.clue for island in board.islands if island.clue is not None]
        if len(clues) == len(board.islands) and sum(clues) % 2:
            return f"the clues add up to {sum(clues)}, but every bridge has two ends"
        return None

    def extent(self, board: BridgesBoard) -> int:
        from solvers.puzzles.bridges.layout import Layout

        layout = Layout.of(board)
        return len(layout.rows) * len(layout.cols)

    def tally(self, board: BridgesBoard, request: Request) -> Iterator[int]:
        return engine.tally(self.ground(board), request.limit)

    def differences(self, first: BridgesSolution, second: BridgesSolution) -> set[Cell]:
        differing = set(first.bridges) ^ set(second.bridges)
        return {end for bridge in differing for end in (bridge.start, bridge.end)}

    def read_solution(self, board: BridgesBoard, source: Source) -> BridgesSolution:
        from solvers.puzzles.bridges.filled import read_filled

        return read_filled(board, source)


PUZZLE = Bridges()
