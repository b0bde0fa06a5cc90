"""One submission's grade as Gradescope's `results.json`. Every text is marked as plain text."""

from fractions import Fraction
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import decode, read_bytes
from solvers.base.words import printable
from solvers.course.grades import points
from solvers.course.grades.disclosure import NOT_RUN, Disclosure, ShownTest
from solvers.course.grades.marks import EVERY_INSTANCE
from solvers.course.grades.single import Standing
from solvers.course.grades.submissions import Contents, Submitted, read_one
from solvers.course.packs.secrecy import secret_files, secret_twin
from solvers.engine.program import load
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment

Results = dict[str, object]

CUT_OFF = (
    "Grading was stopped before it finished, most likely by Gradescope's limit on time or memory. "
    "Try your encoding with test.py; if it passes there, tell your teacher."
)
_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
_MOST_OUTPUT = 50_000  # characters
_ROUNDED = "Points are rounded so that they add up, so tests of equal worth may differ by 0.01."
_OPEN = "Some tests could not be run, which is no fault of yours. Please tell your teacher."


def read_submission(workers: Workers, path: Path, assignment: Assignment) -> Contents:
    """The encoding in a file, or among the files of a folder. It includes nothing from outside."""
    home = path if path.is_dir() else path.parent
    try:
        if path.is_dir() or (home.is_dir() and path.name == assignment.file and not path.exists()):
            contents = read_one(workers, home, assignment.file)
        else:
            contents = Contents(_alone(path))
        # The teacher's files are outside, unless the submission was put beside them.
        secrets = secret_files(assignment)
        for name in contents.submitted.program.files[1:] if contents.submitted else ():
            if secret_twin(home / name, secrets):
                raise InputError(f"the included file {name} is not part of the submission")
    except InputError as error:
        return Contents(None, str(error))
    return contents


def _alone(path: Path) -> Submitted:
    if path.is_symlink():
        raise InputError("it is a link, not a file", Place(path.name))
    if not path.exists():
        raise InputError(f"there is no {path.name}")
    program = load(path, within=path.parent)
    sources = {name: decode(read_bytes(path.parent / name)) for name in program.files}
    return Submitted(program, sources, ())


def unscored(why: str) -> Results:
    """No points and no tests."""
    return {"score": 0, "output": _text(why), "tests": [], **_AS_TEXT}


def results(standing: Standing) -> Results:
    """Whole at any stage. All that is visible at once comes from the public tests alone."""
    whole, early = standing
    if not whole.tests:
        return unscored(whole.text())
    visible = [test for test in whole.tests if not test.secret]
    hidden = [test for test in whole.tests if test.secret]
    subject = early and _subject(early, visible)
    feedback = {subject: early.text()} if early else {}
    if early and _adds_to(early, whole) and (later := _subject(whole, hidden)):
        feedback[later] = whole.text()
    parts = [points.Part(test.worth, bool(test.passed), test.secret) for test in whole.tests]
    scored = list(zip(whole.tests, points.shares(parts, whole.needed), strict=True))
    return {
        "score": float(sum(share for test, share in scored if test.passed)),
        # How long the secret tests took would tell of a timeout.
        **({} if hidden else {"execution_time": round(sum(test.seconds or 0 for test in visible))}),
        "output": _text(_summary(whole.tests), feedback.get(None, "")),
        **_AS_TEXT,
        "stdout_visibility": "hidden",
        "tests": [_entry(test, share, feedback.get(test, "")) for test, share in scored],
    }


def _subject(shown: Disclosure, tests: list[ShownTest]) -> ShownTest | None:
    """The test that the feedback speaks of."""
    named = (test for test in tests if shown.heading.endswith(f" on {test.name}"))
    failed = (test for test in tests if test.passed is False)
    return next(named, None) or max(failed, key=lambda t: t.name == EVERY_INSTANCE, default=None)


def _adds_to(early: Disclosure, whole: Disclosure) -> bool:
    """Whether the secret tests or the search have led to other feedback."""
    return whole.heading != early.heading or bool(whole.hints and not early.hints)


def _summary(tests: tuple[ShownTest, ...]) -> str:
    visible = [test for test in tests if not test.secret]
    passed = sum(test.passed is True for test in visible)
    lines = [f"Passed {passed} of the {len(visible)} tests that are shown."]
    if len(visible) < len(tests):
        lines.append("The results of the secret tests appear when the grades are published.")
    if not all(points.is_round(test.worth) for test in tests):
        lines.append(_ROUNDED)
    unsettled = (CUT_OFF if t.status == NOT_RUN else _OPEN for t in visible if t.passed is None)
    return "\n".join([*lines, *dict.fromkeys(unsettled)])


def _entry(test: ShownTest, share: Fraction, feedback: str) -> Results:
    took = "" if test.seconds is None else f"{test.status} in {test.seconds:.3f} seconds"
    return {
        "name": printable(test.name),
        "score": float(share if test.passed else 0),
        "max_score": float(share),
        "status": "passed" if test.passed else "failed",
        "output": _text("\n".join(filter(None, [took, test.detail])), feedback),
        "visibility": "after_published" if test.secret else "visible",
    }


def _text(*parts: str) -> str:
    text = "\n\n".join(filter(None, parts))
    cut = text if len(text) <= _MOST_OUTPUT else f"{text[:_MOST_OUTPUT]}\n..."
    return "\n".join(map(printable, cut.split("\n")))
