"""Sampling a space for an instance on which an encoding is wrong, the smallest sizes first."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import count
from random import Random
from typing import Any, TypeVar

from solvers.engine.budget import Budget
from solvers.harness.verdict import Verdict
from solvers.review.audit import Audit, Limit, probes
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.larger_sizes import Frontier
from solvers.review.space import Instance, Size, spelt_size

R = TypeVar("R")

_FEW = 60  # instances of a size, up to which all are tried
_FIRST_DRAWS = 2  # from each size, before any larger one
_SHAPED = 16  # of the assignment's own samples in a round, since they are quickly made
_PATIENCE = 2  # limits met, after which a kind of instance is given up
_REPEATS = 100  # rounds with nothing new, after which a space counts as exhausted
_DRAW, _ATOM = 6000, 300  # work for an instance, and for each of its atoms


class Sampling:
    """The seed fixes the instances and their order, but for sizes that a proof has settled."""

    def __init__(
        self,
        audit: Audit,
        seed: int,
        beyond: bool,
        proved: Collection[Size],
        budget: Budget | None = None,
    ) -> None:
        """It charges the budget, and leaves it to the caller when to stop."""
        self._budget = budget or Budget()
        self._audit, self._space = audit, audit.assignment.required_space()
        self._seed, self._random, self._draws = seed, Random(seed), count()
        self._frontier = Frontier(self._space) if beyond else None
        self._proved = proved
        self._seen: set[tuple[tuple[int, ...], tuple[str, ...]]] = set()
        self._given_up = Counter[str]()
        self.compared = Counter[str]()
        self.unfinished = 0
        self.stuck: Counterexample | None = None
        self.stalled: list[Instance] = []  # on which the encoding gave no answer
        self.notes: list[str] = []

    def __iter__(self) -> Iterator[Instance | None]:
        """One step at a time, and with it the instance if the encoding looks wrong on it."""
        sizes: list[Size] = []
        for size in self._space.sizes():
            if size in self._proved or self._given_up["tiny"] >= _PATIENCE:
                continue
            _, every = self._surveyed(size, _FEW)
            for instance in every or ():
                if self._given_up["tiny"] < _PATIENCE:
                    yield self._tried("tiny", instance)
            if every is None:
                sizes.append(size)
                for _ in range(_FIRST_DRAWS):
                    yield self._drawn("random" if self.compared else "tiny", size)
        yield from self._rounds(sizes)

    def _rounds(self, sizes: list[Size]) -> Iterator[Instance | None]:
        kinds = ["random"]
        if self._frontier:
            kinds += [
                "long",
                "larger",
                *["shaped"] * _SHAPED * bool(self._audit.assignment.samples),
            ]
        idle = 0
        while idle < _REPEATS and self._given_up["tiny"] < _PATIENCE:
            known = len(self._seen)
            for kind in (kind for kind in kinds if self._given_up[kind] < _PATIENCE):
                if kind == "shaped":
                    yield self._drawn(kind, None)
                elif kind != "random":
                    yield self._further(kind)
                elif left := [size for size in sizes if size not in self._proved]:
                    yield self._drawn(kind, self._random.choice(left))
            idle = 0 if len(self._seen) > known else idle + 1

    def _further(self, kind: str) -> Instance | None:
        assert self._frontier
        if not (picked := self._frontier.pick(self._random, kind == "long")):
            return None
        size, direction = picked
        if direction is None:
            return None if size in self._proved else self._drawn(kind, size)
        given_up = self._given_up.copy()
        atoms, every = self._surveyed(size, 1)
        suspect = None if every == [] else self._drawn(kind, size)
        reached = every != [] and given_up == self._given_up
        self._frontier.advance(direction, atoms if reached else None)
        self._given_up = given_up  # that this was too far says nothing of nearer sizes
        return suspect

    def _surveyed(self, size: Size, most: int) -> tuple[int, list[Instance] | None]:
        found = self._teachers(size, "space", probes.survey, size, most, Budget())
        self._budget.spend(_DRAW + _ATOM * (found[0] if found else 0))
        return found or (0, [])

    def draw(self, size: Size | None, kind: str = "random") -> Instance | None:
        """A new random instance."""
        seed = f"{self._seed}/{next(self._draws)}"
        drawn = self._teachers(size, "model", probes.draw, size, seed, kind=kind)
        self._budget.spend(_DRAW + _ATOM * len(drawn.atoms if drawn else ()))
        return drawn

    def _drawn(self, kind: str, size: Size | None) -> Instance | None:
        instance = self.draw(size, kind)
        self._given_up[kind] += instance is None and kind == "shaped"  # it has none
        return instance and self._tried(kind, instance)

    def _tried(self, kind: str, instance: Instance) -> Instance | None:
        if (identity := (tuple(instance.size.values()), instance.atoms)) in self._seen:
            return None
        self._seen.add(identity)
        if not self._teachers(instance.size, "model", probes.solve, instance, kind=kind):
            return None
        try:
            seen = self._audit.look(instance, self._budget)
        except Limit as limit:
            self.stalled.append(instance)
            self._given_up[kind] += 1
            self.unfinished += 1
            if kind == "tiny" and not self.stuck:
                verdict = Verdict("", "error", stop=limit.reason)
                self.stuck = Counterexample(self._space.instance(*instance), verdict, (), instance)
            return None
        self.stalled += [instance] * (seen == "stuck")
        self.compared[kind] += seen not in ("stuck", "unknown")
        # Only now is it worth grounding the space to see that a sample is legal.
        legal = seen == "wrong" and self._teachers(instance.size, "space", probes.holds, instance)
        return instance if legal else None

    def _teachers(
        self, size: Size | None, file: str, job: Callable[..., R], *arguments: Any, kind: str = ""
    ) -> R | None:
        """A job that runs the assignment's own files. If it meets a limit, they are the cause."""
        try:
            return self._audit.call(job, *arguments)
        except Limit as limit:
            self._given_up[kind or "size"] += 1
            self._budget.forfeit(self._audit.seconds)
            if size is not None and self._space.covers(size):
                met = f"met the {limit.reason} limit at {spelt_size(size)}"
                self.notes = self.notes or [f"The assignment's own {file}.lp {met}."]
            return None
