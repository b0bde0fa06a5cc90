"""What any program can be asked, with no model: its traps, its answers, and why."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.words import plural
from solvers.course.view_trial import without_view
from solvers.diagnosis.illustration import Illustration
from solvers.diagnosis.lint import findings
from solvers.diagnosis.tree import Tree
from solvers.diagnosis.why import explainer
from solvers.diagnosis.why.request import Question, Request
from solvers.engine import lexer
from solvers.engine.faults import LimitMet
from solvers.engine.output import Output, Witness
from solvers.engine.program import Program, from_text, together
from solvers.harness import runner
from solvers.harness.expected import natural
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment
from solvers.review.feedback.drawing.illustration import Subject
from solvers.review.feedback.pictures import illustration
from solvers.server import limits, parts
from solvers.server.job import Job, Mistake, as_mistake
from solvers.server.job_request import Event
from solvers.server.sources import FORBIDDEN, program_of

_PAGE = 5  # answers
_MOST_ATOMS, _MOST_FINDINGS = 2000, 100  # that are listed
_COUNTING, _DRAWING = 1, 15  # seconds
_CONSTANT = "--const="


class _Instance(NamedTuple):
    program: Program
    is_own: bool  # the visitor's, which the teacher's view must not trust


def lint(job: Job) -> Iterator[Event]:
    """Of the encoding, and of the instance if one is given."""
    allowed = job.assignment.settings.limits(limits.LINT_SECONDS)
    instance = _instance(job).program
    whole = together(job.encoding, instance) if job.request.instance.text else job.encoding
    found = job.workers.run(findings, whole, limits=allowed)[:_MOST_FINDINGS]
    plain = [each._replace(evidence=()) for each in found]
    yield parts.part("lint", "lint", plain, findings=found, file=job.encoding.name)


def draw(job: Job) -> Iterator[Event]:
    """The instance alone."""
    yield parts.part("picture", "picture", drawn=_picture(job, _instance(job), None))


def run(job: Job) -> Iterator[Event]:
    """A page of answers; the first as soon as it is found. If there is none, why."""
    instance, start = _instance(job), job.request.start
    whole, shown = together(job.encoding, instance.program), start
    best = Output((), "UNKNOWN", True)
    for most in (*[1] * (not start), start + _PAGE + 1, limits.ANSWERS):
        seconds = _COUNTING if len(best.witnesses) > start + _PAGE else limits.RUN_SECONDS
        job.workers.progress("running clingo")
        ran = _ran(job, whole, min(most, limits.ANSWERS), seconds)
        found = ran.output or (ran.so_far and ran.so_far._replace(more=True))
        if not (best.witnesses or (found and found.witnesses)):
            yield from _no_answer(job, whole, ran)
            return
        best = found if found and len(found.witnesses) >= len(best.witnesses) else best
        stop = ran.errors[0] if ran.errors and seconds > _COUNTING else ""
        yield _heading(job, best, stop, ran.warnings)
        for witness in best.witnesses[shown : start + _PAGE]:
            shown += 1
            yield parts.appended(_answer(job, instance, shown, witness))
        if not (ran.output and ran.output.more):
            return


def why(job: Job) -> Iterator[Event]:
    """Why an atom holds in an answer, or else why a body holds in none."""
    asked, answer = job.request.question, job.request.answer
    try:
        question = Question.of(None, asked) if answer else Question.of(asked, None)
        if question and FORBIDDEN.search(question.body):
            raise question.error()
        yield _explained(job, together(job.encoding, _instance(job).program), question)
    except InputError as error:  # its place would be a flag of the command
        raise Mistake(error.cause) from None


def _instance(job: Job) -> _Instance:
    given = job.request.instance
    if test := job.setting.test_of(given):
        return _Instance(test.instance, False)
    with as_mistake():
        return _Instance(program_of([(given.name, given.text or "")]), True)


def _ran(job: Job, whole: Program, most: int, seconds: float) -> runner.Run:
    own = job.assignment.settings
    settings = own._replace(seconds=min(seconds, own.seconds), model=None, readings=())
    try:
        return job.workers.run(_listed, whole, most, settings, limits=settings.backstop())
    except LimitMet as limit:
        return runner.Run(None, errors=(limit.message,))


def _listed(whole: Program, most: int, settings: Settings) -> runner.Run:
    """Asked for optima where a `#minimize` grounds to nothing, clingo prints just one answer."""
    if lexer.optimises(whole.text):
        ran = runner.run(whole, most, settings, optima=True)
        found = ran.output or ran.so_far
        if not (found and found.witnesses) or found.witnesses[0].costs:
            return ran
    return runner.run(whole, most, settings)


def _no_answer(job: Job, whole: Program, ran: runner.Run) -> Iterator[Event]:
    if ran.output:
        yield parts.verdict("bad", "No answer.")
    elif ran.stop:
        yield parts.verdict("open", f"No answer was found: clingo was {ran.errors[0]}.")
    else:
        yield parts.part("verdict", "refused", errors=ran.errors)
    if ran.stop != "output":
        with as_mistake():
            yield _explained(job, whole, None)


def _explained(job: Job, whole: Program, question: Question | None) -> Event:
    settings = job.assignment.settings
    constants = [each.removeprefix(_CONSTANT) for each in settings.options_named("--const")]
    request = Request.of(whole, question, constants, ())
    request = request._replace(command="", answer=job.request.answer)
    seconds = min(explainer.SECONDS, job.setting.most_work)
    said = explainer.why(job.workers, request, settings.limits(seconds))
    found = list(said.in_order())
    several = parts.names_files(found, job.encoding.name)
    return parts.part("findings", "why", found, said=said, findings=found, name_files=several)


def _heading(job: Job, found: Output, stop: str, warnings: Sequence[str]) -> Event:
    start, where = job.request.start, f" on {job.request.instance.name}" * bool(job.assignment.name)
    count, is_optimal = len(found.witnesses), found.result == "OPTIMUM FOUND"
    headline = plural(count, "optimal answer" if is_optimal else "answer")
    headline = f"At least {headline}" if found.more else headline
    if found.witnesses[0].costs and not is_optimal:
        headline = "The best answer so far"
    return parts.part(
        "verdict",
        "answers",
        headline=headline + where,
        stop=stop,
        warnings=warnings,
        earlier=max(0, start - _PAGE) if start else None,
        later=start + _PAGE if count > start + _PAGE else None,
    )


def _answer(job: Job, instance: _Instance, number: int, witness: Witness) -> Event:
    atoms = sorted(dict.fromkeys(witness.atoms), key=natural)
    return parts.part(
        "list",
        "answer",
        number=number,
        costs=witness.costs,
        atoms=[(atom, bool(lexer.signature(atom))) for atom in atoms[:_MOST_ATOMS]],
        more=len(atoms[_MOST_ATOMS:]),
        drawn=_picture(job, instance, tuple(atoms)),
    )


def _picture(job: Job, instance: _Instance, answer: tuple[str, ...] | None) -> Illustration | None:
    assignment = without_view(job.assignment) if instance.is_own else job.assignment
    assignment = replace(assignment, loaded=(), unions=(), larger=())
    allowed = assignment.settings.limits(_DRAWING)
    job.workers.progress("drawing")
    with suppress(LimitMet, RuntimeError, InputError):  # the atoms are listed all the same
        work = assignment, job.encoding, instance.program, answer
        drawn = job.workers.run(_drawn, *work, limits=allowed)
        return drawn and drawn._replace(lists=())
    return None


def _drawn(
    assignment: Assignment, encoding: Program, instance: Program, answer: tuple[str, ...] | None
) -> Illustration | None:
    """On the workbench, the encoding tells what the atoms are, and may hold the facts too."""
    if instance.fault:
        return None
    if assignment.name:
        return illustration(assignment, instance, answer)
    if not any(Tree(instance).rules):
        stated = (each for each in Tree(encoding) if each.is_fact or each.defined_constant)
        instance = from_text("\n".join(each.whole.text for each in stated), instance.name)
    drawn = assignment.view(instance, answer, ()) if assignment.view else None
    return drawn or Subject.of(instance, answer, (), (encoding,)).illustration()
