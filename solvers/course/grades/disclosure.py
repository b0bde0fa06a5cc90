"""What a student may be told of a grade: nothing of a secret instance, and hints up to a level."""

import re
from fractions import Fraction
from textwrap import indent
from typing import NamedTuple

from solvers.course.grades.advice import Advice
from solvers.course.grades.exam import Exam
from solvers.course.grades.grade import Grade
from solvers.course.grades.marks import EVERY_INSTANCE, SECRET, Mark
from solvers.diagnosis.finding import Finding
from solvers.harness.report import differences
from solvers.harness.verdict import Verdict

_MOST_MESSAGES = 8
# clingo says these before it grounds, so they quote the encoding alone.
_OF_THE_TEXT = re.compile(r"(.+?):[\d:]+ error: (?:syntax error|lexer error|unsafe variables)")
_OPEN = "This test could not be run, which is no fault of yours. Please tell your teacher."
_NOT_RUN = "Grading was stopped before this test was finished."
NOT_RUN = "not run"  # the status of such a test


class ShownTest(NamedTuple):
    """One test, as its student may see it."""

    name: str  # a secret instance has only a number
    secret: bool  # whether its result tells of a secret instance
    status: str
    passed: bool | None  # None if it is open
    points: Fraction
    most: Fraction
    detail: str
    seconds: float | None = None
    work: int | None = None  # never that of a secret test, whose facts it could spell out


class Disclosure(NamedTuple):
    """All that a student's page says, but for the encoding itself."""

    verdict: str
    mark: Mark | None
    tests: tuple[ShownTest, ...]
    heading: str  # of the findings; it ends in the name of their test, if they have one
    findings: tuple[Finding, ...]
    aside: str  # where their instance comes from
    hints: str
    messages: tuple[str, ...]  # clingo's

    def text(self) -> str:
        """The feedback without its pictures, and without the tests."""
        findings = map(_text, self.findings)
        parts = [self.heading, self.aside, *findings, self.hints, *self.messages]
        return "\n\n".join(filter(None, parts))


def disclose(exam: Exam, grade: Grade, advice: Advice, finished: bool = True) -> Disclosure:
    """Every front end takes a student's feedback from here, also before grading is `finished`."""
    level = exam.assignment.hints
    findings = advice.findings
    if level == "none":
        findings = tuple(_unlocated(each) for each in findings if each.code != "suspects")
    heading, aside = _frame(exam, grade, advice)
    return Disclosure(
        grade.verdict,
        grade.mark,
        () if grade.entry.invalid else _tests(grade, finished),
        heading,
        findings,
        aside,
        advice.hints.get(level, ""),
        _messages(exam, grade),
    )


def _unlocated(finding: Finding) -> Finding:
    evidence = tuple(each for each in finding.evidence if not each.span)
    return Finding(finding.code, finding.message, evidence, finding.drawing)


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
        return "A counterexample", "The search for a counterexample found this instance."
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
    tests: list[ShownTest] = []
    for name, passed in grade.results.items():
        most, secret = grade.scheme.worth[name], name.startswith(SECRET)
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
            status, detail = verdict.status, _detail(verdict, secret)
            seconds, work = verdict.seconds, None if secret or verdict.stop else verdict.work
        points = most if passed else Fraction()
        # It fails whenever a secret test does, so even to show it only at times would tell.
        secret = secret or (name == EVERY_INSTANCE and has_secrets)
        tests.append(ShownTest(label, secret, status, passed, points, most, detail, seconds, work))
    return tuple(tests)


def _detail(verdict: Verdict, secret: bool) -> str:
    if secret and verdict.stop == "output":  # that limit grows with the solution file
        return "stopped by the output limit"
    limits = verdict.errors if verdict.stop else ()
    return "\n".join(limits if secret else [*limits, *differences(verdict), *verdict.notes])


def _coverage(grade: Grade) -> str:
    if _only_secrets_refute(grade):
        return "A secret test is a counterexample."
    if grade.search and grade.search.met_limit:
        return "The encoding meets a limit on an instance that is trivial for the model."
    if grade.proof == "refuted":
        return "The search found a counterexample."
    if grade.wrong:
        return "A test above is a counterexample."
    if grade.endless:
        return "The encoding meets a limit on a test above that is trivial for the model."
    if not grade.search or not grade.results[EVERY_INSTANCE]:
        return "The encoding finished no instance."
    return " ".join(grade.search.notes)


def _messages(exam: Exam, grade: Grade) -> tuple[str, ...]:
    public = [verdict for verdict in grade.verdicts if not verdict.name.startswith(SECRET)]
    errors = [error for verdict in grade.wrong if verdict in public for error in verdict.errors]
    if not public:  # else those have said all that there is to say of the text
        secret = {file for task in exam.tasks for file in task.test.instance.files}
        said = (error for verdict in grade.wrong for error in verdict.errors)
        errors = [each for each in said if (at := _OF_THE_TEXT.match(each)) and at[1] not in secret]
    warnings: list[str] = []
    if suite := exam.public:
        paths = {path.name: path for path in suite.instances}
        for verdict in public:
            warnings += suite.relevant(paths[verdict.name], verdict.warnings)
    return tuple(dict.fromkeys([*errors, *warnings]))[:_MOST_MESSAGES]
