"""clingo's search on tuned/bridges.lp, as the events that a propagator sees. It only watches."""

from collections.abc import Callable, Generator, Sequence
from queue import Queue
from threading import Event as Flag
from threading import Thread
from typing import Any, Literal, NamedTuple, cast

from clingo import Assignment, Control, PropagateControl, PropagateInit, PropagatorCheckMode, Symbol

from solvers.core.cells import Cell
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.search import ground_tuned
from solvers.puzzles.bridges.steps.moves import Link

_AHEAD = 64  # events by which the search may run ahead of its reader


class Inference(NamedTuple):
    """That a link has at least `number` bridges, or that it has not."""

    link: Link
    number: int
    holds: bool


class Event(NamedTuple):
    """Something that the solver did, and how many guesses stand after it.

    `start` has a false fact for each number that the grounder left out. `guess` has the fact that
    was guessed, or else the words for it.
    """

    kind: Literal["start", "forced", "guess", "conflict", "restart", "solved", "unsolvable"]
    level: int = 0
    facts: Sequence[Inference] = ()
    words: str = ""


def ground(board: BridgesBoard) -> Control:
    """tuned/bridges.lp on the board, set up as `solve` does but to stop at the first answer."""
    control = ground_tuned(board)
    cast(Any, control.configuration).solve.models = 1
    return control


def watch(board: BridgesBoard, control: Control) -> Generator[Event, None, None]:
    """The events of a search. It runs in a thread that waits for the reader, and ends with it."""
    queue: Queue[Event | BaseException | None] = Queue(_AHEAD)
    abandoned = Flag()

    def tell(event: Event) -> None:
        if not abandoned.is_set():
            queue.put(event)

    def search() -> None:
        try:
            control.register_propagator(_Watcher(board, tell))  # pyright: ignore[reportArgumentType]
            tell(Event("solved" if control.solve().satisfiable else "unsolvable"))
        except BaseException as error:
            queue.put(error)
        finally:
            queue.put(None)

    Thread(target=search, daemon=True).start()
    item: Event | BaseException | None = Event("start")
    try:
        while (item := queue.get()) is not None:
            if isinstance(item, BaseException):
                raise item
            yield item
    finally:
        abandoned.set()
        if item is not None:
            control.interrupt()
            while queue.get() is not None:
                pass


class _Watcher:
    """A propagator that adds no clause and leaves every choice to clingo."""

    def __init__(self, board: BridgesBoard, tell: Callable[[Event], None]) -> None:
        self._board = board
        self._tell = tell
        self._facts: dict[int, list[Inference]] = {}  # equivalent atoms share a literal
        self._helpers: dict[int, Symbol] = {}
        self._level = 0
        self._settled = 0  # how many literals were assigned before the first guess

    def init(self, init: PropagateInit) -> None:
        init.check_mode = PropagatorCheckMode.Fixpoint
        atoms, assignment = init.symbolic_atoms, init.assignment
        links = {
            name: (_cell(start), _cell(end))
            for name, start, end in (
                atom.symbol.arguments for atom in atoms.by_signature("link", 3)
            )
        }
        for atom in atoms.by_signature("carries", 2):
            name, number = atom.symbol.arguments
            if name in links and number.number > 0:
                literal = init.solver_literal(atom.literal)
                for holds, signed in ((True, literal), (False, -literal)):
                    fact = Inference(links[name], number.number, holds)
                    self._facts.setdefault(signed, []).append(fact)
        for atom in atoms:
            if not atom.is_fact:
                self._helpers.setdefault(init.solver_literal(atom.literal), atom.symbol)
        grounded = {fact for facts in self._facts.values() for fact in facts}
        numbers = range(1, self._board.max_bridges + 1)
        possible = (Inference(link, k, False) for link in self._board.links() for k in numbers)
        self._tell(Event("start", facts=[fact for fact in possible if fact not in grounded]))
        for literal in self._facts:
            if not assignment.is_fixed(literal):
                init.add_watch(literal)
        self._forced(list(filter(assignment.is_true, self._facts)))

    def propagate(self, control: PropagateControl, changes: Sequence[int]) -> None:
        self._notice_jump(control.assignment)
        self._forced(changes)

    def check(self, control: PropagateControl) -> None:
        self._notice_jump(control.assignment)

    def decide(self, thread_id: int, assignment: Assignment, fallback: int) -> int:
        # Only here is a guess seen that fails at once: `propagate` is not called after those.
        self._notice_jump(assignment)
        if self._level == 0:
            self._settled = len(assignment.trail)
        self._level += 1
        facts = self._facts.get(fallback, [])[:1]
        self._tell(Event("guess", self._level, facts, "" if facts else self._words(fallback)))
        return fallback

    def _forced(self, literals: Sequence[int]) -> None:
        facts = [fact for literal in literals for fact in self._facts[literal]]
        self._tell(Event("forced", self._level, facts))

    def _notice_jump(self, assignment: Assignment) -> None:
        level = assignment.decision_level - assignment.root_level  # the root is no guess
        if level < self._level:
            self._level = level
            # A conflict teaches a clause that forces something new. A restart forces nothing.
            restarted = level == 0 and len(assignment.trail) == self._settled
            self._tell(Event("restart" if restarted else "conflict", level))

    def _words(self, literal: int) -> str:
        for signed, value in ((literal, "true"), (-literal, "false")):
            if signed in self._helpers:
                return f"the encoding's atom {self._helpers[signed]} is {value}"
        return f"one of clingo's own variables is {'true' if literal > 0 else 'false'}"


def _cell(pair: Symbol) -> Cell:
    row, col = pair.arguments
    return row.number, col.number
