"""Judges, views and samples, as plain data. Each loads what it needs when it is used."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy, lazy_in
from solvers.diagnosis.illustration import Illustration
from solvers.engine.program import Program
from solvers.review.assignment import Breach, Requirement
from solvers.review.space import Instance

if TYPE_CHECKING:
    from solvers.review import boards
    from solvers.review.feedback import graphs, judge, tables
else:  # the harness opens an assignment without clingo's module, and without clorm
    boards = lazy("solvers.review.boards")
    graphs, judge, tables = lazy_in("solvers.review.feedback", "graphs", "judge", "tables")


class ModelJudge(NamedTuple):
    """The teacher's model, which speaks in the words of its comments."""

    model: Program
    requirements: tuple[Requirement, ...]
    options: tuple[str, ...] = ()

    def __call__(self, instance: Program, answer: Sequence[str]) -> Iterable[Breach]:
        return judge.breaches(self.model, self.requirements, instance, answer, self.options)


class FolderView(NamedTuple):
    """Grids and lists of atoms. With a `view.lp`, the picture is clingraph's."""

    program: Program | None = None

    def __call__(
        self, instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
    ) -> Illustration | None:
        marked = {atom for fault in faults for atom in fault.atoms}
        plain = tables.illustrate(instance, answer, marked)
        if self.program is None:
            return plain
        return graphs.illustrate(self.program, instance, answer or (), marked, plain)


class PuzzleJudge(NamedTuple):
    """A puzzle's rules in plain Python."""

    puzzle: str

    def __call__(self, instance: Program, answer: Sequence[str]) -> Iterable[Breach]:
        return boards.violations(self.puzzle, instance.text, answer)


class PuzzleView(NamedTuple):
    """A puzzle's own pictures."""

    puzzle: str

    def __call__(
        self, instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
    ) -> Illustration | None:
        return boards.illustrate(self.puzzle, instance.text, answer, faults)


class PuzzleSamples(NamedTuple):
    """A puzzle's own samples, if it has any."""

    puzzle: str

    def draw(self, random: Random) -> Instance | None:
        return boards.sample(self.puzzle, random)

    def simpler(self, instance: Instance) -> Iterable[Instance]:
        return boards.simpler(self.puzzle, instance)
