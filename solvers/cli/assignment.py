"""`puzzlingo assignment`: start a folder, draft its space, add tests, check it and pack it."""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED

from solvers.base.errors import InputError, Place, suggestion
from solvers.base.files import Target, protect_inputs
from solvers.base.progress import Progress
from solvers.base.words import listing, plural, printable
from solvers.cli import arguments, checkup_report, console, trust
from solvers.cli.console import Exit
from solvers.course.builtin import open_assignment
from solvers.course.examples import EXAMPLES, start
from solvers.course.grades.submissions import encodings_in
from solvers.course.packs.autograder import autograder
from solvers.course.packs.container import Container
from solvers.course.packs.handout import handout
from solvers.course.suites.builder import SuiteBuilder
from solvers.course.suites.checkup import check_up
from solvers.course.suites.drafting import Drafted, write_draft
from solvers.course.zips import AUTOGRADER, HANDOUT, zipped
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness import options
from solvers.review.assignment import Assignment
from solvers.review.manifest import MANIFEST
from solvers.review.promise import KEPT
from solvers.server.link import Link

_SECONDS = 30
_CONTAINER = ("minutes", "cores", "memory")


class _Action(NamedTuple):
    run: Callable[[argparse.Namespace, Progress], int]
    flags: tuple[str, ...]  # as `args` names them


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", metavar="ACTION", help=listing(_ACTIONS, "or"))
    parser.add_argument("folder", type=Path, metavar="DIR", help="the assignment's folder")
    arguments.add_timeout(parser, "seconds of work for the search of suite and check", _SECONDS)
    text = "let space replace space.lp, or pack a file that is not an earlier zip of its kind"
    parser.add_argument("--overwrite", action="store_true", help=text)

    group = parser.add_argument_group("new", "Start a working folder from an example.")
    text = f"{listing(EXAMPLES, 'or')} (default: {EXAMPLES[0]})"
    group.add_argument("--like", metavar="EXAMPLE", help=text)

    text = "Draft space.lp and its [sizes] from the stored instances, for you to read and edit."
    parser.add_argument_group("space", text)

    group = parser.add_argument_group("suite", "Add tests that catch mistakes. None is replaced.")
    group.add_argument("--seed", type=int, metavar="N", help="which instances to draw (default: 0)")
    group.add_argument("--secret", action="store_true", help="add them to secret/")
    text = "also catch the wrong encodings that pass among these, a folder or zip as for grade"
    group.add_argument("--from", type=Path, metavar="SUBMISSIONS", help=text)
    text = "run their #script blocks, which can do anything that you can"
    group.add_argument(trust.FLAG, action="store_true", help=text)

    text = "Find what is wrong before the class does, and show what the space allows."
    group = parser.add_argument_group("check", text)
    group.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    group.add_argument("--json", action="store_true", help="print the findings as JSON")

    group = parser.add_argument_group("pack", "Make the hand-out, or Gradescope's autograder.")
    group.add_argument("--for", choices=("students", "gradescope"), help="whom the zip is for")
    group.add_argument("-o", "--output", type=Path, metavar="ZIP", help="the zip to write")
    text = "give the students model.lp and space.lp too, for refute, prove and repair"
    group.add_argument("--with-model", action="store_true", help=text)
    text = "or have those ask the practice server of this link, which puzzlingo serve prints"
    group.add_argument("--server", metavar="LINK", help=text)
    usual = Container()
    for flag, kind, metavar, default, what in (
        ("--minutes", _amount, "N", usual.minutes, "time limit"),
        ("--cores", _amount, "N", usual.cores, "CPUs"),
        ("--memory", arguments.positive, "MB", usual.megabytes, "memory"),
    ):
        text = f"the autograder's {what}, as you set it on Gradescope (default: {default:g})"
        group.add_argument(flag, type=kind, default=default, metavar=metavar, help=text)


def _amount(text: str) -> float:
    try:
        return arguments.seconds(text)
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}") from None


def run(args: argparse.Namespace, progress: Progress) -> int:
    if not (action := _ACTIONS.get(args.action)):
        raise InputError(f"unknown action {args.action}{suggestion(args.action, _ACTIONS)}")
    for name, other in _ACTIONS.items():
        for flag in set(other.flags) - set(action.flags):
            if flag in args.given or getattr(args, flag) is True:
                spelt = flag.replace("_", "-")
                raise InputError(f"--{spelt} belongs to assignment {name}, not to {args.action}")
    return action.run(args, progress)


def _opened(args: argparse.Namespace) -> Assignment:
    assignment = open_assignment(args.folder)
    if assignment.folder is None:
        cause = "this takes a folder of your own; puzzlingo assignment new DIR starts one"
        raise InputError(cause, Place(str(args.folder)))
    args.folder = assignment.folder
    assignment.required_model()
    options.confirm(assignment.settings, assignment.folder)
    return assignment


def _say(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))), flush=True)


def _new(args: argparse.Namespace, progress: Progress) -> int:
    example = args.like or EXAMPLES[0]
    start(args.folder, example)
    _say(
        f"Wrote {args.folder}, a working copy of the example {example}. To make it your own:\n"
        "  1. Rewrite assignment.toml, model.lp, space.lp and template.lp.\n"
        "  2. Delete instances/ and solutions/, and rewrite or delete any view.lp.\n"
        f"  3. puzzlingo assignment suite {args.folder}"
    )
    return Exit.OK


