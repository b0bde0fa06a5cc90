"""The parser and the flags that commands share, so that they mean the same everywhere."""

import argparse
import math
import re
from typing import Any, NoReturn

from solvers.base.errors import InputError, did_you_mean
from solvers.cli import console

CLINGO_OPTION = "--clingo-option"
NAME_WITH_E = "to name the encoding, put -e before it"
_DASHED_VALUE = (CLINGO_OPTION, "--expected", "--unexpected")  # theirs may begin with a dash
_SHIELD = "\0"  # no real argument can hold this character
# A grid or a scramble may begin with a dash, as in `-S7/.LJ` or `-1,0/`. A flag never looks so.
_DASHED_PUZZLE = re.compile(r"-(?!-?[a-z]{2}|[a-w])(?=.*[/\s,])|-[-xo0-4]+(?:/[-xo0-4]+)+$")


class Parser(argparse.ArgumentParser):
    """argparse with one-line errors, and with flags allowed anywhere among the operands."""

    def __init__(self, prog: str, description: str) -> None:
        super().__init__(prog, description=description, formatter_class=_Formatter)
        self.register("action", None, _Once)

    def read(self, argv: list[str]) -> argparse.Namespace:
        """Parse a command line. `--` ends the flags, and `args.given` has those that were typed."""
        # parse_intermixed_args mishandles `--` in several Pythons, so hide operands from it.
        end = argv.index("--") if "--" in argv else len(argv)
        words = [_SHIELD + word if _DASHED_PUZZLE.match(word) else word for word in argv[:end]]
        words += [_SHIELD + word if word.startswith("-") else word for word in argv[end + 1 :]]
        words = [
            _SHIELD + word.removeprefix(_SHIELD) if before in _DASHED_VALUE else word
            for before, word in zip(["", *words], words, strict=False)
        ]
        args, unknown = self.parse_known_intermixed_args(words, argparse.Namespace(given=set()))
        if unknown:
            word = next((word for word in unknown if word.startswith("-")), unknown[0])
            hint = did_you_mean(word, self._option_string_actions) if word[:1] == "-" else ""
            if word.lower().endswith(".lp") and not vars(args).get("encoding", True):
                hint = f"; {NAME_WITH_E}"
            self.error(f"unexpected argument {word}{hint}")
        return argparse.Namespace(**{name: _bare(value) for name, value in vars(args).items()})

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.replace(_SHIELD, '')} (see {self.prog} --help)")


class _Once(argparse.Action):
    """Stores a value. The last of a repeated flag counts, as scripts expect, but not in silence."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        if option_string:
            if self.dest in namespace.given and getattr(namespace, self.dest) != values:
                said = f"{option_string} is given more than once; only the last counts"
                console.note(f"warning: {said}")
            namespace.given.add(self.dest)
        setattr(namespace, self.dest, values)


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        # Asking the terminal for its width imports shutil and three compressors on every start.
        super().__init__(prog, max_help_position=30, width=88)


def _bare(value: Any) -> Any:
    if isinstance(value, list):
        return list[Any](map(_bare, list[Any](value)))  # pyright: ignore[reportUnknownArgumentType]
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def positive(text: str) -> int:
    """A whole number from 1."""
    if not re.fullmatch(r"[0-9]{1,18}", text) or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    """A time above zero."""
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
    return value


def seconds_or_zero(text: str) -> float:
    """The same, or `0` to leave the work out."""
    return 0 if text == "0" else seconds(text)


def add_timeout(parser: argparse.ArgumentParser, what: str, default: float | None = None) -> None:
    """`-t`, as `args.timeout`."""
    text = what + (f" (default: {default:g})" if default else "")
    parser.add_argument(
        "-t", "--timeout", type=seconds, default=default, metavar="SECONDS", help=text
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    """`-j`, as `args.jobs`; None means every core."""
    text = "how many to run at once (default: one per core)"
    parser.add_argument("-j", "--jobs", type=positive, metavar="N", help=text)


def add_memory(parser: argparse.ArgumentParser, default: int) -> None:
    """`--memory`, as `args.memory`."""
    text = f"memory limit per run (default: {default})"
    parser.add_argument("--memory", type=positive, default=default, metavar="MB", help=text)


def add_json(parser: argparse.ArgumentParser, what: str) -> None:
    """`--json`, as `args.json`."""
    parser.add_argument("--json", action="store_true", help=f"print {what} as JSON")


def add_ascii(parser: argparse.ArgumentParser) -> None:
    """`--ascii`, as `args.ascii`."""
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def add_picture(parser: argparse.ArgumentParser, writers: str = "--picture") -> None:
    """`--picture`, as `args.picture`, and `--overwrite`."""
    parser.add_argument("--picture", metavar="FILE", help="also draw into a .svg or .png file")
    add_overwrite(parser, writers)


def add_overwrite(parser: argparse.ArgumentParser, writers: str) -> None:
    """`--overwrite`, as `args.overwrite`."""
    text = f"let {writers} replace a file that would otherwise be kept"
    parser.add_argument("--overwrite", action="store_true", help=text)
