"""Why a submission lost points: in a phrase for the teacher, and in a sentence for its student.

Both follow the instance that the student's page explains, so that neither contradicts it.
"""

import re
from typing import NamedTuple

from solvers.base.words import listing
from solvers.course.grades.advice import Advice
from solvers.course.grades.exam import Exam
from solvers.course.grades.grade import PROJECTABLE, Grade
from solvers.course.grades.marks import EVERY_INSTANCE, SECRET
from solvers.harness.report import UNPROJECTED
from solvers.harness.verdict import Verdict

# clingo says these before it grounds, so they quote the encoding alone.
_OF_THE_TEXT = re.compile(r"(.+?):(\d+)[\d:]*: error: (syntax error|lexer error|unsafe variables)")
_MOST_NAMED = 2  # requirements in a phrase


class Cause(NamedTuple):
    """Only the `sentence` is for the student. It holds nothing of a secret test or of a repair."""

    kind: str = ""  # a phrase that all with a like fault share; empty if nothing is wrong
    sentence: str = ""
    phrase: str = ""  # the kind, with this submission's particulars
    unmet: tuple[str, ...] = ()  # requirements; those that the counterexample breaks come first
    named: str = ""  # the one in the sentence


def cause_of(exam: Exam, grade: Grade, advice: Advice) -> Cause:
    """What is known so far."""
    if grade.entry.invalid:
        return Cause("could not be graded", phrase=grade.entry.invalid)
    verdict = explained(grade, advice)
    errors = (error for each in grade.wrong for error in each.errors)
    if at := next(filter(None, (in_the_text(exam, error) for error in errors)), None):
        return _refused(exam, at)
    if verdict and (cause := _of_the_output(verdict, advice)):
        return cause  # it makes every answer seem to break a requirement
    broken = [words for finding in advice.findings for words in finding.requirements]
    unmet = tuple(dict.fromkeys([*broken, *(advice.repair.unmet if advice.repair else ())]))
    breaks = f"breaks {listing(map(quoted, unmet), most=_MOST_NAMED)}" if unmet else ""
    if broken:
        sentence = f"Your encoding accepts an answer that breaks {quoted(broken[0], True)}."
        return Cause("breaks a requirement", sentence, breaks, unmet, broken[0])
    optimal = "optimal " * exam.assignment.settings.optimizing
    kind, sentence = of_verdict(verdict, optimal) if verdict else _unexplained(grade)
    return Cause(kind, sentence, "; ".join(filter(None, [kind, breaks])), unmet)


def in_the_text(exam: Exam, error: str) -> re.Match[str] | None:
    """The file, line and kind of an error that clingo finds in the encoding on any instance."""
    at = _OF_THE_TEXT.match(error)
    theirs = (file for task in exam.tasks for file in task.test.instance.files)
    return at if at and at[1] not in theirs else None


def quoted(requirement: str, introduced: bool = False) -> str:
    """One that has no comment in the model goes by its number."""
    if re.fullmatch(r"requirement \d+", requirement):
        return f"a rule of the problem ({requirement})" if introduced else requirement
    return f"{'the requirement ' * introduced}“{requirement}”"


def explained(grade: Grade, advice: Advice) -> Verdict | None:
    """That of the counterexample, or else of a public test that is wrong."""
    if grade.search and grade.search.verdict:
        return grade.search.verdict
    public = [verdict for verdict in grade.wrong if not verdict.name.startswith(SECRET)]
    return min(public, key=lambda verdict: verdict.name != advice.instance, default=None)


def _refused(exam: Exam, at: re.Match[str]) -> Cause:
    file, line, error = at.groups()
    kind = "unsafe variable" if error == "unsafe variables" else "syntax error"
    other = f" of {file}" * (file.rpartition("/")[2] != exam.assignment.file)
    sentence = f"clingo cannot run your encoding: it has {'an' if kind[0] == 'u' else 'a'} {kind}."
    return Cause(kind, sentence, f"{kind} in line {line}{other}")


def _of_the_output(verdict: Verdict, advice: Advice) -> Cause | None:
    codes = {finding.code for finding in advice.findings}
    if "underived" in codes:
        kind, sentence = "never derives the answer's atoms", "lacks atoms that an answer needs"
    elif "show" in codes or "#show" in (verdict.mistake or ""):
        kind = f"#show is {'missing' if verdict.mistake == 'no #show' else 'wrong'}"
        sentence = "does not show just the atoms that make an answer"
    else:
        return None
    return Cause(kind, f"Your encoding {sentence}.", kind)


def of_verdict(verdict: Verdict, optimal: str) -> tuple[str, str]:
    """The kind and the sentence of a `Cause`, as far as one failed verdict tells them."""
    if verdict.stop:
        kind = f"meets the {verdict.stop} limit on a trivial instance"
        return kind, f"Your encoding meets the {verdict.stop} limit on a very small instance."
    if verdict.status != "failure":
        return "ends in an error", "Your encoding ends in an error when clingo runs it."
    if verdict.mistake == "not optimal":
        return "not optimal", "Your encoding gives an answer that is legal, but not optimal."
    if verdict.extra.total:
        solution = "solution" if verdict.mistake == "illegal" else f"{optimal}solution"
        return "gives wrong answers", f"Your encoding gives an answer that is no {solution}."
    if verdict.missing.total:
        return f"misses {optimal}solutions", f"Your encoding misses {optimal}solutions."
    twice = "Your encoding gives the same solution more than once."
    if verdict.needs_projection:
        return PROJECTABLE, " ".join([twice, *UNPROJECTED])
    return "gives a solution twice", twice


def _unexplained(grade: Grade) -> tuple[str, str]:
    """No instance that may be shown has wrong answers."""
    if grade.wrong and all(verdict.needs_projection for verdict in grade.wrong):
        return of_verdict(grade.wrong[0], "")
    if grade.wrong or grade.proof == "refuted":
        sentence = "Your encoding is wrong on a secret test, which cannot be shown."
        return "wrong on a secret test only", sentence
    if stops := dict.fromkeys(verdict.stop for verdict in grade.verdicts if verdict.stop):
        kind = f"meets the {listing(stops, 'or')} limit"
        count = sum(bool(verdict.stop) for verdict in grade.verdicts)
        return kind, f"Your encoding {kind} on {'a test' if count == 1 else f'{count:,} tests'}."
    if grade.search and grade.results.get(EVERY_INSTANCE) is False:
        kind = "finishes no instance of the search"
        return kind, f"Your encoding {kind} for a counterexample."
    return "", ""
