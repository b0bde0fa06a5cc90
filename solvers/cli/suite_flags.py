"""The flags of the commands that run an encoding on instances. A flag overrides the assignment."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from solvers import puzzles
from solvers.base.errors import InputError, Place
from solvers.base.files import exists
from solvers.base.lazy import lazy
from solvers.cli import arguments, trust
from solvers.engine import program
from solvers.engine.child import find_binary
from solvers.harness import options, suite
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.settings import Settings

if TYPE_CHECKING:
    import dataclasses

    from solvers.course import builtin
    from solvers.review import assignment as assignments
    from solvers.review.assignment import Assignment
else:  # `test` without -a is as quick as it is only without these
    dataclasses = lazy("dataclasses")
    assignments = lazy("solvers.review.assignment")
    builtin = lazy("solvers.course.builtin")

_DEFAULTS = Settings()
_ENCODING = "the encoding (default: the assignment's file to hand in)"
_HERE = " (default: the folder that you are in, if it is one)"
# What a command that lacks some of the flags is taken to have.
_ABSENT: dict[str, object] = {
    **dict.fromkeys(("assignment", "encoding", "name", "instances", "solutions")),
    **dict.fromkeys(("clingo", "dummy", "models")),
    **dict.fromkeys(("optimize", "all_optima", "correct", "has_suite", "allow_scripts"), False),
    **dict.fromkeys(("given", "clingo_options", "constants"), ()),
}


def add_encoding(parser: argparse.ArgumentParser, text: str = _ENCODING) -> None:
    """`-e`, as `args.encoding`, and the flag that lets its scripts run."""
    parser.add_argument("-e", "--encoding", metavar="FILE", help=text)
    text = "run the encoding's #script, even in a folder with a model or secret tests"
    parser.add_argument(trust.FLAG, action="store_true", help=text)


def add_assignment(parser: argparse.ArgumentParser, here: bool = True) -> None:
    """`-a`, as `args.assignment`, and the flags for clingo's options and constants.

    `here` is for a command that calls `assume_here`.
    """
    text = f"a puzzle's name or an assignment's folder{_HERE * here}; flags override its settings"
    parser.add_argument("-a", "--assignment", metavar="ASSIGNMENT", help=text)
    parser.add_argument(
        arguments.CLINGO_OPTION,
        action="append",
        dest="clingo_options",
        default=[],
        metavar="OPTION",
        help="pass clingo an option, such as --project; may be repeated",
    )
    parser.add_argument(
        "--const",
        action="append",
        dest="constants",
        default=[],
        metavar="NAME=VALUE",
        help="set a constant, as clingo's -c does; may be repeated",
    )


def add_named_assignment(parser: argparse.ArgumentParser) -> None:
    """The assignment, as the first word or after `-a`."""
    text = f"the same as -a: {', '.join(puzzles.NAMES)} or an assignment's folder"
    parser.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=text)
    add_assignment(parser)


def named_assignment(args: argparse.Namespace) -> "Assignment":
    """The assignment of `add_named_assignment`, however it was given."""
    if args.puzzle is None:
        assume_here(args)
    if (args.puzzle is None) == (args.assignment is None):
        raise InputError("name one assignment: a puzzle such as light, or -a FOLDER")
    if args.puzzle and args.puzzle.lower().endswith(".lp") and not Path(args.puzzle).is_dir():
        raise InputError(f"expected an assignment; {arguments.NAME_WITH_E}", Place(args.puzzle))
    args.assignment = args.puzzle if args.assignment is None else args.assignment
    return assignment(args)


def add_memory(parser: argparse.ArgumentParser) -> None:
    """`--memory`, as `args.memory`."""
    arguments.add_memory(parser, _DEFAULTS.megabytes)


def add_running(parser: argparse.ArgumentParser, text: str = _ENCODING) -> None:
    """What to run, on what, and under which limits."""
    add_encoding(parser, text)
    add_suite(parser, here=True)


def add_suite(parser: argparse.ArgumentParser, here: bool = False) -> None:
    """On what to run, and under which limits."""
    add_assignment(parser, here)
    for kind in ("instances", "solutions"):
        text = f"the folder of {kind} (default: the assignment's, else asp/{kind} or {kind})"
        parser.add_argument(f"-{kind[0]}", f"--{kind}", type=Path, metavar="DIR", help=text)
    text = "processor time for each instance; an assignment may set another default"
    arguments.add_timeout(parser, text, _DEFAULTS.seconds)
    add_memory(parser)
    arguments.add_jobs(parser)
    text = "a clingo binary to use (default: pip's clingo, else the one on the PATH)"
    parser.add_argument("-c", "--clingo", metavar="PATH", help=text)
    add_optimizing(parser)
    parser.set_defaults(has_suite=True)


def add_optimizing(parser: argparse.ArgumentParser) -> None:
    """`-opt`, and `-d` for it."""
    text = "the problem is an optimisation: only optimal answer sets count"
    parser.add_argument("-opt", "--optimize", action="store_true", help=text)
    text = "with -opt, also give clingo DIR/dummy.lp"
    parser.add_argument("-d", "--dummy", type=Path, metavar="DIR", help=text)


def add_judging(parser: argparse.ArgumentParser) -> None:
    """How strictly answer sets are compared."""
    text = "as -opt, but every optimal answer set must be found"
    parser.add_argument("--all-optima", action="store_true", help=text)
    text = "ask for at most N answer sets (without it, or with 0: one more than expected)"
    parser.add_argument("-m", "--models", type=_count, metavar="N", help=text)
    text = "accept any right answer sets, even if others are missing"
    parser.add_argument("-cor", "--correct", action="store_true", help=text)


def _count(text: str) -> int | None:
    return None if text == "0" else arguments.positive(text)


def assume_here(args: argparse.Namespace) -> None:
    """In an assignment's folder its settings hold with no `-a`, unless `-i` leads elsewhere."""
    if args.assignment is None and not _filled(args).instances and exists("assignment.toml"):
        args.assignment = "."


