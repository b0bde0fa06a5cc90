"""The notebook cells `%%clingo` and `%%refute`. The program in a cell never runs in the kernel."""

import argparse
import json
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from solvers.core import clingo_output
from solvers.core.errors import InputError, Stopped
from solvers.core.picture import Picture, beside
from solvers.core.puzzle import Board
from solvers.core.text import read_text, tidy
from solvers.core.worker import Limits, Worker
from solvers.course import boards, refuting
from solvers.course.findings import Finding
from solvers.harness import child
from solvers.harness.program import from_text
from solvers.harness.settings import Settings
from solvers.play.drawing import Drawing

_A_DAY = 86_400  # the notebook's stop button is the real limit
_MOST_MEGABYTES = 4
_FIRST_LINES, _LAST_LINES = 100, 12
_MOST_DRAWN = 6
_MOST_CELLS = 10_000


def load(ipython: Any) -> None:
    """Add the cells to a running IPython."""
    for cell in (clingo, refute):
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
    """Run clingo on the cell, and draw the answers if an instance of a known puzzle is named.

    %%clingo 0 asp/instances/ex01.lp -
    """
    arguments = _words(line)
    if "-" not in arguments:
        arguments.append("-")
    job = child.find_binary(None), arguments, cell, _A_DAY, _MOST_MEGABYTES << 20
    with Worker() as worker:
        finished = worker.call(child.execute, *job, limits=Limits(None, Settings().megabytes))
    printed = tidy(finished.output.decode(errors="replace"))
    print(finished.messages, end="", file=sys.stderr)
    if finished.stop:
        raise InputError(
            f"clingo printed more than {_MOST_MEGABYTES} MB; ask for a few answer sets, not for 0"
        )
    print(_shortened(printed), end="")
    answers = _answers(printed)
    if answers and (board := next(_boards(arguments), None)):
        _draw(board, answers)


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
    output = clingo_output.from_text(printed)
    with suppress(ValueError):
        output = clingo_output.from_json(json.loads(printed), "clingo")
    return [witness.atoms for witness in output.witnesses] if output else []


def _boards(arguments: list[str]) -> Iterator[Board]:
    for argument in arguments:
        with suppress(InputError):
            facts = read_text(Path(argument))
            yield from boards.readings(facts)


def _draw(board: Board, answers: list[tuple[str, ...]]) -> None:
    if board.puzzle.extent(board) > _MOST_CELLS:
        return
    pictures: list[Picture] = []
    for number, atoms in enumerate(answers[:_MOST_DRAWN], 1):
        if solution := boards.decoded(board, atoms):
            broken = next(board.puzzle.violations(solution), None)
            pictures.append(Drawing(board, solution, broken.cells if broken else ()).picture())
            if broken:
                print(f"Answer {number} breaks a rule: {broken.message}.")
    if pictures and len(answers) > _MOST_DRAWN:
        print(f"The first {_MOST_DRAWN} of {len(answers):,} answers:")
    if pictures:
        _display(beside(pictures))


def _display(picture: Picture) -> None:
    sys.stdout.flush()
    bundle = {"image/svg+xml": picture.svg(), "text/plain": f"<picture: {picture.title}>"}
    import_module("IPython.display").display(bundle, raw=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; write %%refute PUZZLE [-t SECONDS] [--seed N] [--boards N]")


def refute(line: str, cell: str) -> None:
    """Look for a board on which the cell's encoding is wrong, and say why.

    %%refute light [-t SECONDS] [--seed N] [--boards N]
    """
    parser = _Parser(add_help=False)
    parser.add_argument("puzzle")
    parser.add_argument("-t", "--timeout", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--boards", type=int)
    args = parser.parse_args(_words(line))
    if not args.timeout > 0 or (args.boards is not None and args.boards < 1):
        parser.error("a limit must be above 0")
    job = args.puzzle, from_text(cell, "cell"), Settings(), args.timeout, args.seed, args.boards
    with Worker(refuting.PRELOAD) as worker:
        result = refuting.refute(worker, *job)
    if result.errors:
        raise InputError("\n".join(result.errors))
    for finding in result.findings():
        _show(finding)
    for remark in result.remarks():
        print(remark)


def _show(finding: Finding) -> None:
    headline = finding._replace(drawing=None, reasons=()).text()
    print(headline)
    if finding.drawing:
        _display(finding.drawing.picture())
    reasons = finding._replace(drawing=None).text().removeprefix(headline)
    print(reasons.lstrip("\n"), end="\n\n" if reasons else "\n")
