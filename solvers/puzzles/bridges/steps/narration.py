"""clingo's search in words: what is forced, what is guessed, and what a conflict takes back.

clingo says what each round of propagation decides, but not why. The facts of a round are told in
an order in which each follows from the board as it stands, where there is such an order.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from solvers.core.cells import Cell, name
from solvers.core.stepper import Step, Steps
from solvers.puzzles.bridges.board import BridgesBoard
from solvers.puzzles.bridges.steps.moves import SOLVED, BridgeStep, Link, between, bridges
from solvers.puzzles.bridges.steps.network import Links
from solvers.puzzles.bridges.steps.watcher import Event, Inference, ground, watch


def narrate(board: BridgesBoard) -> Steps:
    """The steps of clingo's search for one solution, ending in `solved` or `unsolvable`."""
    narrator = _Narrator(board)
    with closing(watch(board, ground(board))) as events:
        for event in events:
            yield from narrator.tell(event)


class _Range(NamedTuple):
    """The numbers of bridges that a link may still have."""

    low: int
    high: int

    def given(self, fact: Inference) -> "_Range":
        if fact.holds:
            return _Range(max(self.low, fact.number), self.high)
        return _Range(self.low, min(self.high, fact.number - 1))

    def within(self, low: int, high: int) -> "_Range":
        return _Range(max(self.low, low), min(self.high, high))


class _Why(NamedTuple):
    words: str
    islands: tuple[Cell, ...] = ()
    obstacle: Link | None = None


class _Narrator:
    def __init__(self, board: BridgesBoard) -> None:
        self.board = board
        self.clues = board.clues()
        self.links = Links(board)
        self.ranges = dict.fromkeys(self.links.all, _Range(0, board.max_bridges))
        # For level 0 and each guess: the links that changed, each with its range before.
        self.levels: list[list[tuple[Link, _Range]]] = [[]]
        self.just_learnt = False

    @property
    def level(self) -> int:
        return len(self.levels) - 1

    def tell(self, event: Event) -> Iterator[Step]:
        match event.kind:
            case "start":
                for fact in event.facts:
                    self.ranges[fact.link] = self.ranges[fact.link].given(fact)
            case "forced":
                yield from self._forced(event.facts)
            case "guess":
                yield self._guess(event)
            case "conflict" | "restart":
                yield from self._jump(event)
            case "solved":
                yield SOLVED
            case "unsolvable":
                if self.level:
                    yield from self._jump(Event("conflict"))
                why = self.board.puzzle.search.why_unsolvable(self.board)
                why = why or "the rules conflict with no guess left to take back"
                yield Step("unsolvable", f"The board has no solution: {why}.")

    def _guess(self, event: Event) -> BridgeStep:
        self.levels.append([])
        self.just_learnt = False
        opening = f"Guess {self.level}, as nothing more is forced"
        for fact in event.facts:
            if (new := self.ranges[fact.link].given(fact)) != self.ranges[fact.link]:
                return self._narrow(fact.link, new, opening, None)
        return BridgeStep("guess", f"{opening}: {event.words}.", cause="guess", level=self.level)

    def _forced(self, facts: Sequence[Inference]) -> Iterator[BridgeStep]:
        goals: dict[Link, _Range] = {}
        for fact in facts:
            goals[fact.link] = goals.get(fact.link, self.ranges[fact.link]).given(fact)
        worth_a_look = deque(goals)
        for first, goal in goals.items():
            while self.ranges[first] != goal:
                link = worth_a_look.popleft() if worth_a_look else None
                found = self._evident(link, goals[link]) if link else self._subtle(first, goal)
                if found:
                    link = link or first
                    yield self._narrow(link, found[0], "Forced", found[1])
                    near = *self.links.at[link[0]], *self.links.at[link[1]]
                    worth_a_look += filter(goals.get, (*near, *self.links.crossing(link)))

    def _evident(self, link: Link, goal: _Range) -> tuple[_Range, _Why] | None:
        """A move towards the goal that one clue, one crossing or one cut-off pair accounts for."""
        now = self.ranges[link]
        if now == goal:
            return None
        for end in link:
            if (clue := self.clues[end]) is None:
                continue
            others = [self.ranges[other] for other in self.links.at[end] if other != link]
            least, most = sum(other.low for other in others), sum(other.high for other in others)
            subject = f"The {clue} at {name(end)}"
            if (new := now.within(min(clue - most, goal.low), now.high)) != now:
                rest = f"at most {most}" if most else "none"
                return new, _Why(f"{subject} can get {rest} elsewhere", (end,))
            if (new := now.within(now.low, max(clue - least, goal.high))) != now:
                words = f"has {bridges(least)} elsewhere" if least else "can take no more"
                return new, _Why(f"{subject} {words}", (end,))
        for other in self.links.crossing(link) if goal.high == 0 else ():
            if self.ranges[other].low:
                return goal, _Why(f"It would cross the bridge {between(other)}", obstacle=other)
        twins = all(self.clues[end] == now.high for end in link)
        if twins and goal.high < now.high and len(self.clues) > 2:
            words = "Any more would cut these two islands off from the rest"
            return now.within(now.low, now.high - 1), _Why(words, link)
        return None

    def _subtle(self, link: Link, goal: _Range) -> tuple[_Range, _Why]:
        """A move that clingo made for a reason which no single clue shows."""
        now = self.ranges[link]
        new = _Range(goal.low, now.high) if goal.low > now.low else goal
        if self.just_learnt:
            words = "This follows from what the conflict taught"
        elif self.level:
            words = f"After guess {self.level}, the rules and what was learnt leave no choice"
        else:
            words = "With no guess made, the rules together leave no choice"
        return new, _Why(words)

    def _narrow(self, link: Link, new: _Range, opening: str, why: _Why | None) -> BridgeStep:
        """Move one end of a link's range."""
        old, self.ranges[link] = self.ranges[link], new
        self.levels[-1].append((link, old))
        if new.low > old.low:
            kind, count = "add", new.low - old.low
            amount = ("" if new.low == new.high else "at least ") + bridges(new.low)
        else:
            kind, count = "reject", new.high + 1
            amount = ("at most " if new.high else "") + bridges(new.high)
        reason = f"{opening}: {amount} {between(link)}." + (f" {why.words}." if why else "")
        _, islands, obstacle = why or _Why("")
        cause = "forced" if why else "guess"
        return BridgeStep(
            kind, reason, link, count, islands, obstacle, not new.high, (), cause, self.level
        )

    def _jump(self, event: Event) -> Iterator[BridgeStep]:
        """Take back every guess above the event's level, with all that followed from it."""
        first, last = event.level + 1, self.level
        undone = [change for level in self.levels[first:] for change in level]
        del self.levels[first:]
        before = dict(reversed(undone))  # each link's earliest range, the latest link first
        joint = "and" if last == first + 1 else "to"
        guesses = f"guess {last}" if first == last else f"guesses {first} {joint} {last}"
        if event.kind == "conflict":
            reason = "The guesses so far lead to a contradiction. clingo learns a constraint "
            reason += f"that avoids it, and takes back {guesses}."
        else:
            reason = f"clingo starts afresh: it takes back {guesses}, but keeps what it has learnt."
        self.just_learnt = event.kind == "conflict"
        reopened = tuple(link for link in before if not self.ranges[link].high)
        yield BridgeStep(event.kind, reason, reopens=reopened, level=event.level)
        for link, old in before.items():
            count, self.ranges[link] = self.ranges[link].low - old.low, old
            if count:
                reason = f"Take back {bridges(count)} {between(link)}, built since guess {first}."
                yield BridgeStep("remove", reason, link, count, level=event.level)
