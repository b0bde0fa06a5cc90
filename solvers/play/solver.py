"""Searching for solutions within limits, and saying truly what the search has shown."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import islice
from typing import Any, Literal, NamedTuple

from solvers import puzzles
from solvers.base.errors import InputError, Place, Stopped, did_you_mean
from solvers.base.progress import Progress, silent
from solvers.base.words import excerpt, listing
from solvers.core.puzzle import Board, Solution
from solvers.core.search import Request
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.play.reader import Entry

SearchStatus = Literal["unique", "multiple", "solved", "none", "unknown", "error"]
# A job yields its board, and then what it finds.
Query = Callable[[Entry | Board, Request, Progress], Generator[Any, None, None]]


class Outcome(NamedTuple):
    """How a search ended."""

    found: int = 0
    complete: bool = False
    failure: InputError | Stopped | None = None

    @property
    def status(self) -> SearchStatus:
        """A search that stopped early is never called unique or unsolvable."""
        if isinstance(self.failure, InputError):
            return "error"
        if self.found > 1:
            return "multiple"
        if self.found:
            return "unique" if self.complete else "solved"
        return "none" if self.complete else "unknown"


def find(
    given: Entry | Board, request: Request, progress: Progress = silent
) -> Generator[Board | Solution, None, None]:
    """The job that yields solutions."""
    progress("reading the board")
    board = configured(given, request.options)
    yield board
    with closing(board.puzzle.solutions(board, request, progress)) as solutions:
        yield from islice(solutions, request.limit)


def tally(
    given: Entry | Board, request: Request, progress: Progress = silent
) -> Generator[Board | int, None, None]:
    """The job that yields the number of solutions so far, now and then."""
    progress("reading the board")
    board = configured(given, request.options)
    if not board.puzzle.search.enumerates(board):
        raise InputError("the solutions of this puzzle cannot be counted; use solve")
    yield board
    for found in board.puzzle.tally(board, request, progress):
        progress("counting solutions", found, request.limit)
        yield found


def configured(given: Entry | Board, options: Mapping[str, str | bool]) -> Board:
    """The board as its puzzle's own options change it."""
    board = given if isinstance(given, Board) else given.board()
    own = {option.name: option for option in board.puzzle.search.options}
    for name, value in options.items():
        if name not in own:
            every = {o.name: puzzle for puzzle in puzzles.every() for o in puzzle.search.options}
            hint = f"; it is for {every[name].name}" if name in every else did_you_mean(name, own)
            raise InputError(f"{board.puzzle.name} has no option {excerpt(name)}{hint}")
        if (choices := own[name].choices) and value not in choices:
            raise InputError(f"{name} must be {listing(choices, 'or')}, not {excerpt(str(value))}")
    return board.puzzle.search.configure(board, options)


class Attempt:
    """One job on one input. Iterate for what it finds; `board` and `outcome` fill in meanwhile.

    With workers, the job runs there, reports to their progress, and is killed at the request's
    time limit.
    """

    def __init__(
        self,
        job: Query,
        given: Entry | Board,
        request: Request,
        workers: Workers | None = None,
        progress: Progress = silent,
    ) -> None:
        self.name = given.name if isinstance(given, Entry) else ""
        self.board: Board | None = None
        self.outcome = Outcome()
        self._limit = request.limit
        if workers:
            limits, watched = Limits(request.seconds), workers.progress is not silent
            self._items = workers.stream(job, given, request, limits=limits, reports=watched)
        else:
            self._items = job(given, request, progress)

    def __iter__(self) -> Iterator[Any]:
        found = 0
        try:
            board: Board = next(self._items)
            self.board = board
            for item in self._items:
                found = item if isinstance(item, int) else found + 1
                self.outcome = Outcome(found)
                yield item
            exhausted = found != self._limit and (
                not found or board.puzzle.search.enumerates(board)
            )
            self.outcome = Outcome(found, exhausted)
        except InputError as error:
            place = error.place or (Place(excerpt(self.name, 200)) if self.name else None)
            self.outcome = Outcome(found, failure=InputError(error.cause, place))
        except Stopped as stop:
            self.outcome = Outcome(found, failure=stop)
        except MemoryError:
            self.outcome = Outcome(found, failure=Stopped("memory", "ran out of memory"))
        finally:
            self._items.close()


def searches(
    job: Query, entries: list[Entry], request: Request, jobs: int | None, progress: Progress
) -> Generator[tuple[Attempt, Iterator[Any]], None, None]:
    """A search and what it finds for each entry, in order. Use up each before the next."""
    if len(entries) == 1 or jobs == 1:
        with worker_for(request, progress) as only_worker:
            for entry in entries:
                search = Attempt(job, entry, request, only_worker, progress)
                yield search, iter(search)
        return

    workers = Workers(jobs)  # silent, since several at once would talk over each other

    def finish(entry: Entry) -> tuple[Attempt, Iterator[Any]]:
        search = Attempt(job, entry, request, workers)
        return search, iter(list(search))

    with workers:
        yield from workers.map(finish, entries)


def worker_for(
    request: Request, progress: Progress = silent
) -> AbstractContextManager[Workers | None]:
    """A worker if the request has a time limit, which only a process can keep."""
    if request.seconds is None:
        return nullcontext()
    return Workers(1, progress)
