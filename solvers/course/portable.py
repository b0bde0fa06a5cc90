"""An assignment in the form that jobs take to any machine, for a whole class."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from solvers.base.lazy import lazy
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment

if TYPE_CHECKING:
    from solvers.review.repair import repairer
    from solvers.review.search import at_once
else:  # on stored tests alone, a clingo binary is enough
    repairer = lazy("solvers.review.repair.repairer")
    at_once = lazy("solvers.review.search.at_once")


def portable_of(assignment: Assignment) -> Assignment:
    """One that names no file of the teacher's, and has no tests."""
    settings, space = assignment.settings, assignment.space
    model, dummy = (each and pathless(each) for each in (settings.model, settings.dummy))
    readings = tuple(map(pathless, settings.readings))
    # A submission with a script that is not allowed is never run, so this frees only the teacher's.
    own = filter(None, (model, dummy, space and space.program))
    settings = settings._replace(scripts=settings.scripts or any(each.scripts for each in own))
    return replace(
        assignment,
        name=assignment.folder.resolve().name if assignment.folder else assignment.name,
        folder=None,
        public=None,
        secret=None,
        server=None,
        # A worker gives each submission a process of its own, so quick runs may share it.
        settings=settings._replace(model=model, readings=readings, dummy=dummy, warm=True),
        model=assignment.model and pathless(assignment.model),
        space=space and space._replace(program=pathless(space.program), private=True),
    )


def for_a_class(workers: Workers, assignment: Assignment, repairs: bool) -> Assignment:
    """With the work that is the same for everyone. It rests on the teacher's files alone."""
    unions = at_once.unite_sizes(workers, assignment)
    larger = repairer.larger_for_all(workers, assignment) if unions and repairs else ()
    return replace(assignment, unions=unions, larger=larger)


def pathless(program: Program) -> Program:
    """Students read clingo's messages, which should not show the teacher's folders."""
    origins = tuple(origin._replace(name=Path(origin.name).name) for origin in program.origins)
    return program._replace(name=Path(program.name).name, origins=origins)
