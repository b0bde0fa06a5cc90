"""What a student may be told of a grade: nothing of a secret instance, and hints up to a level."""

from fractions import Fraction
from textwrap import indent
from typing import NamedTuple

from solvers.course.grades.advice import Advice
from solvers.course.grades.causes import Cause, cause_of, in_the_text
from solvers.course.grades.exam import Exam
from solvers.course.grades.grade import Grade
from solvers.course.grades.marks import EVERY_INSTANCE, SECRET, Mark
from solvers.course.hint_levels import suspect_up_to, unlocated
from solvers.diagnosis.finding import Finding
from solvers.harness.report import differences, unprojected
from solvers.harness.verdict import Verdict
from solvers.review.assignment import HintLevel
from solvers.review.repair.report import Repair

_MOST_MESSAGES = 8
_OPEN = "This test could not be run, which is no fault of yours. Please tell your teacher."
_NOT_RUN = "Grading was stopped before this test was finished."
NOT_RUN = "not run"  # the status of such a test


class ShownTest(NamedTuple):
    """One test, as its student may see it."""

    name: str  # a secret instance has only a number
    secret: bool  # whether its result tells of a secret instance
    status: str
    passed: bool | None  # None if it is open
    worth: Fraction  # exact; `points` rounds it
    detail: str
    seconds: float | None = None
    work: int | None = None  # never that of a secret test, whose facts it could spell out


class Disclosure(NamedTuple):
    """All that a student's page says, but for the encoding itself."""

    verdict: str
    mark: Mark | None
    needed: Fraction  # to pass
    tests: tuple[ShownTest, ...]
    fault: str  # what is wrong, in a sentence
    named: str  # the requirement that this names
    proof: tuple[str, ...]  # what is known to be right, for one who has passed
    heading: str  # of the findings; it ends in the name of their test, if they have one
    findings: tuple[Finding, ...]
    aside: str  # where their instance comes from
    hints: Repair | None  # no more of it than the assignment's level allows
    messages: tuple[str, ...]  # clingo's

    def text(self) -> str:
        """The feedback without its pictures, and without the tests."""
        hints = self.hints.text("edit" if self.hints.diff else "what") if self.hints else ""
        parts = [self.heading, self.aside, *map(_text, self.findings), hints, *self.messages]
        return "\n\n".join(filter(None, parts))


def disclose(exam: Exam, grade: Grade, advice: Advice, finished: bool = True) -> Disclosure:
    """Every front end takes a student's feedback from here, also before grading is `finished`."""
    level, cause = exam.assignment.hints, cause_of(exam, grade, advice)
    hints = _hints(advice, cause, level)
    findings = (unlocated(f) if level == "none" else f for f in advice.findings)
    proved = grade.results.get(EVERY_INSTANCE) and grade.verdict != "fail"
    heading, aside = _frame(exam, grade, advice)
    return Disclosure(
        grade.verdict,
        grade.mark,
        grade.scheme.mark({}).needed,
        () if grade.entry.invalid else _tests(grade, finished),
        cause.sentence,
        cause.named,
        grade.search.notes if grade.search and proved else (),
        heading,
        tuple(findings),
        aside,
        hints,
        _messages(exam, grade),
    )


def _hints(advice: Advice, cause: Cause, level: HintLevel) -> Repair | None:
    """Built up from what the level allows, so that a new field stays the teacher's."""
    found = advice.repair
    if level == "none" or not found:
        return None
    if not (found.suspects or found.diff):
        return Repair("wrong", unmet=cause.unmet) if found.unmet and cause.unmet else None
    return Repair(
        found.result,
        tuple(suspect_up_to(each, level) for each in found.suspects),
        "" if advice.findings else found.symptom,  # it may be that of another instance
        cause.unmet,
        tuple(words for words in found.met if words not in cause.unmet),
        found.met_within,
        found.evidence,
        found.note,
        diff=found.diff if level == "edit" else "",
    )


def _text(finding: Finding) -> str:
    """Not wrapped, since a page does that."""
    lines = [finding.drawing.unicode] if finding.drawing else []
    for sentence, span, *_ in finding.evidence:
        lines += sentence, f"  {span.place}: {span.quote}" if span else ""
    return "\n".join([finding.message, *(indent(line, "  ") for line in lines if line)])


