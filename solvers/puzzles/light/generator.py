"""New Light Up puzzles: one solution, and no clue that it could do without.

Place walls and lights, and show every clue. Wherever a player of the wanted level gets stuck,
move the lights or add a wall. Then hide each clue that this player does not need. A clue that is
left, though the solution would be unique without it, has its corner of the board made anew.
"""

from collections import deque
from collections.abc import Iterable
from functools import cache
from random import Random

from solvers.base.errors import InputError
from solvers.base.limits import check_size
from solvers.base.progress import Progress, silent
from solvers.core.cells import STEPS, Cell, adjacent, all_cells
from solvers.core.generator import Wishes, attempts, not_found
from solvers.core.proofs import Bound, Name
from solvers.deduction.groundwork import Groundwork
from solvers.deduction.rating import players
from solvers.deduction.rulebook import Rulebook
from solvers.deduction.switches import Switches
from solvers.puzzles.light.board import FREE, WALL, LightBoard
from solvers.puzzles.light.predicates import facts

WISHES = ("size", "difficulty", "symmetry")
DEFAULT_FORMAT = "grid"

_USUAL_SIZE = (10, 10)
_WALLS = 0.2  # the share of the cells, to begin with
_MOST_WALLS = 0.45
_MAX_CELLS = 2_500
_PATIENCE = 200  # cells solved in vain, as too easy, before new walls are tried
_TRIES_PER_WALL = 8  # how often lights move before a wall is added


def generate(random: Random, wishes: Wishes, progress: Progress = silent) -> LightBoard:
    """A puzzle of the wanted difficulty, or else of any."""
    size = wishes.size or _USUAL_SIZE
    check_size(*size, None, _MAX_CELLS)
    if wishes.symmetry == "quarter" and size[0] != size[1]:
        raise InputError("only a square board can look the same after a quarter turn")
    if min(size) == 1 and wishes.difficulty in ("medium", "hard"):
        raise InputError("in a single row or column, every puzzle with one solution is easy")
    for _ in attempts(size):
        draft = _Draft(random, size, wishes.symmetry or "rotate", wishes.difficulty, progress)
        if draft.finish():
            return draft.board(draft.shown)
    raise not_found("Light Up", size, wishes)


def altered(random: Random, board: LightBoard) -> LightBoard:
    """The board with a clue hidden or changed, or with one more wall."""
    walls, clues = dict(board.walls()), list(board.clues())
    anywhere = random.randint(1, board.rows), random.randint(1, board.cols)
    cell = random.choice(clues) if clues and random.random() < 0.8 else anywhere
    room = sum(board.at(other) == FREE for other in adjacent(cell))
    walls[cell] = random.choice((WALL, str(random.randint(0, room))))
    return LightBoard.of(board.rows, board.cols, walls)


def _rulebook(board: LightBoard) -> Rulebook:
    return Rulebook("explain/light", facts(board))


@cache
def _clue_rule(wall: Cell) -> Name:
    return Name("clue", wall)


