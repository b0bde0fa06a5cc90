"""The further options that a user may give clingo."""

import re
from collections.abc import Iterable

from solvers.base.errors import InputError
from solvers.base.words import excerpt
from solvers.engine import lexer
from solvers.engine.faults import MachineFault
from solvers.engine.program import from_text
from solvers.engine.worker import Worker
from solvers.harness import runner
from solvers.harness.settings import Settings

# They would change what is printed, or which of the answer sets are.
_OURS = (
    *("models", "opt-mode", "opt-stop", "enum-mode", "time-limit", "solve-limit", "fast-exit"),
    *("outf", "quiet", "verbose", "out-atomf", "out-ifs", "out-hide-aux", "output", "text", "mode"),
    *("help", "version", "print-portfolio", "pre", "file", "lemma-out"),
)
_SHORT = {
    "c": "const",
    "t": "parallel-mode",
    "W": "warn",
    "s": "stats",
    "r": "restarts",
    "n": "models",
    "e": "enum-mode",
    "q": "quiet",
    "V": "verbose",
    "o": "output",
}


def checked(words: Iterable[str]) -> tuple[str, ...]:
    """Each option as one word, `--name=value`. Of two that set the same, the later stays."""
    options: list[str] = []
    for word in words:
        if word.startswith("-") or not options or "=" in options[-1]:
            options.append(_long(word.strip()))
        else:
            options[-1] += f"={word}"
    return tuple({_subject(option): option for option in options}.values())


def confirm(settings: Settings) -> None:
    """Ask clingo whether it takes the options, before their error is laid at an encoding's door."""
    if not settings.options:
        return
    plain = Settings(clingo=settings.clingo, options=settings.options)
    try:
        with Worker() as worker:
            errors = worker.call(runner.run, from_text("", "<options>"), 1, plain).errors
    except MachineFault as fault:
        errors = (fault.message,)
    if errors:
        cause = errors[0].partition("\n")[0].rpartition("'<clingo>': ")[2]
        raise InputError(f"clingo does not run with {' '.join(settings.options)}: {cause}")


def _long(word: str) -> str:
    found = re.fullmatch(r"(?s)(?:--([a-z][\w-]*)|-([a-zA-Z]))[= ]?\s*(.*)", word)
    name = found and (found[1] or _SHORT.get(found[2]))
    if not found or not name:
        raise InputError(f"expected an option of clingo, such as --project, not {excerpt(word)}")
    if any(ours.startswith(name) for ours in _OURS):  # clingo takes any abbreviation
        raise InputError(f"the option {excerpt(word)} of clingo is one that puzzlingo must set")
    name = "project" if len(name) > 2 and "project".startswith(name) else name  # we look for it
    return f"--{name}={found[3]}" if found[3] else f"--{name}"


def _subject(option: str) -> str:
    name, _, value = option.partition("=")
    if name != "--const":
        return name
    if not (constant := re.fullmatch(rf"({lexer.NAME})\s*=\s*\S.*", value)):
        raise InputError(f"expected a constant as NAME=VALUE, such as n=8, not {excerpt(value)}")
    return constant[1]
