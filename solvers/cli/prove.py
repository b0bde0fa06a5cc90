"""`puzzlingo prove`: show that an encoding is right on every instance up to a size."""

import argparse
import json

from solvers.base.progress import Progress
from solvers.cli import arguments, console, remote, suite_flags
from solvers.cli.console import Exit
from solvers.course.builtin import with_tests_at_hand
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.questions import PROVE_SECONDS, proof
from solvers.review.search.report import Report, proof_report
from solvers.review.size_flag import resized


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_named_assignment(parser)
    suite_flags.add_encoding(parser)
    remote.add_server(parser)
    text = "the largest size, such as 6x6 or n=6,k=3 (default: the assignment's)"
    parser.add_argument("--size", metavar="SIZE", help=text)
    arguments.add_timeout(parser, "seconds of work for each core", PROVE_SECONDS)
    arguments.add_jobs(parser)
    suite_flags.add_memory(parser)
    arguments.add_json(parser, "the result")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    assignment = remote.named_assignment(args)
    server, encoding = remote.remote_of(args, assignment), suite_flags.encoding(args, assignment)
    if server:
        flags = {"seconds": args.timeout if "timeout" in args.given else None, "size": args.size}
        report = server.report("prove", encoding, remote.sources_of(encoding), progress, **flags)
    else:
        assert assignment
        report = _proved(args, assignment, encoding, progress)
    if report.errors:
        console.note(report.text())
        return Exit.BAD_INPUT
    print(json.dumps(report.as_json()) if args.json else report.text(console.style(args.ascii)))
    return console.PROOF_EXITS[report.result]


def _proved(
    args: argparse.Namespace, assignment: Assignment, encoding: Program, progress: Progress
) -> Report:
    if assignment.folder is None:
        assignment = with_tests_at_hand(assignment)
    own = assignment.required_space()
    asked = own if args.size is None else resized(own, args.size)
    with Workers(args.jobs, progress) as workers:
        return proof_report(proof(workers, assignment, encoding, args.timeout, asked))
