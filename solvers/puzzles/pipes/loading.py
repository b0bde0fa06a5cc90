"""A maze's facts, handed to the grounder a row at a time, which is quicker than parsing them."""

from clingo import Number, Symbol

from solvers.puzzles.pipes.board import SYMBOLS, Maze


class TileSource:
    """A program that stands for a maze's facts, and the function that it calls."""

    def __init__(self, maze: Maze) -> None:
        self._grid = maze.grid
        self._cols = [Number(col) for col in range(1, maze.cols + 1)]
        size = "rows({}). cols({}). start({},{}).".format(maze.rows, maze.cols, *maze.start)
        self.facts = (
            f"{size} tile(R,@columns(R,T),T) :- R = 1..{maze.rows}, T = ({';'.join(SYMBOLS)})."
        )

    def columns(self, row: Symbol, pipe: Symbol) -> list[Symbol]:
        """The columns in which a row has this pipe."""
        wanted, line = SYMBOLS[pipe.name], self._grid[row.number - 1]
        return [col for col, symbol in zip(self._cols, line, strict=True) if symbol == wanted]