def _filled(args: argparse.Namespace) -> argparse.Namespace:
    return argparse.Namespace(**_ABSENT | vars(args))


def settings(
    args: argparse.Namespace, base: Settings = _DEFAULTS, origin: Path | None = None
) -> Settings:
    """`base`, of the folder `origin`, as the flags change it, if there is a clingo to run.

    `-t` is the time per instance only in a command that has the flags of `add_suite`.
    """
    args = _filled(args)
    base = judging(base, args.optimize, args.all_optima, args.correct, args.models)
    further = [*args.clingo_options, *(f"--const={each}" for each in args.constants)]
    wants_dummy = args.dummy and base.optimizing
    changed = base._replace(
        seconds=args.timeout if args.has_suite and "timeout" in args.given else base.seconds,
        megabytes=args.memory if "memory" in args.given else base.megabytes,
        clingo=find_binary(args.clingo),
        dummy=program.load(args.dummy / "dummy.lp") if wants_dummy else None,
        options=options.checked([*base.options, *further]),
    )
    options.confirm(changed, None if further else origin)
    return changed


def judging(
    base: Settings, optimize: bool, all_optima: bool, correct: bool, models: int | None
) -> Settings:
    """As `-opt`, `--all-optima`, `-cor` and `-m` change them."""
    if not (optimize or all_optima or correct):
        return base._replace(models=models)
    mode = AnswerMode.of(optimize or all_optima or base.optimizing, all_optima and not correct)
    # As in the course's scripts, `-opt -m N` asks for all optima if N is enough for them.
    return base._replace(mode=mode, models=models, all_up_to=0 if correct else models or 0)


def assignment(args: argparse.Namespace, tests: bool = True) -> "Assignment":
    """What `-a` names, as the other flags change it, or without `-a` what they describe.

    With `tests`, a command that has the flags of `add_suite` gets its `public` ones, or an error.
    """
    args = _filled(args)
    if args.assignment is not None:
        opened = builtin.open_assignment(args.assignment)
    elif args.name or args.encoding:
        opened = assignments.Assignment(Path(args.name or args.encoding).name)
    else:
        raise InputError("name an assignment with -a, or the encoding")
    file = Path(args.name).name if args.name else opened.file
    file += ".lp" if args.name and not Path(file).suffix else ""
    changed = settings(args, opened.settings, opened.folder)
    opened = dataclasses.replace(opened, file=file, settings=changed)
    if not (tests and args.has_suite):
        return opened
    if opened.secret and not (args.instances or (opened.public and opened.public.instances)):
        return opened
    # With no assignment, the encoding's name or its #show chooses among subfolders.
    chooser = encoding(args) if args.encoding and args.assignment is None else file
    found = suite.find(chooser, *folders(args, opened), required=opened.model is None)
    return dataclasses.replace(opened, public=found)


def folders(args: argparse.Namespace, opened: "Assignment | None" = None) -> tuple[Path, Path]:
    """The folders of instances and of solutions."""
    home = opened.folder if opened else None
    instances, solutions = (
        home / kind if home else suite.default_folder(kind) for kind in ("instances", "solutions")
    )
    if home and args.instances and (args.instances.parent / "solutions").is_dir():
        solutions = args.instances.parent / "solutions"  # as for -i secret/instances
    return args.instances or instances, args.solutions or solutions


def encoding(args: argparse.Namespace, opened: "Assignment | None" = None) -> program.Program:
    """The encoding, read. Without `-e`, the file to hand in, here or with the assignment.

    Someone else's script is refused here, so every command must take its encoding this way.
    """
    if args.encoding is None:
        if opened is None or opened.name is None:
            raise InputError("name the encoding with -e FILE")
        places = [Path(opened.file), *([opened.folder / opened.file] if opened.folder else [])]
        if not (found := next(filter(exists, places), None)):
            raise InputError("no such file; name the encoding with -e FILE", Place(opened.file))
        args.encoding = str(found)
    if Path(args.encoding).is_dir():
        raise InputError("expected an encoding, not a folder", Place(args.encoding))
    loaded, args = program.load(args.encoding), _filled(args)
    if not args.allow_scripts:
        trust.refuse_scripts([loaded], _places(args))
    return loaded


def _places(args: argparse.Namespace) -> list[str | Path]:
    """What may be a teacher's folder, or lie in one. A puzzle's name does not."""
    named = "." if args.assignment is None else args.assignment
    given = [named, args.instances, args.solutions, getattr(args, "instance", None)]
    return [place for place in given if place and exists(place)]