def _space(args: argparse.Namespace, progress: Progress) -> int:
    assignment = _opened(args)
    with Workers(1, progress) as workers:
        drafted = write_draft(workers, assignment, args.folder, args.overwrite)
    _say("\n".join(_drafted(drafted, args.folder)))
    return Exit.OK


def _drafted(drafted: Drafted, folder: Path) -> Iterator[str]:
    space, instances = drafted.space, plural(drafted.instances, "stored instance")
    yield f"Wrote {space.program.name}, a draft from {instances}, and its sizes:"
    yield from (f"  {name} = [{low}, {high}]" for name, (low, high) in space.ranges.items())
    if kept := drafted.promise:
        yield f"Every stored instance has {KEPT[kept]}. If your problem statement promises that,"
        yield f'add promise = "{kept}" to {MANIFEST}, or an encoding that relies on it is refuted.'
    yield "refute, prove and repair work with a draft. Before grade, pack or suite:"
    yield "  1. Read it against your problem statement, and edit it."
    yield f"  2. puzzlingo assignment check {folder}"
    yield "  3. Delete its first line."


def _suite(args: argparse.Namespace, progress: Progress) -> int:
    assignment = _opened(args)
    for slip in assignment.draft_slips():
        raise slip
    with Workers(1, progress) as workers:
        pile: Path | None = getattr(args, "from")
        encodings = list(encodings_in(workers, pile, assignment.file)) if pile else []
        if pile and not encodings:
            raise InputError(f"no submission in it has {assignment.file}", Place(str(pile)))
        if not args.allow_scripts:
            _refuse_scripts(encodings, args.folder)
        builder = SuiteBuilder(workers, assignment, args.secret)
        tally = builder.add_own(args.seed or 0, Budget.worth(args.timeout))
        wrong = list(builder.add_class(encodings))
    for path, test in builder.store(args.folder):
        _say(f"{path}: {plural(test.answers, 'answer set')}")
    _say(f"Added {plural(len(builder.tests), 'test')}. {checkup_report.mutants(tally, 0)}")
    for name, caught in wrong:
        outcome = "a new test catches it" if caught else "no test could be made of that"
        _say(f"{name} passed the other tests and is wrong; {outcome}.")
    if pile and not wrong:
        _say(f"Of {plural(len(encodings), 'submission')}, none that passes was found wrong.")
    return Exit.OK


def _refuse_scripts(encodings: list[tuple[str, Program]], folder: Path) -> None:
    for author, encoding in encodings:
        try:
            trust.refuse_scripts([encoding], [folder])
        except InputError as error:
            raise InputError(f"{author}: {error}; or take this submission out") from None


def _check(args: argparse.Namespace, progress: Progress) -> int:
    assignment = _opened(args)
    with Workers(1, progress) as workers:
        checkup = check_up(workers, assignment, Budget.worth(args.timeout))
    if args.json:
        print(json.dumps(checkup_report.as_json(checkup)))
    else:
        print("\n".join(checkup_report.lines(checkup, assignment, console.style(args.ascii))))
    return Exit.FAILED if checkup.problems else Exit.OK


def _pack(args: argparse.Namespace, progress: Progress) -> int:
    whom, output = getattr(args, "for"), args.output
    if not (whom and output):
        raise InputError("assignment pack needs --for students or --for gradescope, and -o ZIP")
    if output.suffix.lower() != ".zip":
        raise InputError("-o takes the name of a .zip file", Place(str(output)))
    if whom == "students" and (given := [flag for flag in _CONTAINER if flag in args.given]):
        raise InputError(f"--{given[0]} belongs to --for gradescope")
    target = Target(output, HANDOUT if whom == "students" else AUTOGRADER, args.overwrite)
    assignment = _with_server(args, _opened(args))
    with Workers(1, progress) as workers:
        if whom == "students":
            bundle = handout(workers, assignment, args.folder, args.with_model)
        else:
            bundle = autograder(
                workers, assignment, args.folder, Container(args.minutes, args.cores, args.memory)
            )
    protect_inputs(output, bundle.sources.values())
    target.write(zipped(bundle.files, ZIP_DEFLATED))
    for note in bundle.notes:
        console.note(f"warning: {note}")
    model = "the model" if whom == "gradescope" or args.with_model else "no model"
    _say(f"Wrote {output}, with {plural(bundle.tests, 'test')} and {model}.")
    if bundle.fitting:
        _say(bundle.fitting)
    return Exit.OK


def _with_server(args: argparse.Namespace, assignment: Assignment) -> Assignment:
    if args.server is not None and (args.with_model or getattr(args, "for") != "students"):
        raise InputError("--server belongs to --for students, in place of --with-model")
    link = assignment.server if args.server is None else args.server
    return assignment if link is None else replace(assignment, server=str(Link.read(link)))


_ACTIONS = {
    "new": _Action(_new, ("like",)),
    "space": _Action(_space, ("overwrite",)),
    "suite": _Action(_suite, ("seed", "secret", "from", "allow_scripts", "timeout")),
    "check": _Action(_check, ("json", "ascii", "timeout")),
    "pack": _Action(_pack, ("for", "output", "overwrite", "with_model", "server", *_CONTAINER)),
}
