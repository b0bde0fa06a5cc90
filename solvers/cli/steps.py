"""`puzzlingo steps`: a solver's work as a log, as JSON, key by key, or as a page."""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, cast

from solvers import puzzles, viewer
from solvers.base.errors import InputError, suggestion
from solvers.base.files import Target
from solvers.base.progress import Progress
from solvers.base.style import Style
from solvers.base.words import excerpt, listing
from solvers.cli import console, inputs
from solvers.cli.arguments import add_ascii, add_json, add_overwrite, positive
from solvers.cli.browser import browse
from solvers.cli.console import Exit
from solvers.core.puzzle import Board
from solvers.core.stepper import Step, Stepper, Steps, Tally, limited

_UNWATCHED_STEPS = 100_000  # where no log shows that a search is going nowhere
_CODES = {"solved": Exit.OK, "stuck": Exit.FAILED, "unsolvable": Exit.FAILED, "limit": Exit.STOPPED}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags of `steps`."""
    inputs.add_operands(parser)
    parser.add_argument(
        "--method",
        action="append",
        help="greedy, backtrack (the default) or clingo; give several to compare them",
    )
    parser.add_argument(
        "--max-steps",
        type=positive,
        metavar="N",
        help=f"stop each method after N steps (default: never, or {_UNWATCHED_STEPS:,} with "
        "--html or --summary)",
    )
    parser.add_argument("--html", metavar="FILE", help="write a page that plays the steps")
    add_overwrite(parser, "--html")
    output = parser.add_mutually_exclusive_group()
    add_json(cast(argparse.ArgumentParser, output), "each step")
    output.add_argument("--summary", action="store_true", help="print only how each method ends")
    output.add_argument(
        "--interactive", action="store_true", help="redraw the board at each press of N"
    )
    add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    """Run each method, and give the worst of their exit codes."""
    board, name, _ = inputs.one_board(args, progress)
    stepper = _stepper(board)
    methods = _methods(args.method or [stepper.DEFAULT_METHOD], stepper)
    page = None if args.html is None else _page_target(args)
    quiet = args.summary or (page is not None and not args.json)
    most = args.max_steps or (_UNWATCHED_STEPS if page or quiet else None)
    quickest = stepper.QUICKEST_METHOD
    advice = f"--method {quickest} usually needs far fewer steps."
    streams = {
        method: limited(stepper.METHODS[method](board), most, advice * (method != quickest))
        for method in methods
    }
    style = console.style(args.ascii)
    if args.interactive:
        tallies = browse(lambda: stepper.screen_of(board), streams, style, "-" in args.operands)
        return _conclude(tallies, table=bool(tallies))

    tallies = {method: Tally() for method in methods}
    kept: dict[str, list[Step]] = {method: [] for method in methods}
    for method, stream in streams.items():
        progress(f"{method}: steps", 0, most)
        with closing(stream):
            steps = stream if quiet else _printed(board, stepper, method, stream, style, args.json)
            for step in steps:
                tallies[method].count(step)
                progress(f"{method}: steps", tallies[method].steps, most)
                if page:
                    kept[method].append(step)
    if page:
        _write_page(page, name, board, stepper, kept, tallies, progress)
    code = _conclude(tallies, table=not args.json)
    if quiet and quickest not in methods and code == Exit.STOPPED:
        console.note(advice)
    return code


def _stepper(board: Board) -> Stepper[Any]:
    if module := board.puzzle.stepper:
        return module
    able = listing(puzzle.title for puzzle in puzzles.every() if puzzle.stepper)
    hint = "; try puzzlingo explain" if board.puzzle.explainer else ""
    raise InputError(f"there are step solvers for {able}, but not for {board.puzzle.title}{hint}")


def _methods(given: list[str], stepper: Stepper[Any]) -> list[str]:
    known = stepper.METHODS
    methods = [word.strip().lower() for words in given for word in words.split(",")]
    for method in methods:
        if method not in known:
            hint = suggestion(method, known)
            raise InputError(f"unknown method {excerpt(method)}{hint}")
    return list(dict.fromkeys(methods))


def _page_target(args: argparse.Namespace) -> Target:
    """Where to write the page, checked before any work is done."""
    if args.interactive:
        raise InputError("--html and --interactive cannot be used together")
    return Target(Path(args.html), viewer.PAGE, args.overwrite, args.operands)


def _printed(
    board: Board, stepper: Stepper[Any], method: str, steps: Steps, style: Style, as_json: bool
) -> Iterator[Step]:
    """Pass the steps on, printing each. A log ends with the board as the method left it."""
    if as_json:
        for step in steps:
            fields = {"method": method, "kind": step.kind, "reason": step.reason}
            print(json.dumps(fields | step.details()))
            yield step
        return
    screen = stepper.screen_of(board)
    print(style.paint(f"{method} on {board.puzzle.caption(board)}", "bold"))
    for number, step in enumerate(steps, 1):
        print(f"{number:>5}  {step.label(style, 10)} {step.reason}")
        screen.apply(step)
        yield step
    print(f"\n{screen.draw(style)}\n")


def _conclude(tallies: dict[str, Tally], table: bool) -> int:
    rows = [("method", "steps", "undos", "outcome")]
    rows += [(name, f"{t.steps:,}", f"{t.undos:,}", t.outcome) for name, t in tallies.items()]
    if table:
        print("\n".join("{:<10} {:>9} {:>9}  {}".format(*row) for row in rows))
    return console.worst(_CODES[tally.outcome] for tally in tallies.values())


def _write_page(
    target: Target,
    name: str,
    board: Board,
    stepper: Stepper[Any],
    steps: dict[str, list[Step]],
    tallies: dict[str, Tally],
    progress: Progress,
) -> None:
    films = [
        stepper.film(board, method, steps[method])._replace(summary=str(tally))
        for method, tally in tallies.items()
    ]
    subtitle = board.puzzle.caption(board)
    backdrop = stepper.backdrop(board)
    target.write(viewer.page(inputs.title(name), backdrop, films, subtitle, progress))
    console.note(f"wrote {target.path}")
