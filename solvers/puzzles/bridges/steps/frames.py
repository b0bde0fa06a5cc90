"""Steps as frames for the player."""

from collections.abc import Hashable, Iterable
from functools import cache
from itertools import pairwise

from solvers.core.cells import Cell, named_in
from solvers.core.picture import CELL, INK, MARGIN, Picture, board_picture
from solvers.core.scene import Film, Frame, Key, Overlay
from solvers.core.stepper import Step
from solvers.puzzles.bridges.board import Bridge, BridgesBoard
from solvers.puzzles.bridges.layout import Layout
from solvers.puzzles.bridges.picture import guides, planks
from solvers.puzzles.bridges.steps import marks
from solvers.puzzles.bridges.steps.divide import Region, Split
from solvers.puzzles.bridges.steps.marks import Box
from solvers.puzzles.bridges.steps.moves import BridgeStep, Link, Standing

_TINTS, _BRIDGES, _ISLANDS, _SIGNS = -1, 1, 2, 3  # the layers

_OPENINGS = {
    "greedy": "Greedy gives the island with the highest need one bridge at a time, and never "
    "takes one back. Its moves alternate with splits of the board.",
    "backtrack": "Backtracking tries each pair of neighbours in reading order, most bridges first, "
    "and undoes dead ends. Its moves alternate with splits of the board.",
    "clingo": "clingo draws every conclusion that the rules force, and guesses when none is left. "
    "From a conflict it learns a constraint and jumps back.",
}
_ABOUT = {
    "greedy": "The splits only show how a board is divided. The moves ignore them, and take the "
    "highest need on the whole board.",
    "backtrack": "The splits only show how a board is divided. The moves ignore them, and go "
    "through the whole board in reading order.",
    "clingo": "clingo makes no splits: it searches the whole board at once.",
}


def backdrop(board: BridgesBoard) -> Picture:
    """The grid alone: the islands change, so they belong to the film."""
    layout = Layout.of(board)
    title = f"Bridges, {board.rows} x {board.cols}"
    return board_picture(layout.rows, layout.cols, [guides(layout)], title)


def film(board: BridgesBoard, method: str, steps: Iterable[Step]) -> Film:
    """One method's steps over the backdrop."""
    camera = _Camera(board)
    opening = Frame(_OPENINGS[method], camera.islands(board.clues()), kind="start")
    return Film(method, opening, map(camera.frame, steps), _legend(method), about=_ABOUT[method])


class _Camera:
    def __init__(self, board: BridgesBoard) -> None:
        self.clues = board.clues()
        self.layout = Layout.of(board)
        self.position = Standing(board)
        self.guesses: dict[int, Link] = {}  # by level
        whole = Region.of(board)
        self.rows = _extents(whole.rows, self.layout.rows)
        self.cols = _extents(whole.cols, self.layout.cols)
        # A search comes back to the same few drawings again and again.
        self.island = cache(self._island)
        self.standing = cache(self._standing)
        self.gesture = cache(self._gesture)
        self.blame = cache(self._blame)

    def islands(self, cells: Iterable[Cell]) -> dict[Hashable, Overlay | None]:
        return {cell: self.island(cell, self.position.need[cell]) for cell in cells}

    def frame(self, step: Step) -> Frame:
        self.position.apply(step)
        keep: dict[Hashable, Overlay | None] = {}
        flash: list[Overlay] = []
        if isinstance(step, Split):
            phase = f"divide, depth {step.depth}"
            flash = self._split(step)
            return Frame(step.reason, keep, flash, step.kind, step.tone, phase, aside=True)
        if isinstance(step, BridgeStep):
            keep, flash = self._changes(step), self._highlights(step)
        elif step.kind == "solved":
            for cell, clue in self.clues.items():
                keep[cell] = Overlay(marks.solved(self.layout.at(cell), clue), _ISLANDS)
            keep |= dict.fromkeys([*self.position.closed, *self.guesses])
        if isinstance(step, BridgeStep) and step.cause == "guess":
            return Frame(step.reason, keep, flash, "guess", "note")
        return Frame(step.reason, keep, flash, step.kind, step.tone)

    def _changes(self, move: BridgeStep) -> dict[Hashable, Overlay | None]:
        """Islands are named by their cell, links by their ends, and guesses by their level."""
        keep: dict[Hashable, Overlay | None] = dict.fromkeys(move.reopens)
        if move.link and move.kind in ("add", "remove"):
            keep |= self.islands(move.link)
            keep[move.link] = self.standing(move.link, self.position.built[move.link])
        elif move.link and move.closes:
            keep[move.link] = Overlay(marks.closed(self._placed(move.link)), _BRIDGES)
        if move.level is not None:
            while self.guesses and next(reversed(self.guesses)) > move.level:
                keep[self.guesses.popitem()[0]] = None
            if move.link and move.cause == "guess":
                self.guesses[move.level] = move.link
                keep[move.level] = Overlay(marks.guessed(self._placed(move.link)), _SIGNS)
        return keep

    def _highlights(self, move: BridgeStep) -> list[Overlay]:
        flash: list[Overlay] = []
        if move.link:
            built = self.position.built[move.link]
            shown = {"add": built, "remove": built + move.count}.get(move.kind, move.count)
            # A rejection on a link with bridges draws no lines, which would hide them.
            shown = 0 if move.kind == "reject" and built else shown
            band, strokes, sign = self.gesture(move.kind, move.link, shown, move.count)
            flash += [band, strokes] if move.cause == "guess" else [band, strokes, sign]
        if move.obstacle:
            flash.append(Overlay(marks.obstacle(self._placed(move.obstacle)), _TINTS))
        named = named_in(move.reason).difference(move.link or (), move.obstacle or ())
        if cells := tuple(sorted(filter(self.layout.has, named.union(move.islands)))):
            flash.append(self.blame(cells, move.kind == "stuck"))
        return [overlay for overlay in flash if overlay.shapes]

    def _placed(self, link: Link, number: int = 0) -> Bridge:
        return Bridge(self.layout.at(link[0]), self.layout.at(link[1]), number)

    def _island(self, cell: Cell, need: int | None) -> Overlay:
        return Overlay(marks.needy(self.layout.at(cell), need, self.clues[cell]), _ISLANDS)

    def _standing(self, link: Link, number: int) -> Overlay | None:
        # Blue is the region's colour here, so bridges are black.
        return Overlay([planks(self._placed(link, number), INK)], _BRIDGES) if number else None

    def _blame(self, cells: tuple[Cell, ...], stuck: bool) -> Overlay:
        ring = marks.stuck if stuck else marks.blame
        return Overlay([ring(self.layout.at(cell)) for cell in cells], _BRIDGES)

    def _gesture(self, kind: str, link: Link, shown: int, count: int) -> tuple[Overlay, ...]:
        bridge = self._placed(link, shown)
        colour, strokes, sign = marks.gesture(kind, bridge, count)
        band = Overlay(marks.glow(bridge, colour), _TINTS)
        return band, Overlay(strokes, _BRIDGES), Overlay(sign, _SIGNS)

    def _box(self, region: Region) -> Box:
        top, left, bottom, right = region.corners()
        return Box(self.cols[left][0], self.rows[top][0], self.cols[right][1], self.rows[bottom][1])

    def _split(self, split: Split) -> list[Overlay]:
        first, second = map(self._box, split.halves)
        cut = marks.cut((second.left, second.top), (first.right, first.bottom))
        tints = [*marks.first_half(first), *marks.second_half(second)]
        if split.upcoming and split.upcoming in split.halves:
            tints += marks.outline(self._box(split.upcoming))
        tints += marks.upcoming(self._box(split.upcoming)) if split.upcoming else []
        frame = marks.region(self._box(split.region))
        depth = marks.depth(self._box(split.region), split.depth)
        return [Overlay([*frame, *cut], _BRIDGES), Overlay(tints, _TINTS), Overlay(depth, _SIGNS)]


