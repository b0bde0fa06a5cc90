"""`puzzlingo why`: say why a program has no answer or a wrong one, is refused or never ends."""

import argparse
import json

from solvers.base.progress import Progress, silent
from solvers.cli import arguments, console, trust
from solvers.cli.console import Exit
from solvers.diagnosis.why.explainer import SECONDS, why
from solvers.diagnosis.why.explanation import Explanation
from solvers.diagnosis.why.request import Question, Request
from solvers.diagnosis.why.saving import oddly_saved
from solvers.engine.program import Program, load_all
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.harness.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Say why a program has no answer or a wrong one, is refused or never ends."
    text = "the encoding and its instance, as you would give them to clingo"
    parser.add_argument("files", nargs="+", metavar="FILE", help=text)
    add_question(parser)
    arguments.add_json(parser, "the result and the findings")


def add_question(parser: argparse.ArgumentParser) -> None:
    """All that `explanation` reads."""
    text = "ask why this is missing; write it as a rule's body: 'seat(ann,_), not late'"
    parser.add_argument("--expected", metavar="BODY", help=text)
    parser.add_argument("--unexpected", metavar="BODY", help="ask how an answer comes to have this")
    text = "set a constant, as clingo's -c does"
    parser.add_argument("-c", "--const", action="append", default=[], metavar="N=V", help=text)
    arguments.add_timeout(parser, "time limit for the whole command", SECONDS)
    arguments.add_memory(parser, Settings().megabytes)
    parser.add_argument(trust.FLAG, action="store_true", help="run the program's #script")


def run(args: argparse.Namespace, progress: Progress) -> int:
    program = load_all(args.files)
    found = explanation(program, ["clingo", *args.files], args, progress)
    found = found._replace(findings=(*found.findings, *oddly_saved(program.files)))
    print(json.dumps(found.as_json()) if args.json else found.text(console.style()))
    return Exit.OK if found.is_fine else Exit.FAILED


def explanation(
    program: Program, command: list[str], args: argparse.Namespace, progress: Progress = silent
) -> Explanation:
    """`command` is how its author would run it."""
    question = Question.of(args.expected, args.unexpected)
    if not args.allow_scripts:
        trust.refuse_any_script([program])
    request = Request.of(program, question, args.const, command)
    with Workers(1, progress) as workers:
        return why(workers, request, Limits(args.timeout, args.memory))
