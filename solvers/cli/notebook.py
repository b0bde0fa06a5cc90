"""The notebook cells `%%clingo`, `%%why`, `%%refute` and `%%repair`. None runs in the kernel."""

import argparse
import json
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from solvers.base.errors import InputError, Stopped
from solvers.base.files import exists
from solvers.base.lazy import lazy
from solvers.base.progress import silent
from solvers.base.text import tidy
from solvers.cli import arguments, remote, trust
from solvers.cli.remote import Remote
from solvers.cli.why import add_question, explanation
from solvers.core.picture import Picture, beside
from solvers.course.builtin import open_assignment
from solvers.course.hint_levels import Hints, lower
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.illustration import Illustration
from solvers.engine import child, output
from solvers.engine.budget import Budget
from solvers.engine.program import Program, from_text, joined, load_all, together
from solvers.engine.program import load as load_program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness import options
from solvers.harness.settings import Settings
from solvers.play import recognition
from solvers.play.drawing import Drawing
from solvers.review.assignment import Assignment
from solvers.review.feedback.pictures import illustration
from solvers.review.questions import refutation
from solvers.review.repair import repairer
from solvers.review.repair.suspects import CELL
from solvers.review.search.report import refutation_report

display = lazy("IPython.display")

_A_DAY = 86_400  # the notebook's stop button is the real limit
_MOST_MEGABYTES = 4
_FIRST_LINES, _LAST_LINES = 100, 12
_FOR_A_PICTURE = 5  # seconds, within which an endless view is stopped
_MOST_DRAWN = 6
_MOST_CELLS = 10_000


def load(ipython: Any) -> None:
    """Add the cells to a running IPython."""
    for cell in (clingo, why, refute, repair):
        ipython.register_magic_function(_without_traceback(cell), "cell")


def _without_traceback(magic: Callable[[str, str], None]) -> Callable[[str, str], None]:
    @wraps(magic)
    def guarded(line: str, cell: str) -> None:
        try:
            magic(line, "\n" + tidy(cell))  # so that lines count as in the editor
        except (InputError, Stopped) as error:
            print(f"error: {error}", file=sys.stderr)

    return guarded


def clingo(line: str, cell: str) -> None:
    """Run clingo on the cell, and draw the answers to an instance of a puzzle or an assignment.

    %%clingo 0 asp/instances/ex01.lp -
    %%clingo -a FOLDER 0 instances/ex1.lp
    """
    given, assignment = _words(line), None
    words = [word for word in given if word != trust.FLAG]
    for index, word in enumerate(words[:-1]):
        if word in ("-a", "--assignment"):
            assignment = _opened(words[index + 1])
            words[index : index + 2] = assignment.settings.options
            break
    if trust.FLAG not in given:
        _refuse_scripts(cell, _files(words), assignment.folder if assignment else Path())
    if "-" not in words:
        words.append("-")
    job = child.find_binary(None), words, cell, _A_DAY, _MOST_MEGABYTES << 20
    with Workers() as workers:
        finished = workers.run(child.execute, *job, limits=Limits(None, Settings().megabytes))
    printed = tidy(finished.output.decode(errors="replace"))
    print(finished.messages, end="", file=sys.stderr)
    if finished.stop:
        raise InputError(
            f"clingo printed more than {_MOST_MEGABYTES} MB; ask for a few answer sets, not for 0"
        )
    print(_shortened(printed), end="")
    answers = _answers(printed)
    if not answers or not (instance := _instance(words)):
        return
    if assignment:
        _review(assignment, instance, answers)
    else:
        _draw(instance, answers)


def why(line: str, cell: str) -> None:
    """Say why the cell has no answer or a wrong one, is refused or never ends.

    %%why [FILE...] [--expected BODY | --unexpected BODY] [-c N=V] [-t SECONDS]
    """
    parser = arguments.Parser("%%why", "Say why the cell has no answer or a wrong one.")
    parser.add_argument("files", nargs="*", metavar="FILE")
    add_question(parser)
    with suppress(SystemExit):  # argparse has printed the help
        args, program = parser.read(_words(line)), from_text(cell, CELL)
        program = together(program, load_all(args.files)) if args.files else program
        print(explanation(program, ["%%clingo", *args.files], args).text())


