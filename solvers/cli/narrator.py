"""Printing the steps of `explain` and `hint`."""

import argparse
import json
import re
import textwrap
from collections.abc import Iterable, Iterator

from solvers.cli import arguments, console
from solvers.cli.console import Exit
from solvers.core.explainer import Insight
from solvers.core.proofs import Bound
from solvers.core.puzzle import Board
from solvers.deduction.explanation import explanation, replay
from solvers.deduction.rating import difficulty
from solvers.play.drawing import MAX_TERMINAL_CELLS

_WIDTH = 88
_MOST_NOTES = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that both commands take."""
    arguments.add_json(parser, "each step, one to a line,")
    parser.add_argument("--brief", action="store_true", help="print the sentences and no board")
    arguments.add_timeout(parser, "time limit for the reasoning")
    arguments.add_ascii(parser)


def tell(
    args: argparse.Namespace,
    board: Board,
    steps: Iterable[Insight],
    moves: Iterable[Bound] = (),
    numbered: bool = True,
    every_board: bool = True,
) -> Iterator[Insight]:
    """Print each step as it comes, and pass it on. Without `every_board`, deductions get none."""
    module, style = explanation(board), console.style(args.ascii)
    drawn = not args.brief and board.puzzle.view.extent(board) <= MAX_TERMINAL_CELLS
    for number, (step, known) in enumerate(replay(steps, moves), 1):
        if args.json:
            print(_as_json(step), flush=True)
        else:
            label = f"{number}. " if numbered and step.kind == "deduction" else ""
            print(_as_text(step, label))
            if drawn and (every_board or step.kind != "deduction"):
                print(module.text(board, known, step, style))
                key = number == 1 and (step.kind == "deduction" or step.supposes)
                print(f"{style.paint(module.KEY, 'dim')}\n" if key else "", flush=True)
        yield step


def exit_code(steps: list[Insight]) -> int:
    """A conflict or a wrong move is a failure."""
    return Exit.FAILED if any(step.kind in ("conflict", "wrong") for step in steps) else Exit.OK


def _as_text(step: Insight, label: str) -> str:
    indent = " " * len(label)
    # A long argument is easier to follow with a line for each sentence.
    parts = re.split(r"(?<=\.) ", step.reason) if len(step.reason) > 3 * _WIDTH else [step.reason]
    lines = [line for part in parts for line in textwrap.wrap(part, _WIDTH - len(label))]
    lines = [(indent if index else label) + line for index, line in enumerate(lines)]
    lines += [f"  - {note}" for note in step.notes[:_MOST_NOTES]]
    if (more := len(step.notes) - _MOST_NOTES) > 0:
        lines.append(f"  and {more:,} more, which --json lists")
    return "\n".join(lines)


def _as_json(step: Insight) -> str:
    fields: dict[str, object] = {"kind": step.kind, "reason": step.reason}
    fields |= {"true": step.true, "false": step.false, "cells": step.cells}
    for name in ("rules", "evident", "givens", "decides"):
        fields[name] = list(map(str, getattr(step, name)))
    if step.effort:
        fields |= {"effort": step.effort, "difficulty": difficulty(step.effort)}
    if step.wrong:
        fields["wrong"] = list(map(str, step.wrong))
    if step.notes:
        fields["conflict"] = step.notes
    return json.dumps(fields)
