"""`puzzlingo compare`: tell whether two programs give the same answers on every instance."""

import argparse
import json
import re
from typing import TYPE_CHECKING

from solvers.base.lazy import lazy
from solvers.base.progress import Progress
from solvers.cli import arguments, console, trust
from solvers.engine.program import load
from solvers.engine.workers import Workers
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.settings import Settings
from solvers.review.peers.guide import load_guide
from solvers.review.peers.request import JOBS, SECONDS, Request

if TYPE_CHECKING:
    from solvers.review.peers import comparison
else:  # it loads while the worker starts
    comparison = lazy("solvers.review.peers.comparison")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a program")
    parser.add_argument("second", metavar="B", help="another, such as a rewrite of A")
    text = "instances to check first; the search then keeps to their kind (default: any facts)"
    parser.add_argument("instances", nargs="*", metavar="INSTANCE", help=text)
    text = "an anthem user guide, for the inputs, outputs and assumptions"
    parser.add_argument("--guide", metavar="FILE.ug", help=text)
    text = "a program whose constraints rule out the instances that do not count"
    parser.add_argument("--assume", metavar="FILE", help=text)
    modes = [mode.value for mode in AnswerMode]
    text = f"which of A's answers B must give: {', '.join(modes)} "
    text += "(default: all, or all-optimal if either optimises)"
    parser.add_argument("--answers", choices=modes, metavar="MODE", help=text)
    text = "try facts over 0..N and the programs' own values, or instances up to size N "
    text += "(default: grow until the time ends)"
    parser.add_argument("--size", type=_size, metavar="N", help=text)
    arguments.add_timeout(parser, "seconds of work for the whole comparison", SECONDS)
    arguments.add_jobs(parser)
    arguments.add_memory(parser, Settings().megabytes)
    parser.add_argument(trust.FLAG, action="store_true", help="run any #script in the files")
    arguments.add_json(parser, "the result")


def run(args: argparse.Namespace, progress: Progress) -> int:
    with Workers(args.jobs, progress) as workers:
        workers.start(*JOBS)
        request = Request(
            load(args.first),
            load(args.second),
            list(map(load, args.instances)),
            None if args.guide is None else load_guide(args.guide),
            None if args.assume is None else load(args.assume),
            AnswerMode(args.answers) if args.answers else None,
        )
        if not args.allow_scripts:
            trust.refuse_any_script(request.programs)
        result = comparison.compare(workers, request, args.size, args.timeout, args.memory)
    print(json.dumps(result.as_json()) if args.json else result.text(console.style()))
    return console.PROOF_EXITS[result.result]


def _size(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise argparse.ArgumentTypeError(f"expected a number from 0 to 999999, not {text!r}")
    return int(text)
