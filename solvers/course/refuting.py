"""The search for a board on which an encoding disagrees with a puzzle's rules.

This half chooses boards, in the caller's process. Each is compared in the worker under a limit of
its own, so that one slow board does not end the search.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random
from typing import TypeVar

from solvers import puzzles
from solvers.core.errors import Stopped
from solvers.core.puzzle import Board
from solvers.core.worker import Limits, Worker
from solvers.course.feedback import explain
from solvers.course.findings import Feedback
from solvers.course.refutation import Find, Refutation
from solvers.course.sampling import Samples, samples_of
from solvers.harness import running
from solvers.harness.judging import Answer, Verdict
from solvers.harness.program import Program, from_text
from solvers.harness.settings import Settings
from solvers.harness.suite import Case

Item = TypeVar("Item")

PRELOAD = ("solvers.course.comparing", "solvers.course.diagnosis")  # for `Worker(PRELOAD)`

_SHARE = 4  # one board may take a quarter of the time
_PATIENCE = 2  # limits met, after which a kind of board is given up
_SQUARES = 200
_SLACK = 5  # seconds for a clingo process to report that it was stopped


def refute(
    worker: Worker,
    puzzle: str,
    encoding: Program,
    settings: Settings,
    seconds: float = 10,
    seed: int = 0,
    most: int | None = None,
) -> Refutation:
    """Search for so many seconds, or through at most so many boards.

    Shrinking a find, and explaining it, may each take as long again. The seed fixes the boards
    and their order.
    """
    samples = samples_of(puzzles.get(puzzle))
    if cause := running.refusal(encoding, settings):
        return Refutation(None, {}, errors=(cause,))
    limit = min(settings.seconds, max(1, seconds / _SHARE))
    plain = Settings(limit, settings.megabytes, scripts=settings.scripts, clingo=settings.clingo)
    search = _Search(worker, encoding, plain, samples, Random(seed))
    result = search.run(seconds, most)
    if result.find:
        find = search.on_squares(search.shrunk(result.find, seconds), seconds / _SHARE)
        return result._replace(find=find._replace(feedback=search.explained(find, seconds)))
    if stuck := search.stuck:
        return result._replace(stuck=stuck._replace(feedback=search.explained(stuck, limit)))
    return result


class _Search:
    def __init__(
        self, worker: Worker, encoding: Program, settings: Settings, samples: Samples, rng: Random
    ) -> None:
        self._worker, self._encoding, self._settings = worker, encoding, settings
        self._samples, self._random = samples, rng
        self._seen: set[Board] = set()
        self._stops = Counter[str]()
        self.stuck: Find | None = None  # the first tiny board on which the encoding met a limit

    def run(self, seconds: float, most: int | None) -> Refutation:
        self._worker.call(int)  # the clock starts once the worker is up
        compared = Counter[str]()
        tiny = list(self._samples.tiny())
        wanted = (board for board in tiny if self._stops["tiny"] < _PATIENCE)
        boards = chain((("tiny", board) for board in wanted), self._made())
        find, errors = None, ()
        for kind, board in _within(seconds, boards):
            if compared.total() == most:
                break
            outcome = self._compare(board)
            if outcome is None:
                continue
            if outcome.verdict.stop:
                self._stops[kind] += 1
                self.stuck = self.stuck or (outcome if kind == "tiny" else None)
            elif errors := outcome.verdict.errors:
                break
            else:
                compared[kind] += 1
                if not outcome.verdict.passed:
                    find = outcome
                    break
        covered = self._samples.TINY if compared["tiny"] == len(tiny) else None
        return Refutation(find, dict(compared), covered, self._stops.total(), errors=errors)

    def _made(self) -> Iterator[tuple[str, Board]]:
        """Boards of each kind in turn, for as long as the encoding copes with any."""
        kinds = self._samples.KINDS
        while left := [kind for kind in kinds if self._stops[kind] < _PATIENCE]:
            yield from ((kind, kinds[kind](self._random)) for kind in left)

    def _compare(self, board: Board) -> Find | None:
        """None for a board that was tried before, or that has too many solutions."""
        if board in self._seen:
            return None
        self._seen.add(board)
        settings = self._settings
        own_limit = bool(self._encoding.scripts or settings.clingo)
        limits = Limits(settings.seconds + _SLACK * own_limit, settings.megabytes)
        try:
            compared = self._worker.call(_compare, self._encoding, board, settings, limits=limits)
        except Stopped as stop:
            reason = "time" if stop.reason == "time" else "memory"
            return Find(board, Verdict("", "error", stop=reason), ())
        return compared and Find(board, compared[0], tuple(compared[1]))

    def _fault(self, board: Board) -> Find | None:
        outcome = self._compare(board)
        return outcome if outcome and outcome.verdict.status == "failure" else None

    def shrunk(self, find: Find, seconds: float) -> Find:
        """The same or a simpler find, from which no single cut leaves a fault."""
        deadline = time.monotonic() + seconds
        start = 0  # cuts that have just failed will likely fail again, so they come last
        while True:
            later = islice(enumerate(self._samples.smaller(find.board)), start, None)
            earlier = islice(enumerate(self._samples.smaller(find.board)), start)
            for index, cut in _within(deadline - time.monotonic(), chain(later, earlier)):
                if simpler := self._fault(cut):
                    find, start = simpler, index
                    break
            else:
                return find

    def on_squares(self, find: Find, seconds: float) -> Find:
        """The find, with word of square boards if the puzzle is set on those and it is none."""
        squared: Callable[[Board], Board] | None = getattr(self._samples, "squared", None)
        if not squared or squared(find.board) == find.board:
            return find
        others = (board for _, board in self._made() if squared(board) == board)
        self._seen.clear()
        agreed = 0
        for board in chain([squared(find.board)], _within(seconds, islice(others, _SQUARES))):
            outcome = self._compare(board)
            if outcome and outcome.verdict.status == "failure":
                return find._replace(square=board)
            agreed += bool(outcome and outcome.verdict.passed)
        return find._replace(squares_agreed=agreed)

    def explained(self, find: Find, seconds: float) -> Feedback:
        case = Case("", from_text(find.facts, "<board>"), find.solution_file.encode())
        settings = self._settings._replace(seconds=seconds)
        return explain(self._worker, self._encoding, case, find.verdict, settings)


def _within(seconds: float, items: Iterator[Item]) -> Iterator[Item]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (item := next(items, None)) is not None:
        yield item


def _compare(
    encoding: Program, board: Board, settings: Settings
) -> tuple[Verdict, list[Answer]] | None:
    from solvers.course.comparing import compare

    return compare(encoding, board, settings)
