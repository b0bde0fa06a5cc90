"""One submission's grade as Gradescope's `results.json`. Every text is marked as plain text."""

from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import decode, read_bytes
from solvers.base.words import printable
from solvers.course.grades.disclosure import Disclosure, ShownTest
from solvers.course.grades.marks import EVERY_INSTANCE
from solvers.course.grades.submissions import Contents, Work, read_one
from solvers.course.packs.secrecy import secret_files, secret_twin
from solvers.engine.program import load
from solvers.review.assignment import Assignment

Results = dict[str, object]

_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
_MOST_OUTPUT = 50_000  # characters
_OPEN = "Some tests could not be run, which is no fault of yours. Please tell your teacher."


def read_submission(path: Path, assignment: Assignment) -> Contents:
    """The encoding in a file, or among the files of a folder. It includes nothing from outside."""
    home = path if path.is_dir() else path.parent
    try:
        if path.is_dir() or (home.is_dir() and path.name == assignment.file and not path.exists()):
            contents = read_one(home, assignment.file)
        else:
            contents = Contents(_alone(path))
        # The teacher's files are outside, unless the submission was put beside them.
        secrets = secret_files(assignment)
        for name in contents.work.program.files[1:] if contents.work else ():
            if secret_twin(home / name, secrets):
                raise InputError(f"the included file {name} is not part of the submission")
    except InputError as error:
        return Contents(None, str(error))
    return contents


def _alone(path: Path) -> Work:
    if path.is_symlink():
        raise InputError("it is a link, not a file", Place(path.name))
    if not path.exists():
        raise InputError(f"there is no {path.name}")
    program = load(path, within=path.parent)
    sources = {name: decode(read_bytes(path.parent / name)) for name in program.files}
    return Work(program, sources, ())


def unscored(why: str) -> Results:
    """No points and no tests."""
    return {"score": 0, "output": _text(why), "tests": [], **_AS_TEXT}


def results(shown: Disclosure, seconds: float) -> Results:
    """The feedback is the output of the test that it speaks of."""
    if not shown.tests:
        return unscored(shown.text())
    public = [test for test in shown.tests if not test.secret]
    named = (test for test in public if shown.heading.endswith(f" on {test.name}"))
    failed = (t for t in shown.tests if t.passed is False and (t in public or _is_search(t)))
    subject = next(named, None) or max(failed, key=_is_search, default=None)
    if subject in public and all(test.passed or _is_search(test) for test in public):
        shown = shown._replace(aside="")  # it would tell how the secret tests went
    feedback = shown.text()
    secret_fault = any(test.passed is False for test in shown.tests)
    aside = "" if subject or secret_fault else feedback
    return {
        "score": float(sum(test.points for test in shown.tests)),
        "execution_time": round(seconds),
        "output": _text(_summary(shown, public), aside),
        **_AS_TEXT,
        "stdout_visibility": "hidden",
        "tests": [_entry(test, feedback if test is subject else "") for test in shown.tests],
    }


def _is_search(test: ShownTest) -> bool:
    return test.name == EVERY_INSTANCE


def _summary(shown: Disclosure, public: list[ShownTest]) -> str:
    passed = sum(test.passed is True for test in public)
    lines = [f"Passed {passed} of the {len(public)} tests that are shown."]
    if len(public) < len(shown.tests):
        lines.append("The results of the secret tests appear when the grades are published.")
    return "\n".join(lines if shown.mark else [*lines, _OPEN])


def _entry(test: ShownTest, feedback: str) -> Results:
    took = "" if test.seconds is None else f"{test.status} in {test.seconds:.3f} seconds"
    return {
        "name": printable(test.name),
        "score": float(test.points),
        "max_score": float(test.most),
        "status": "passed" if test.passed else "failed",
        "output": _text("\n".join(filter(None, [took, test.detail])), feedback),
        "visibility": "after_published" if test.secret else "visible",
    }


def _text(*parts: str) -> str:
    text = "\n\n".join(filter(None, parts))
    cut = text if len(text) <= _MOST_OUTPUT else f"{text[:_MOST_OUTPUT]}\n..."
    return "\n".join(map(printable, cut.split("\n")))
