"""`puzzlingo repair`: find the faulty line, and the smallest change that mends it."""

import argparse
import json
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.files import DIFFERS, protect_inputs, write_atomically
from solvers.base.progress import Progress
from solvers.base.text import decode, read_bytes
from solvers.base.words import printable
from solvers.cli import arguments, console, remote, suite_flags
from solvers.cli.console import Exit
from solvers.course.hint_levels import Hints, lower
from solvers.engine import lexer
from solvers.engine.budget import Budget
from solvers.engine.program import END_OF_FILE, Program
from solvers.engine.workers import Workers
from solvers.harness import suite
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment, HintLevel
from solvers.review.repair.repairer import SECONDS, refuse_too_long, repair
from solvers.review.repair.report import Repair

_NEXT = {
    "where": "For the kind of change, add --level what.",
    "what": "Try it yourself first. To see the change, add --level edit.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_named_assignment(parser)
    suite_flags.add_encoding(parser)
    remote.add_server(parser)
    text = "'where' names the line; 'what' adds the kind of change (default); 'edit' shows the "
    text += "change (default with --json or -o)"
    parser.add_argument("--level", choices=("where", "what", "edit"), help=text)
    text = "write the repaired encoding to FILE; the encoding itself is never changed"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=text)
    text = "let -o replace a file that differs"
    parser.add_argument("--overwrite", action="store_true", help=text)
    for kind in ("instances", "solutions"):
        text = f"the folder of {kind} (default: the assignment's, else asp/{kind} or {kind})"
        parser.add_argument(f"-{kind[0]}", f"--{kind}", type=Path, metavar="DIR", help=text)
    suite_flags.add_optimizing(parser)
    suite_flags.add_judging(parser)
    arguments.add_timeout(parser, "seconds of work for searching and confirming", SECONDS)
    suite_flags.add_memory(parser)
    arguments.add_json(parser, "the result")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    level: HintLevel = args.level or ("edit" if args.json or args.output else "what")
    if args.output and level != "edit":
        raise InputError(f"-o gives the change away, so it cannot go with --level {level}")
    assignment = _assignment(args)
    server, encoding = remote.remote_of(args, assignment), suite_flags.encoding(args, assignment)
    if server and args.solutions:
        raise remote.local_flag("-s")
    tests = _stored(args, assignment, encoding) if assignment and not server else []
    if args.output:
        programs = [encoding, assignment and assignment.model, *(test.instance for test in tests)]
        protect_inputs(args.output, [name for p in programs if p for name in p.files])
        if not args.overwrite and _is_other_work(args.output, encoding):
            raise InputError(DIFFERS, Place(str(args.output)))
    sources = remote.sources_of(encoding)
    if server:
        seconds = args.timeout if "timeout" in args.given else None
        hints = server.hints(encoding, sources, progress, seconds=seconds)
    else:
        assert assignment
        refuse_too_long(encoding)
        with Workers(1, progress) as workers:
            job = assignment, encoding, tests, Budget.awaited(args.timeout), sources
            hints = Hints(repair(workers, *job), caveat=assignment.caveat)
    _tell(args, hints, level)
    if args.output and hints.level == "edit":
        _save(hints.repair, encoding, args.output, args.overwrite)
    elif args.output:
        console.note(f"so {args.output} was not written")
    return Exit.OK if hints.repair.result == "right" else Exit.FAILED


def _tell(args: argparse.Namespace, hints: Hints, level: HintLevel) -> None:
    """A server may allow less than the level."""
    result, told = hints.repair, lower(level, hints.level)
    if args.json:
        print(json.dumps(result.as_json(told)))
    else:
        print(hints.text(told, console.style(args.ascii)))
        if result.result == "repaired" and told != hints.level:
            print(_NEXT[told])
    if hints.caveat:
        (console.note if args.json else print)(printable(hints.caveat))
    if told != level:
        console.note(hints.ceiling)


def _assignment(args: argparse.Namespace) -> Assignment | None:
    """The one that is named or is here, or else as for `test` the one that the flags describe."""
    if args.puzzle is not None or remote.is_named(args):
        return remote.named_assignment(args)
    suite_flags.assume_here(args)
    return suite_flags.assignment(args)


def _stored(args: argparse.Namespace, assignment: Assignment, encoding: Program) -> list[Test]:
    """With a model and a space there need be none."""
    suites = [assignment.public, assignment.secret]
    if args.instances or args.solutions or assignment.folder is None:
        chooser = encoding if args.assignment is None else assignment.file
        try:
            suites = [suite.find(chooser, *suite_flags.folders(args, assignment))]
        except InputError:
            if args.instances or args.solutions or args.assignment is None:
                raise
    tests = [test for each in suites if each for test in each.tests()]
    if not tests:
        assignment.required_model()
        assignment.required_space()
    return tests


def _is_other_work(output: Path, encoding: Program) -> bool:
    """Whether it is plain before the search that the file is no repair, which keeps most names."""
    if not output.is_file():
        return False
    own = lexer.names(encoding.text.replace(END_OF_FILE, ""))
    kept = own & lexer.names(decode(read_bytes(output)))
    return len(encoding.files) == 1 and 2 * len(kept) < len(own)


def _save(result: Repair, encoding: Program, output: Path, overwrite: bool) -> None:
    own = Path(encoding.name)
    # From another folder, its includes would not be found.
    text = result.repaired if output.resolve().parent == own.resolve().parent else result.standalone
    if text is None:
        console.note(f"there is no repair, so {output} was not written")
        return
    if output.is_file() and not overwrite and decode(read_bytes(output)) != text:
        raise InputError(DIFFERS, Place(str(output)))
    write_atomically(output, text)
    console.note(f"wrote {output}")
