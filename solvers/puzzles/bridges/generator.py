"""New Bridges puzzles with one solution, which Tatham's game can open.

Grow a network from one island until the board is full, and read the clues off it. Then change
its bridges wherever a player of the wanted level gets stuck, and anywhere while a weaker one
does not.
"""

from random import Random

from solvers.base.errors import InputError
from solvers.base.limits import check_size
from solvers.base.progress import Progress, silent
from solvers.core.cells import STEPS, Cell, adjacent
from solvers.core.generator import Wishes, attempts, not_found
from solvers.core.proofs import Name
from solvers.deduction.groundwork import Groundwork
from solvers.deduction.rating import players
from solvers.deduction.rulebook import Rulebook
from solvers.deduction.state import State
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.predicates import facts

WISHES = ("size", "difficulty")
DEFAULT_FORMAT = "grid"

_USUAL_SIZE = (10, 10)
_LEAST_SIDE = 3
_MAX_CELLS = 10_000
_LENGTHS = (2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)
_LOOPS = 0.5  # the chance that a link which the network does not need gets bridges

_Network = dict[tuple[Cell, Cell], int]


def generate(random: Random, wishes: Wishes, progress: Progress = silent) -> BridgesBoard:
    """A puzzle of the wanted difficulty, or else of any."""
    size = wishes.size or _USUAL_SIZE
    check_size(*size, None, _MAX_CELLS)
    if min(size) < _LEAST_SIDE:
        raise InputError(f"a Bridges puzzle needs at least {_LEAST_SIDE} rows and columns")
    for _ in attempts(size):
        network = _grow(random, *size)
        rows, cols = ({end[axis] for link in network for end in link} for axis in (0, 1))
        if rows >= {1, size[0]} and cols >= {1, size[1]}:
            draft = _Draft(random, size, network)
            if draft.finish(wishes.difficulty, progress):
                return draft.board()
    raise not_found("Bridges", size, wishes)


def altered(random: Random, board: BridgesBoard) -> BridgesBoard:
    """The board with the clues of two neighbours moved alike, so that their sum stays even."""
    clues, change = board.clues(), random.choice((-1, 1))
    moved = {end: (clues[end] or 0) + change for end in random.choice(board.links())}
    if all(1 <= clue <= 4 * board.max_bridges for clue in moved.values()):
        clues |= moved
    return BridgesBoard.of(clues, (board.rows, board.cols))


def _grow(random: Random, rows: int, cols: int) -> _Network:
    """A tree of bridges, grown until no island can send out another."""
    islands = {(random.randint(1, rows), random.randint(1, cols))}
    bridged: set[Cell] = set()
    network: _Network = {}
    shoots = [(island, step) for island in islands for step in STEPS]
    while shoots:
        start, step = shoots.pop(random.randrange(len(shoots)))
        way: list[Cell] = []
        cell = start
        while len(way) < max(_LENGTHS):
            cell = cell[0] + step[0], cell[1] + step[1]
            if (
                cell in bridged
                or cell in islands
                or not (0 < cell[0] <= rows and 0 < cell[1] <= cols)
            ):
                break
            way.append(cell)
        fits = [n for n in _LENGTHS if n <= len(way) and islands.isdisjoint(adjacent(way[n - 1]))]
        if fits:
            *between, end = way[: random.choice(fits)]
            islands.add(end)
            bridged.update(between)
            network[min(start, end), max(start, end)] = random.randint(1, 2)
            shoots += [(end, onward) for onward in STEPS]
    return network


class _Draft:
    """Fixed islands, and a number of bridges for each link between them."""

    def __init__(self, random: Random, size: tuple[int, int], network: _Network) -> None:
        self._random, self._size = random, size
        islands = BridgesBoard.of({end: 1 for link in network for end in link}, size)
        self._book = Rulebook("explain/bridges", facts(islands))
        self._links = islands.links()  # in the order of the book's unknowns
        self._bridges = [0] * len(self._links)
        self._clues = dict.fromkeys(islands.clues(), 0)
        self._groundwork = Groundwork(self._book)
        self._built = State(self._book)
        self._built.low = self._built.high = self._bridges
        for link, ends in enumerate(self._links):
            self._set(link, network.get(ends, 0))
        for link in range(len(self._links)):
            if not self._bridges[link] and random.random() < _LOOPS:
                self._change(link, random.randint(1, 2))

    def board(self) -> BridgesBoard:
        """The puzzle as it stands."""
        return BridgesBoard.of(self._clues, self._size)

    def finish(self, difficulty: str | None, progress: Progress) -> bool:
        """Change bridges until the puzzle has this difficulty, or give up."""
        player, weaker = players(self._groundwork, difficulty)
        everywhere = range(len(self._links))
        for _ in range(20 + len(self._links)):
            if weaker and weaker.solves(self._bridges):
                # Single bridges keep the clues away from the extremes that give a start.
                for link in self._random.sample(everywhere, 1 + len(everywhere) // 15):
                    self._change(link, self._random.choice((0, 1, 1, 1, 2)))
            elif stuck := player.stuck_on(self._bridges):
                progress("settling bridges", len(everywhere) - len(stuck), len(everywhere))
                for link in self._random.sample(stuck, 1 + len(stuck) // 30):
                    self._change(link, self._random.randint(0, 2))
            else:
                return True
        return False

    def _change(self, link: int, number: int) -> None:
        """Set a link's bridges, unless they would cross others or the network would fall apart."""
        book, built, former = self._book, self._built, self._bridges[link]
        self._bridges[link] = number
        crossings = (total for total in book.on_rise[link] if total.rule.kind == "crossing")
        fits = all(built.slack(total) >= 0 for total in crossings) and not built.split(
            *book.ends[link]
        )
        self._bridges[link] = former
        if fits:
            self._set(link, number)

    def _set(self, link: int, number: int) -> None:
        for island in self._links[link]:
            self._clues[island] += number - self._bridges[link]
            self._groundwork.set_limit(Name("clue", island), self._clues[island])
        self._bridges[link] = number
