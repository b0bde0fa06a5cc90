"""Solving a pipe maze: by pipes.lp, or on request in plain Python."""

from collections.abc import Generator

from clingo import Control, Number, Symbol

from solvers.base.errors import InputError
from solvers.base.limits import MAX_ASP_CELLS
from solvers.base.progress import Progress
from solvers.core.schema import as_facts, spelling
from solvers.core.search import Option, Request, Search
from solvers.engine.control import ground
from solvers.puzzles.pipes import methods
from solvers.puzzles.pipes.board import MOVES, SYMBOLS, Maze, MazeSolution
from solvers.puzzles.pipes.predicates import Tile, facts, frame_atoms
from solvers.puzzles.pipes.rules import walk_end

_WIDE = 30  # columns; in a narrower maze the calls for each row cost more than parsing does


class _TileSource:
    """Hands the grounder a maze's tiles a row at a time, which is quicker than parsing them."""

    def __init__(self, maze: Maze) -> None:
        self._grid = maze.grid
        self._cols = [Number(col) for col in range(1, maze.cols + 1)]
        tile = spelling(Tile)("R", "@columns(R,T)", "T")
        rule = f"{tile} :- R = 1..{maze.rows}, T = ({';'.join(SYMBOLS)})."
        self.program = as_facts([frame_atoms(maze)]) + rule

    def columns(self, row: Symbol, pipe: Symbol) -> list[Symbol]:
        """The columns in which a row has this pipe."""
        wanted, line = SYMBOLS[pipe.name], self._grid[row.number - 1]
        return [col for col, symbol in zip(self._cols, line, strict=True) if symbol == wanted]


def _ground(maze: Maze) -> Control:
    if maze.rows * maze.cols > MAX_ASP_CELLS:
        limit = f"the limit of {MAX_ASP_CELLS:,} cells for ASP"
        raise InputError(f"the maze is past {limit}; use solve --method scanline")
    if maze.cols < _WIDE:
        return ground("pipes", facts(maze))
    source = _TileSource(maze)
    return ground("pipes", source.program, context=source)


def _in_python(
    maze: Maze, request: Request, _: Progress
) -> Generator[MazeSolution, None, None] | None:
    method = request.options.get("method", "asp")
    return None if method == "asp" else methods.solve(maze, str(method))


SEARCH = Search(
    _ground,
    otherwise=_in_python,
    why_unsolvable=lambda maze: "\n".join(walk_end(maze, side)[1] for side in MOVES),
    options=(
        Option(
            "method",
            "asp (the default), or plain Python for huge mazes",
            choices=("asp", "scanline", "shoelace"),
        ),
    ),
)