def _extents(used: tuple[int, ...], positions: dict[int, int]) -> dict[int, tuple[float, float]]:
    """Where each row or column with islands starts and ends: halfway to the next such one."""
    if not used:
        return {}
    middles = [MARGIN + (positions[number] - 0.5) * CELL for number in used]
    inner = [(before + after) / 2 for before, after in pairwise(middles)]
    borders = [middles[0] - CELL / 2 - 3, *inner, middles[-1] + CELL / 2 + 3]
    return dict(zip(used, pairwise(borders), strict=True))


def _legend(method: str) -> list[Key]:
    box = Box(0, 0, 48, 28)
    sample = Bridge((1, 1), (1, 2), 1)

    def move(text: str, kind: str) -> Key:
        # A short stroke, with the larger sign of a longer link on its middle.
        strokes = marks.gesture(kind, sample, 1).strokes
        sign = marks.gesture(kind, Bridge((1, 0), (1, 3), 1), 1).sign
        return Key(text, [*strokes, *sign])

    dividing = [
        Key("region being split", [*marks.region(box), *marks.depth(box, 2)]),
        Key("the cut", marks.cut((0, 0), (40, 0))),
        Key("left or top half", marks.first_half(box)),
        Key("right or bottom half", marks.second_half(box)),
        Key("next half to divide", marks.outline(box)),
        Key("next split in queue", marks.upcoming(Box(0, 0, 50, 38))),
    ]
    undoing = [move("bridge removed", "remove"), Key("stays empty", marks.closed(sample))]
    retreating = [move("left empty now", "skip"), move("dead end, go back", "retreat")]
    return [
        *(
            [Key("a standing guess", marks.guessed(Bridge((1, 1), (1, 3), 1)))]
            if method == "clingo"
            else dividing
        ),
        move("bridge added", "add"),
        *([] if method == "greedy" else undoing),
        *(retreating if method == "backtrack" else []),
        move("rejected", "reject"),
        Key("the link of this step", marks.glow(sample, marks.GREEN)),
        *([] if method == "clingo" else [Key("a bridge in the way", marks.obstacle(sample))]),
        Key("named in the reason", [*marks.needy((1, 1), 2, 2), marks.blame((1, 1))]),
        *(
            [Key("stuck", [*marks.needy((1, 1), 2, 2), marks.stuck((1, 1))])]
            if method == "greedy"
            else []
        ),
        Key("needs no more", marks.needy((1, 1), 0, 3)),
        Key("needs 1 more of its 3", marks.needy((1, 1), 1, 3)),
        Key("solved", marks.solved((1, 1), 3)),
    ]