def _opened(name: str) -> Assignment:
    assignment = open_assignment(name)
    options.confirm(assignment.settings, assignment.folder)
    return assignment


def _refuse_scripts(cell: str, files: list[str], folder: Path | None) -> None:
    places = [*filter(None, [folder]), *files]
    if trust.teachers_folder(places):
        programs = [from_text(cell, CELL), *map(load_program, files)]
        # clingo gets them as they are, and would run a script in a file that we could not read.
        if fault := joined(programs).fault:
            raise InputError(fault)
        trust.refuse_scripts(programs, places)


def _words(line: str) -> list[str]:
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""  # \ parts a Windows path
    try:
        return list(words)
    except ValueError:
        raise InputError("a quotation mark in the first line is never closed") from None


def _shortened(printed: str) -> str:
    lines = printed.splitlines(keepends=True)
    if (hidden := len(lines) - _FIRST_LINES - _LAST_LINES) > _FIRST_LINES:
        lines[_FIRST_LINES:-_LAST_LINES] = [f"... {hidden:,} lines left out ...\n"]
    return "".join(lines)


def _answers(printed: str) -> list[tuple[str, ...]]:
    found = output.from_text(printed)
    with suppress(ValueError):
        found = output.from_json(json.loads(printed), "clingo")
    return [witness.atoms for witness in found.witnesses] if found else []


def _files(words: list[str]) -> list[str]:
    """Those among clingo's arguments."""
    return [word for word in words if exists(word) and Path(word).is_file()]


def _instance(words: list[str]) -> Program | None:
    return joined(map(load_program, files)) if (files := _files(words)) else None


def _draw(instance: Program, answers: list[tuple[str, ...]]) -> None:
    board = next(recognition.readings(instance.text, answers[0]), None)
    if board is None or board.puzzle.view.extent(board) > _MOST_CELLS:
        return
    pictures: list[Picture] = []
    for number, atoms in enumerate(answers[:_MOST_DRAWN], 1):
        if solution := recognition.decoded(board, atoms):
            broken = next(board.puzzle.violations(solution), None)
            pictures.append(Drawing(board, solution, broken.cells if broken else ()).picture())
            if broken:
                print(f"Answer {number} breaks a rule: {broken.message}.")
    if pictures and len(answers) > _MOST_DRAWN:
        print(f"The first {_MOST_DRAWN} of {len(answers):,} answers:")
    if pictures:
        _display(beside(pictures).svg(), f"<picture: {pictures[0].title}>")


def _review(assignment: Assignment, instance: Program, answers: list[tuple[str, ...]]) -> None:
    limits = Limits(assignment.settings.seconds + _FOR_A_PICTURE, assignment.settings.megabytes)
    with Workers() as workers:
        for number, atoms in enumerate(answers[:_MOST_DRAWN], 1):
            job = assignment, instance, atoms
            broken, drawing = workers.run(_reviewed, *job, limits=limits)
            print(f"Answer {number}" + (f" breaks a rule: {broken}." if broken else ":"))
            if drawing:
                _illustrate(drawing if number == 1 else drawing._replace(note=""))


def _reviewed(
    assignment: Assignment, instance: Program, answer: tuple[str, ...]
) -> tuple[str | None, Illustration | None]:
    """The job for the first rule that an answer breaks, if any, and for its picture."""
    broken = list(islice(assignment.judge(instance, answer), 1)) if assignment.judge else []
    return broken[0].message if broken else None, illustration(assignment, instance, answer, broken)


def _illustrate(drawing: Illustration) -> None:
    if drawing.figures:
        _display(drawing.svg, drawing.text())
    else:
        print(drawing.text())
    if drawing.note:
        print(drawing.note)


def _display(svg: str, text: str) -> None:
    sys.stdout.flush()
    display.display({"image/svg+xml": svg, "text/plain": text}, raw=True)


