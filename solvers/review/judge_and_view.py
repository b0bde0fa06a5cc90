"""A folder's judge and view, as plain data. Each loads what it needs when it is used."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solvers.base.lazy import lazy_in
from solvers.diagnosis.illustration import Illustration
from solvers.engine.program import Program
from solvers.review.assignment import Breach, Requirement

if TYPE_CHECKING:
    from solvers.review.feedback import graphs, grids, judge, tables
else:  # the harness opens an assignment without clingo's module, and without clorm
    graphs, grids, judge, tables = lazy_in(
        "solvers.review.feedback", "graphs", "grids", "judge", "tables"
    )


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
    others: tuple[Program, ...] = ()  # the model and the space, which tell what a grid is

    def __call__(
        self, instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
    ) -> Illustration | None:
        marked = {atom for fault in faults for atom in fault.atoms}
        plain = tables.illustrate(instance, answer, marked, grids.usage_of(self.others))
        if self.program is None:
            return plain
        return graphs.illustrate(self.program, instance, answer or (), marked, plain)
