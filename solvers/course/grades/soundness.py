"""Slips in a folder that would change the marks in silence. Nothing here runs clingo."""

from collections.abc import Iterator
from pathlib import Path

from solvers.base.errors import InputError, Place, did_you_mean
from solvers.base.words import excerpt, listing
from solvers.course.grades.marks import EVERY_INSTANCE, SECRET, unused_weights
from solvers.review.assignment import Assignment
from solvers.review.manifest import MANIFEST, place_of


def names_of_tests(assignment: Assignment) -> list[str]:
    """As the weights know them."""
    suites = ("", assignment.public), (SECRET, assignment.secret)
    names = [prefix + path.name for prefix, suite in suites if suite for path in suite.instances]
    return [*names, *[EVERY_INSTANCE] * bool(assignment.space and assignment.model)]


def require_sound(assignment: Assignment) -> None:
    """An `InputError` for the first slip."""
    for slip in (*stray_secrets(assignment), *idle_weights(assignment)):
        raise slip


def idle_weights(assignment: Assignment) -> Iterator[InputError]:
    """A weight that fits no test is misspelt, or its test is lost."""
    names = names_of_tests(assignment)
    manifest = Path(assignment.folder or "", MANIFEST)
    for weight in unused_weights(assignment, names):
        tests = listing(map(excerpt, names), most=4) or "none"
        if weight == EVERY_INSTANCE:
            advice = "; that test needs a model.lp and a space.lp"
        else:
            advice = did_you_mean(weight, names) or f"; the tests are {tests}"
        cause = f"no test has a name that fits the weight {excerpt(weight)}{advice}"
        remedy = " Mend it, or delete it." if advice[-1] == "?" else ". Mend it, or delete it."
        yield InputError(cause + remedy, place_of(manifest, weight))


def stray_secrets(assignment: Assignment) -> Iterator[InputError]:
    """A program under `secret/` that is no test, and that nothing includes, was meant to be one."""
    if not assignment.folder:
        return
    home = assignment.folder / "secret"
    programs = [assignment.model, assignment.space and assignment.space.program]
    found = [path for path in sorted(home.rglob("*.[lL][pP]")) if _is_seen(path, home)]
    suites = [suite for suite in (assignment.public, assignment.secret) if suite]
    tests = {path.resolve() for suite in suites for path in suite.instances}
    if strays := [path for path in found if path.resolve() not in tests]:
        programs += (case.instance for suite in suites for case in suite.cases())
    included = {Path(name).resolve() for each in programs if each for name in each.files}
    for path in strays:
        if path.resolve() not in included:
            cause = f"this is no test; move it to {home / 'instances'}, or out of {home}"
            yield InputError(cause, Place(str(path)))


def _is_seen(path: Path, home: Path) -> bool:
    """Editors and archivers leave files and folders that nobody put there."""
    parts = path.relative_to(home).parts
    return path.name != "dummy.lp" and not any(p[0] in ".~#" or p == "__MACOSX" for p in parts)
