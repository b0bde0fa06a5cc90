"""`puzzlingo solve`: solve puzzles and say whether each solution is unique."""

import argparse
from collections.abc import Iterator
from itertools import chain, islice

from solvers.base.progress import Progress
from solvers.base.words import excerpt
from solvers.cli import arguments, batch, console, inputs
from solvers.cli.sheet import Sheet
from solvers.core.cells import Cell, names
from solvers.core.puzzle import Board, Solution
from solvers.play.drawing import Drawing
from solvers.play.solver import Attempt, Outcome, find


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="find every solution")
    text = "stop at N solutions (default: 2, enough to tell whether one is unique)"
    parser.add_argument("--limit", type=arguments.positive, metavar="N", help=text)
    batch.add_arguments(parser)
    arguments.add_picture(parser)
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    entries = inputs.all_entries(args, progress)
    sheet = Sheet(args, (entry.name for entry in entries))
    style = console.style(args.ascii)

    def as_json(search: Attempt, solutions: Iterator[Solution]) -> Iterator[str]:
        atoms: list[list[str]] = []
        details: dict[str, object] = {}
        for drawing in _drawings(search, solutions):
            sheet.add(drawing)
            if drawing.solution:
                details = details or drawing.solution.details()
                atoms.append(drawing.solution.atoms())
        yield batch.as_json(search, solutions=atoms, **details)

    def as_text(search: Attempt, solutions: Iterator[Solution]) -> Iterator[str]:
        marks: list[Cell] = []
        for number, drawing in enumerate(_drawings(search, solutions), 1):
            sheet.add(drawing)
            if number == 1:
                marks = list(drawing.marks)
                yield style.paint(_heading(search.name, drawing.board), "bold")
            if search.outcome.found > 1:
                yield f"Solution {number}"
            yield drawing.text(style)
        if search.board and search.outcome.status != "error":
            yield _verdict(search.board, search.outcome, marks) + "\n" * (len(entries) > 1)
        elif search.outcome.status == "unknown":
            yield f"{excerpt(search.name, 200)}: {search.outcome.failure}"

    asked = batch.request(args, args.limit or (None if args.all else 2))
    code = batch.run(find, entries, asked, args.jobs, as_json if args.json else as_text, progress)
    sheet.save(progress)
    return code


def _drawings(search: Attempt, solutions: Iterator[Solution]) -> Iterator[Drawing]:
    """Each solution, the first two marked where they differ; without any, the bare board."""
    first = list(islice(solutions, 2))
    board = search.board
    if not board or (not first and search.outcome.status == "error"):
        return
    marks = board.puzzle.view.differences(*first) if len(first) == 2 else set[Cell]()
    yield from chain(
        [Drawing(board, solution, marks) for solution in first] or [Drawing(board)],
        (Drawing(board, solution) for solution in solutions),
    )


def _heading(name: str, board: Board) -> str:
    return f"{excerpt(name, 120)}: {board.puzzle.caption(board)}"


def _verdict(board: Board, outcome: Outcome, marks: list[Cell]) -> str:
    puzzle, stop = board.puzzle, outcome.failure
    match outcome.status:
        case "unique":
            return "The solution is unique."
        case "none":
            lines = ["There is no solution.", puzzle.search.why_unsolvable(board)]
            if puzzle.explainer:
                lines.append("To see why, run puzzlingo explain on the same input.")
            return "\n".join(filter(None, lines))
        case "unknown":
            return f"Undecided: {stop}."
        case "solved" if not puzzle.search.enumerates(board):
            return "Solved."
        case "solved":
            return f"Solved; there may be other solutions{f' ({stop})' if stop else ''}."
        case _:
            many = f"{'' if outcome.complete else 'at least '}{outcome.found:,}"
            why = f" ({stop})" if stop else "" if outcome.complete else " (--all finds them all)"
            where = f"\nSolutions 1 and 2 differ at {names(marks)}." if marks else ""
            return f"There are multiple solutions: {many}{why}.{where}"
