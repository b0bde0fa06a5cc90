"""The flags of the commands that run an encoding on a folder of instances."""

import argparse
from pathlib import Path

from solvers.cli import arguments
from solvers.core.errors import InputError, Place
from solvers.harness import program, suite
from solvers.harness.child import find_binary
from solvers.harness.settings import Settings

_DEFAULTS = Settings()


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """`-e`, as `args.encoding`."""
    parser.add_argument("-e", "--encoding", required=True, metavar="FILE", help="the encoding")


def add_memory(parser: argparse.ArgumentParser) -> None:
    """`--memory`, as `args.memory`."""
    parser.add_argument(
        "--memory",
        type=arguments.positive,
        default=_DEFAULTS.megabytes,
        metavar="MB",
        help=f"memory limit per run, on Linux (default: {_DEFAULTS.megabytes})",
    )


def add_running(parser: argparse.ArgumentParser) -> None:
    """What to run, on what, and under which limits."""
    add_encoding(parser)
    add_suite(parser)


def add_suite(parser: argparse.ArgumentParser) -> None:
    """On what to run, and under which limits."""
    for kind in ("instances", "solutions"):
        text = f"the folder of {kind} (default: asp/{kind}, else {kind})"
        parser.add_argument(f"-{kind[0]}", f"--{kind}", type=Path, metavar="DIR", help=text)
    arguments.add_timeout(parser, "per instance", _DEFAULTS.seconds)
    add_memory(parser)
    arguments.add_jobs(parser)
    text = "a clingo binary to use (default: pip's clingo, else the one on the PATH)"
    parser.add_argument("-c", "--clingo", metavar="PATH", help=text)
    text = "the problem is an optimisation: only optimal answer sets count"
    parser.add_argument("-opt", "--optimize", action="store_true", help=text)
    text = "with -opt, add DIR/dummy.lp instead of the empty weak constraint"
    parser.add_argument("-d", "--dummy", type=Path, metavar="DIR", help=text)
    parser.set_defaults(all_optima=False, correct=False, models=None)


def add_judging(parser: argparse.ArgumentParser) -> None:
    """How strictly answer sets are compared."""
    text = "as -opt, but every optimal answer set must be found"
    parser.add_argument("--all-optima", action="store_true", help=text)
    text = "ask for at most N answer sets (default, or 0: one more than expected)"
    parser.add_argument("-m", "--models", type=_count, metavar="N", help=text)
    text = "only check that the answer sets found are right, not that all are found"
    parser.add_argument("-cor", "--correct", action="store_true", help=text)


def _count(text: str) -> int | None:
    return None if text == "0" else arguments.positive(text)


def settings(args: argparse.Namespace) -> Settings:
    """The settings that the flags ask for, provided that there is a clingo to run."""
    wants_dummy = args.dummy and (args.optimize or args.all_optima)
    return Settings(
        seconds=args.timeout,
        megabytes=args.memory,
        clingo=find_binary(args.clingo),
        optimize=args.optimize,
        all_optima=args.all_optima,
        correct=args.correct,
        models=args.models,
        dummy=program.load(args.dummy / "dummy.lp") if wants_dummy else None,
    )


def folders(args: argparse.Namespace) -> tuple[Path, Path]:
    """The folders of instances and of solutions."""
    return (
        args.instances or suite.default_folder("instances"),
        args.solutions or suite.default_folder("solutions"),
    )


def encoding(args: argparse.Namespace) -> program.Program:
    """The encoding, read."""
    if Path(args.encoding).is_dir():
        raise InputError("expected an encoding, not a folder", Place(args.encoding))
    return program.load(args.encoding)