class _Parser(argparse.ArgumentParser):
    """The first line of a cell that takes an assignment."""

    def __init__(self, usage: str) -> None:
        super().__init__(add_help=False, usage=usage)
        self.add_argument("puzzle", nargs="?")
        self.add_argument("-a", "--assignment")
        remote.add_server(self)
        self.add_argument("-t", "--timeout", type=arguments.seconds)
        self.add_argument(trust.FLAG, action="store_true")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; write {self.usage}")

    def read(self, line: str, cell: str) -> tuple[Assignment | Remote, Program, argparse.Namespace]:
        args, encoding = self.parse_args(_words(line)), from_text(cell, CELL)
        names = [name for name in (args.puzzle, args.assignment) if name is not None]
        if names[1:] or not (names or remote.is_named(args)):
            self.error("name a puzzle, an assignment's folder after -a, or a link after --server")
        assignment = _opened(names[0]) if names else None
        if server := remote.remote_of(args, assignment):
            return server, encoding, args
        assert assignment
        if assignment.folder and not args.allow_scripts:
            trust.refuse_scripts([encoding], [assignment.folder])
        return assignment, encoding, args


def refute(line: str, cell: str) -> None:
    """Look for an instance on which the cell's encoding is wrong, and say why.

    %%refute light [-t SECONDS] [--seed N] [--boards N]
    %%refute -a FOLDER
    %%refute --server LINK
    """
    parser = _Parser("%%refute PUZZLE [-t SECONDS] [--seed N] [--boards N]")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--boards", type=arguments.positive)
    judge, encoding, args = parser.read(line, cell)
    flags = {"seconds": args.timeout, "boards": args.boards, "seed": args.seed}
    if isinstance(judge, Remote):
        report = judge.report("refute", encoding, {CELL: cell}, silent, **flags)
    else:
        with Workers(1) as workers:
            report = refutation_report(refutation(workers, judge, encoding, **flags))
    if report.errors:
        raise InputError(report.text())
    for finding in report.findings:
        _show(finding)
    for remark in report.remarks:
        print(remark)


def repair(line: str, cell: str) -> None:
    """Find the faulty line of the cell, and hint at the smallest change that mends it.

    %%repair light [--level where|what|edit] [-t SECONDS]
    %%repair -a FOLDER
    %%repair --server LINK
    """
    parser = _Parser("%%repair PUZZLE [--level where|what|edit] [-t SECONDS]")
    parser.add_argument("--level", choices=("where", "what", "edit"), default="what")
    judge, encoding, args = parser.read(line, cell)
    if isinstance(judge, Remote):
        hints = judge.hints(encoding, {CELL: cell}, silent, seconds=args.timeout)
    else:
        hints = _repaired(judge, encoding, cell, args.timeout or repairer.SECONDS)
    level = lower(args.level, hints.level)
    print(hints.text(level))
    if hints.caveat:
        print(hints.caveat)
    if level != args.level:
        print(hints.ceiling, file=sys.stderr)
    if hints.repair.result == "repaired" and level != hints.level:
        print(f"For the next hint, add --level {'what' if level == 'where' else 'edit'}.")


def _repaired(assignment: Assignment, encoding: Program, cell: str, seconds: float) -> Hints:
    repairer.refuse_too_long(encoding)
    tests = assignment.tests()
    if not tests:
        assignment.required_model()
        assignment.required_space()
    job = assignment, encoding, tests, Budget.awaited(seconds), {CELL: cell}
    with Workers() as workers:
        return Hints(repairer.repair(workers, *job), caveat=assignment.caveat)


def _show(finding: Finding) -> None:
    if not finding.drawing:
        print(finding.text(), end="\n\n")
        return
    headline = finding._replace(drawing=None, evidence=()).text()
    print(headline)
    _illustrate(finding.drawing)
    reasons = finding._replace(drawing=None).text().removeprefix(headline)
    print(reasons.lstrip("\n"), end="\n\n" if reasons else "\n")
