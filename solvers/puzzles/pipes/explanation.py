"""The pipe maze for `explain`. Nothing needs deducing: follow each way out of S."""

from collections.abc import Hashable, Iterator
from typing import Final

from solvers.base.limits import check_size
from solvers.base.style import Style
from solvers.base.words import listing, plural
from solvers.core.cells import Cell, name, named_in
from solvers.core.explainer import FRESH, Insight, Known, sentence
from solvers.core.picture import (
    ALERT,
    PAPER,
    Point,
    Shape,
    alert_marks,
    centre,
    lines,
    polygons,
    square,
)
from solvers.core.proofs import Name
from solvers.core.scene import Frame, Key, Overlay
from solvers.puzzles.pipes.board import MOVES, SYMBOLS, Maze, MazeSolution
from solvers.puzzles.pipes.picture import INSIDE, LOOP, diamond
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
    # A way that leaves the maze straight from S has no other tile to show it by.
    way_out = step.rules[0].kind if walked == [maze.start] else ""
    return draw(maze, None, step.cells, style, walked, way_out)


def frame(maze: Maze, known: Known, step: Insight) -> Frame:
    """The same for the step player. A side of S that is ruled out stays barred."""
    if _INSIDE in step.rules:
        inside = sorted(enclosed_tiles(maze, maze.loop(_start_tile(maze)) or []))
        shade = [Overlay(_shade(inside))] if inside else []
        return Frame(step.reason, flash=[*shade, Overlay([_trail(_walks(maze, step))])])
    sides, walks = [rule.kind for rule in step.rules], _walks(maze, step)
    keep: dict[Hashable, Overlay | None] = {}
    if step.kind == "deduction" and not step.true:
        keep[sides[0]] = Overlay(_bar(maze.start, sides[0]), 3)
    elif step.kind == "deduction" and step.cells != (maze.start,):  # the way to the farthest tile
        walks = [walks[0][: walks[0].index(step.cells[0]) + 1]]
    named = Overlay(alert_marks(named_in(step.reason).union(step.cells)), 2)
    arrows = Overlay([_arrow(maze.start, side) for side in sides], 3)
    return Frame(step.reason, keep, [named, arrows, Overlay([_trail(walks)])])


def legend() -> list[Key]:
    """What the shapes mean."""
    return [
        Key("the way out of S", [_arrow((1, 1), "e")]),
        Key("the walk from S", [_trail([[(1, 1), (1, 2)]])]),
        Key("a tile that is named", alert_marks([(1, 1)])),
        Key("S does not open here", _bar((1, 1), "e")),
        Key("an enclosed tile", _shade([(1, 1)])),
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


def _towards(cell: Cell, side: str, *offsets: Point) -> list[Point]:
    """Points so far ahead of a cell's middle, and so far aside, when facing that side."""
    (x, y), (dy, dx) = centre(cell), MOVES[side]
    return [(x + ahead * dx + aside * dy, y + ahead * dy + aside * dx) for ahead, aside in offsets]


def _arrow(cell: Cell, side: str) -> Shape:
    head = _towards(cell, side, (24, -10), (40, 0), (24, 10))
    return polygons([head], fill=FRESH, stroke=PAPER, stroke_width=1.5)


def _bar(cell: Cell, side: str) -> list[Shape]:
    bar = [_towards(cell, side, (20, -13), (20, 13))]
    return [lines(bar, stroke=ALERT, stroke_width=6, stroke_linecap="round")]


def _shade(cells: list[Cell]) -> list[Shape]:
    tint = polygons(map(square, cells), fill=INSIDE, fill_opacity=0.7)
    return [tint, polygons(map(diamond, cells), fill=PAPER, stroke=LOOP, stroke_width=2)]