class _Draft:
    """Walls, a solution, and the walls whose clue is shown."""

    def __init__(
        self,
        random: Random,
        size: tuple[int, int],
        symmetry: str,
        difficulty: str | None,
        progress: Progress,
    ) -> None:
        self._random, self._size, self._symmetry = random, size, symmetry
        self._difficulty, self._progress = difficulty, progress
        self._cells = list(all_cells(*size))
        self._walls: set[Cell] = set()
        self._lights: set[Cell] = set()
        self._solution: list[int] = []  # the same, as a value for each unknown
        self.shown: set[Cell] = set()
        wanted = int(_WALLS * len(self._cells) + random.random())
        while len(self._walls) < wanted:
            self._add_wall(random.choice(self._cells))
        self._ground()
        self._relight(())

    def finish(self) -> bool:
        """Mend the board until it is a puzzle, or give up."""
        too_easy = 0
        for done in range(12 + len(self._cells) // 50):
            if too_easy * len(self._cells) > _PATIENCE or not self._settle():
                return False
            # Without its needless clues a hard puzzle is only harder, so that is a last resort.
            needless = self._hide_clues(self._difficulty in (None, "hard") and done >= 2)
            if self._weaker and self._weaker.solves(self._in_play()):
                too_easy += 1
                self.shown = set(self._walls)
                self._relight(self._cells)
            elif needless:
                self._remake(needless, 2 + done % 3, add_walls=done > 0)
            else:
                return True
        return False

    def board(self, shown: set[Cell]) -> LightBoard:
        """The board with these clues."""
        walls = {wall: str(self._clue(wall)) if wall in shown else WALL for wall in self._walls}
        return LightBoard.of(*self._size, walls)

    def _settle(self) -> bool:
        """Show clues, move lights and add walls until the player can solve the board."""
        tries = 0
        while stuck := self._stuck():
            cells = len(self._cells)
            self._progress("placing lights", cells - len(stuck), cells)
            if hidden := (self._near(stuck, 1) & self._walls) - self.shown:
                self.shown |= hidden
                continue
            tries += 1
            if tries % _TRIES_PER_WALL == 0:
                for cell in self._random.sample(stuck, 1 + len(stuck) // 40):
                    self._add_wall(cell)
                if len(self._walls) > _MOST_WALLS * len(self._cells) + 1:
                    return False
                self._ground()
            self._relight(self._near(stuck, tries % 2))
        return bool(self._lights)

    def _hide_clues(self, at_any_cost: bool) -> list[Cell]:
        """Hide each clue that the player can do without. Gives the others that are needless.

        A clue is needless if clingo finds no second solution without it.
        """
        book = _rulebook(self.board(self.shown))
        switches = Switches(book, always=[rule for rule in book.rules if rule.kind != "clue"])
        switches.forbid(Bound(Name("cell", light), True, 1) for light in self._lights)
        walls = self._random.sample(sorted(self.shown), len(self.shown))
        claims = deque(reversed(walls))  # the clue whose turn comes next is claimed last

        def is_needless(wall: Cell) -> bool:
            others = (other for other in claims if other in self.shown and other != wall)
            return not switches.possible(map(_clue_rule, others))

        helpful: list[Cell] = []
        for done, wall in enumerate(walls):
            self._progress("hiding clues", done, len(walls))
            claims.rotate()
            if is_needless(wall):
                self.shown.remove(wall)
                if self._stuck():
                    self.shown.add(wall)
                    helpful.append(wall)
        for wall in filter(is_needless, helpful if at_any_cost else []):
            self.shown.remove(wall)
        return [] if at_any_cost else list(filter(is_needless, helpful))

    def _remake(self, walls: list[Cell], reach: int, add_walls: bool) -> None:
        """Start afresh round some walls."""
        corners = self._near(walls, reach)
        self.shown |= corners & self._walls
        if add_walls:
            for wall in walls:
                around = self._near([wall], 2).intersection(self._cells)
                self._add_wall(self._random.choice(sorted(around)))
            self._ground()
        self._relight(corners)

    def _stuck(self) -> list[Cell]:
        stuck = self._player.stuck_on(self._in_play())
        return [self._groundwork.book.unknowns[unknown].cell for unknown in stuck]

    def _in_play(self) -> list[int]:
        """Hide from the players the clues that are not shown. Gives the solution."""
        self._groundwork.hide(set(map(_clue_rule, self._walls - self.shown)))
        return self._solution

    def _ground(self) -> None:
        self._groundwork = Groundwork(_rulebook(self.board(self._walls)))
        self._player, self._weaker = players(self._groundwork, self._difficulty)

    def _relight(self, cells: Iterable[Cell]) -> None:
        """Take the lights from these cells, and light whatever is dark at random."""
        self._lights -= self._walls.union(cells)
        board = self.board(set())
        dark = set(self._cells) - self._walls

        def shine(light: Cell) -> None:
            dark.difference_update([light], *(board.ray(light, step) for step in STEPS))

        for light in self._lights:
            shine(light)
        # A light that walls touch is one that clues can point to.
        odds = {
            cell: self._random.random() + 0.3 * len(self._walls.intersection(adjacent(cell)))
            for cell in sorted(dark)
        }
        for cell in sorted(odds, key=odds.__getitem__, reverse=True):
            if cell in dark:
                self._lights.add(cell)
                shine(cell)
        self._solution = [cell.numbers in self._lights for cell in self._groundwork.book.unknowns]
        for wall in self._walls:
            self._groundwork.set_limit(_clue_rule(wall), self._clue(wall))

    def _add_wall(self, cell: Cell) -> None:
        (row, col), (rows, cols) = cell, self._size
        up, left = rows + 1 - row, cols + 1 - col
        images = {
            "none": [],
            "mirror": [(row, left)],
            "rotate": [(up, left)],
            "quarter": [(col, up), (up, left), (left, row)],
        }
        self._walls.update([cell], images[self._symmetry])
        self.shown.update([cell], images[self._symmetry])

    def _clue(self, wall: Cell) -> int:
        return len(self._lights.intersection(adjacent(wall)))

    @staticmethod
    def _near(cells: Iterable[Cell], steps: int) -> set[Cell]:
        near = set(cells)
        for _ in range(steps):
            near.update(*map(adjacent, list(near)))
        return near
