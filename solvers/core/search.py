"""How a puzzle's solutions are looked for."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from solvers.base.progress import Progress

if TYPE_CHECKING:
    from clingo import Control, Symbol

B = TypeVar("B")
S = TypeVar("S")


class Option(NamedTuple):
    """A flag of `solve` that belongs to one puzzle. Without a metavar or choices it is a switch."""

    name: str
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    sets_goal: bool = False  # it changes what counts as a solution, so `check` takes it too


class Request(NamedTuple):
    """How a search was asked for. The caller enforces the limits; a search may plan by them."""

    limit: int | None = None
    seconds: float | None = None
    options: Mapping[str, str | bool] = MappingProxyType({})

    def __reduce__(self) -> tuple[Any, ...]:
        return Request, (self.limit, self.seconds, dict(self.options))


@dataclass(frozen=True)
class Search(Generic[B, S]):
    """The solutions are the answer sets of what `ground` gives, unless `otherwise` finds them."""

    ground: Callable[[B], "Control"]
    otherwise: Callable[[B, Request, Progress], Generator[S, None, None] | None] = (
        lambda _b, _r, _p: None
    )
    # A quicker way to the answer sets of most boards, as in `core.shortcut`.
    shortcut: Callable[[B], "list[Sequence[Symbol]] | None"] = lambda _: None
    # If not every solution is found, the one answer is never called unique.
    enumerates: Callable[[B], bool] = lambda _: True
    why_unsolvable: Callable[[B], str | None] = lambda _: None  # where that is plain to see
    options: tuple[Option, ...] = ()
    configure: Callable[[B, Mapping[str, str | bool]], B] = lambda board, _: board