def _frame(exam: Exam, grade: Grade, advice: Advice) -> tuple[str, str]:
    if grade.entry.invalid:
        return "Why it could not be graded", grade.entry.invalid
    if advice.instance:
        return f"What went wrong on {advice.instance}", ""
    if EVERY_INSTANCE not in grade.scheme.worth and grade.search:
        aside = "The search goes beyond the assignment, and does not change the verdict."
        return "Search for a counterexample", " ".join([aside, *grade.search.notes])
    if advice.findings and grade.wrong:
        aside = "The secret tests are not shown. This is another instance on which it is wrong."
        return "A counterexample", aside
    if advice.findings:
        return "A counterexample", f"The test “{EVERY_INSTANCE}” found it."
    if _only_secrets_refute(grade):
        return "What went wrong", "It is wrong on a secret test, which cannot be shown."
    return "", ""


def _only_secrets_refute(grade: Grade) -> bool:
    secret = [verdict.name.startswith(SECRET) for verdict in grade.wrong]
    return bool(secret) and all(secret) and not (grade.search and grade.search.failure)


def _tests(grade: Grade, finished: bool) -> tuple[ShownTest, ...]:
    verdicts = {verdict.name: verdict for verdict in grade.verdicts}
    has_secrets = any(name.startswith(SECRET) for name in grade.scheme.worth)
    searched = grade.search or grade.refuting
    first_repeating = next((each.name for each in grade.verdicts if each.needs_projection), None)
    tests: list[ShownTest] = []
    for name, passed in grade.results.items():
        worth, secret = grade.scheme.worth[name], name.startswith(SECRET)
        label = f"secret test {1 + sum(test.secret for test in tests)}" if secret else name
        decided = searched if name == EVERY_INSTANCE else name in verdicts
        seconds = work = None
        if not (finished or decided or passed is None):
            status, passed, detail = NOT_RUN, None, _NOT_RUN
        elif passed is None:
            status, detail = "ungraded", _OPEN
        elif name == EVERY_INSTANCE:
            status, detail = "success" if passed else "failure", _coverage(grade)
        else:
            verdict = verdicts[name]
            status, detail = verdict.status, _detail(verdict, secret, name == first_repeating)
            seconds, work = verdict.seconds, None if secret or verdict.stop else verdict.work
        # It fails whenever a secret test does, so even to show it only at times would tell.
        secret = secret or (name == EVERY_INSTANCE and has_secrets)
        tests.append(ShownTest(label, secret, status, passed, worth, detail, seconds, work))
    return tuple(tests)


def _detail(verdict: Verdict, secret: bool, in_full: bool) -> str:
    if secret and verdict.stop == "output":  # that limit grows with the solution file
        return "stopped by the output limit"
    limits = verdict.errors if verdict.stop else ()
    own = [] if secret else [*differences(verdict), *verdict.notes]
    why = unprojected(verdict) if in_full or secret else unprojected(verdict)[:1]
    return "\n".join(filter(None, [*limits, *own, " ".join(why)]))


def _coverage(grade: Grade) -> str:
    if _only_secrets_refute(grade):
        return "A secret test is a counterexample."
    if grade.search and grade.search.met_limit:
        return "The encoding meets a limit on an instance that is trivial for the model."
    if grade.proof == "refuted":
        return "The search found a counterexample."
    if grade.wrong:
        return "One of the other tests is a counterexample."
    if grade.endless:
        return "The encoding meets a limit on another test that is trivial for the model."
    if not grade.search or not grade.results[EVERY_INSTANCE]:
        return "The encoding finished no instance."
    return " ".join(grade.search.notes)


def _messages(exam: Exam, grade: Grade) -> tuple[str, ...]:
    public = [verdict for verdict in grade.verdicts if not verdict.name.startswith(SECRET)]
    errors = [error for verdict in grade.wrong if verdict in public for error in verdict.errors]
    if not public:  # else those have said all that there is to say of the text
        said = (error for verdict in grade.wrong for error in verdict.errors)
        errors = [each for each in said if in_the_text(exam, each)]
    warnings: list[str] = []
    if suite := exam.public:
        paths = {path.name: path for path in suite.instances}
        for verdict in public:
            warnings += suite.relevant(paths[verdict.name], verdict.warnings)
    return tuple(dict.fromkeys([*errors, *warnings]))[:_MOST_MESSAGES]
