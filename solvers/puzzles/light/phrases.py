"""The rules in asp/explain/light.lp, as a player would put them."""

from collections.abc import Sequence

from solvers.core.cells import Cell, name, names
from solvers.core.explainer import spelt
from solvers.core.proofs import Bound, Name, Range, Reason
from solvers.puzzles.light.board import LightBoard

_RUNS = {"across": (0, 1), "down": (1, 0)}


class LightWords:
    """Fills `solvers.core.explainer.Words`."""

    def __init__(self, board: LightBoard) -> None:
        self._board = board

    def claim(self, bound: Bound, supposed: bool = False) -> str:
        return f"{name(bound.unknown.cell)} holds {'a' if bound.at_least else 'no'} light"

    def move(self, bound: Bound) -> str:
        return f"the {'light' if bound.at_least else 'cross'} at {name(bound.unknown.cell)}"

    def rule(self, rule: Name) -> str:
        if rule.kind == "lit":
            return f"{name(rule.cell)} must be lit"
        if rule.kind == "clue":
            lights = spelt(int(self._board.at(rule.cell) or 0), "light")
            return f"{self._the(rule)} must have {lights} beside it"
        run = self.cells(rule)
        return f"at most one light may stand from {name(run[0])} to {name(run[-1])}"

    def deduction(self, reason: Reason) -> str:
        lights, free = _lights(reason), _free(reason)
        if reason.rule.kind == "lit":
            return _only_source(reason.rule.cell, free[0], len(reason.before))
        clue = self._the(reason.rule)
        if not reason.at_least:
            has = {0: "allows no light beside it", 1: "already has its light"}
            has = has.get(reason.limit, f"already has its {spelt(reason.limit, 'light')}")
            return f"{clue} {has}, which rules out {names(_forced(reason))}"
        if reason.limit == 4 and not lights:
            return f"{clue} needs a light on every side: {names(free)}"
        left = " left" if len(free) < len(reason.before) else ""
        has = f"has only {spelt(len(free), 'free neighbour')}{left}"
        if lights:
            has = f"needs {spelt(len(free), 'more light')} and {has}"
        if len(free) == 1:
            return f"{clue} {has}, so {name(free[0])} holds a light"
        return f"{clue} {has}, so {'both' if len(free) == 2 else 'all'} hold lights: {names(free)}"

    def effects(self, reasons: Sequence[Reason], after: Sequence[Bound]) -> list[str]:
        shone: dict[Cell, list[Cell]] = {}
        for reason in reasons:
            shone.setdefault(_lights(reason)[0], []).extend(_forced(reason))
        last = [bound.unknown.cell for bound in after if bound.at_least]
        subjects = {light: f"the light at {name(light)}" for light in shone}
        if len(last) == 1 and last[0] == next(iter(shone)):
            subjects[last[0]] = "that light"
        return [f"{subjects[light]} shines on {names(cells)}" for light, cells in shone.items()]

    def failure(self, reason: Reason) -> str:
        lights, free = _lights(reason), _free(reason)
        if reason.rule.kind == "lit":
            return f"nothing can light {name(reason.rule.cell)}"
        if reason.rule.kind in _RUNS:
            return f"the lights at {names(lights[:2])} shine on each other"
        clue = self._the(reason.rule)
        if not reason.at_least:
            return f"{clue} has {spelt(len(lights), 'light')} beside it, at {names(lights)}"
        needs = spelt(reason.limit - len(lights), "more light" if lights else "light")
        has = ("only " if free else "") + spelt(len(free), "free neighbour")
        left = " left" if len(free) < len(reason.before) else ""
        return f"{clue} needs {needs} and has {has}{left}"

    def choice(self, unknown: Name, known: Range) -> str:
        return f"the cell {name(unknown.cell)} may hold a light or not"

    def cells(self, name: Name) -> list[Cell]:
        step = _RUNS.get(name.kind)
        return [name.cell, *(self._board.ray(name.cell, step) if step else ())]

    def _the(self, clue: Name) -> str:
        return f"the {self._board.at(clue.cell)} at {name(clue.cell)}"


def _only_source(dark: Cell, source: Cell, in_sight: int) -> str:
    if in_sight == 1:
        return f"the cell {name(dark)} is walled in, so it holds a light itself"
    if source == dark:
        return f"no other cell can still light {name(dark)}, so it holds a light itself"
    return f"only {name(source)} can still light {name(dark)}, so {name(source)} holds a light"


def _lights(reason: Reason) -> list[Cell]:
    return [unknown.cell for unknown, known in reason.before.items() if known.low]


def _free(reason: Reason) -> list[Cell]:
    return [unknown.cell for unknown, known in reason.before.items() if known.low < known.high]


def _forced(reason: Reason) -> list[Cell]:
    return [bound.unknown.cell for bound in reason.forces]
