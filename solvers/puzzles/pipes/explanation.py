"""The pipe maze for `explain`. Nothing needs deducing: follow each way out of S."""

from collections.abc import Iterator
from typing import Final

from solvers.base.limits import check_size
from solvers.base.style import Style
from solvers.base.words import listing, plural
from solvers.core.cells import Cell, name, named_in
from solvers.core.explainer import FRESH, Insight, Known, sentence
from solvers.core.picture import Shape, alert_marks, centre, lines, polygons, square
from solvers.core.proofs import Name
from solvers.core.scene import Frame, Key, Overlay
from solvers.puzzles.pipes.board import MOVES, SYMBOLS, Maze, MazeSolution
from solvers.puzzles.pipes.picture import INSIDE
from solvers.puzzles.pipes.rules import SIDES, enclosed_tiles, walk_end
from solvers.puzzles.pipes.text import draw

REASONED: Final = False
KEY = "bold pipes: the walk from S   X (or red): the tile that the step names"

_INSIDE = Name("inside")


def steps(maze: Maze) -> Iterator[Insight]:
    """The ways that break off, and then the loop."""
    check_size(maze.rows, maze.cols, None)
    loops = {pipe: loop for pipe in SYMBOLS if (loop := maze.loop(pipe))}
    if not loops:
        breaks = tuple(_break(maze, side) for side in MOVES)
        reason = "There is no solution: no way out of S leads back to it."
        notes = tuple(walk_end(maze, side)[1] for side in MOVES)
        yield Insight("conflict", reason, cells=breaks, rules=tuple(map(Name, MOVES)), notes=notes)
        return
    open_pipes = list(SYMBOLS)
    for side in (side for side in MOVES if side not in "".join(loops)):
        false = [f"start_tile({pipe})" for pipe in open_pipes if side in pipe]
        open_pipes = [pipe for pipe in open_pipes if side not in pipe]
        reason = sentence(f"{walk_end(maze, side)[1]}, so the pipe under S does not open that way")
        yield Insight("deduction", reason, (), tuple(false), (_break(maze, side),), (Name(side),))
    if len(loops) > 1:
        either = listing((f"{SYMBOLS[pipe]} ({_sides(pipe)})" for pipe in loops), "or")
        reason = f"Two loops meet in S, so it may hide {either}: each is a solution."
        yield Insight("choice", reason, cells=(maze.start,), rules=tuple(Name(p[0]) for p in loops))
    else:
        yield from _measure(maze, *loops.popitem())


def _measure(maze: Maze, pipe: str, loop: list[Cell]) -> Iterator[Insight]:
    way, half, inside = (Name(pipe[0]),), len(loop) // 2, len(enclosed_tiles(maze, loop))
    reason = sentence(f"{walk_end(maze, pipe[0])[1]}, so S hides {SYMBOLS[pipe]} ({_sides(pipe)})")
    yield Insight("deduction", reason, (f"start_tile({pipe})",), (), (maze.start,), way)
    far = loop[half - 1]
    reason = f"The loop has {len(loop):,} tiles, so the farthest is {half:,} steps from S"
    yield Insight(
        "deduction", f"{reason}, at {name(far)}.", (f"farthest({half})",), (), (far,), way
    )
    reason = "A tile is enclosed if any way from it to the edge crosses the loop an odd number of"
    reason += f" times. That holds for {plural(inside, 'tile')}."
    yield Insight("deduction", reason, (f"enclosed({inside})",), rules=(*way, _INSIDE))


def text(maze: Maze, known: Known, step: Insight, style: Style) -> str:
    """The walks of a step, and where they end."""
    if _INSIDE in step.rules:
        return draw(maze, MazeSolution(maze, _start_tile(maze), 0, 0), (), style)
    walked = [cell for walk in _walks(maze, step) for cell in walk]
    return draw(maze, None, step.cells, style, walked)


def frame(maze: Maze, known: Known, step: Insight) -> Frame:
    """The same for the step player."""
    cells = named_in(step.reason).union(step.cells)
    flash = [Overlay(alert_marks(cells), 2), Overlay([_trail(_walks(maze, step))])]
    if _INSIDE in step.rules:
        inside = enclosed_tiles(maze, maze.loop(_start_tile(maze)) or [])
        flash.append(Overlay([_shade(sorted(inside))]))
    return Frame(step.reason, flash=[drawing for drawing in flash if drawing.shapes])


def legend() -> list[Key]:
    """What the shapes mean."""
    return [
        Key("the walk from S", [_trail([[(1, 1), (1, 2)]])]),
        Key("the tile that the step names", alert_marks([(1, 1)])),
        Key("an enclosed tile", [_shade([(1, 1)])]),
    ]


def _sides(pipe: str) -> str:
    return listing(SIDES[side] for side in pipe)


def _start_tile(maze: Maze) -> str:
    return next(pipe for pipe in SYMBOLS if maze.loop(pipe))


def _break(maze: Maze, side: str) -> Cell:
    """The tile that stops a walk, or its last tile if it leaves the maze."""
    *_, (beyond, _) = maze.walk(side)
    return beyond if maze.at(beyond) else walk_end(maze, side)[0]


def _walks(maze: Maze, step: Insight) -> list[list[Cell]]:
    walks = ([cell for cell, _ in maze.walk(rule.kind)] for rule in step.rules if rule != _INSIDE)
    return [[maze.start, *(walk if walk[-1] == maze.start else walk[:-1])] for walk in walks]


def _trail(walks: list[list[Cell]]) -> Shape:
    style = {"stroke_linejoin": "round", "stroke_linecap": "round", "stroke_opacity": 0.45}
    return lines((map(centre, walk) for walk in walks), stroke=FRESH, stroke_width=16, **style)


def _shade(cells: list[Cell]) -> Shape:
    return polygons(map(square, cells), fill=INSIDE, fill_opacity=0.7)
