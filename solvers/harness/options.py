"""The further options that a user may give clingo."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from solvers.base.errors import InputError, Place, Stopped
from solvers.base.lazy import lazy
from solvers.base.limits import MAX_INTEGER
from solvers.base.words import excerpt
from solvers.engine import child, lexer
from solvers.engine.program import from_text
from solvers.engine.workers import Workers
from solvers.harness.command_line import CommandLine, Unanswered
from solvers.harness.settings import Settings

if TYPE_CHECKING:
    from solvers.engine import control
else:
    control = lazy("solvers.engine.control")  # it needs clingo's module

# They would change what is printed, or which of the answer sets are.
_OURS = (
    *("models", "opt-mode", "opt-stop", "enum-mode", "time-limit", "solve-limit", "fast-exit"),
    *("outf", "quiet", "verbose", "out-atomf", "out-ifs", "out-hide-aux", "output", "text", "mode"),
    *("help", "version", "print-portfolio", "pre", "file", "show-preds", "compute"),
    *("output-debug", "reify-sccs", "reify-steps", "hcc-out", "lemma-in"),
    *("lemma-out", "lemma-out-lbd", "lemma-out-max", "lemma-out-dom", "lemma-out-txt"),
)
# We look for these by name. Each stands with the shortest form that clingo takes for it.
_SOUGHT = {"project": "pro", "const": "cons", "restart-on-model": "restart-"}
_TRIAL_SECONDS = 5
# It has a choice, a loop, a disjunction with a cycle through its head, a sum and costs.
_TRIAL = """
{ _p(1..3) }. _a :- _b. _b :- _a. _a :- _p(1). _c ; _d :- _p(2). _c :- _d. _d :- _c.
:- #sum { X : _p(X) } < 2. :~ _p(X). [X]
"""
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


def confirm(settings: Settings, folder: Path | None = None) -> None:
    """Try the options, before their error is laid at an encoding's door.

    `folder` is the assignment whose settings they are, if no flag has added any.
    """
    if not settings.options:
        return
    plain = Settings(_TRIAL_SECONDS, settings.megabytes, clingo=settings.clingo)
    plain = plain._replace(mode=settings.mode)
    with Workers() as workers:
        cause = _trouble(workers, plain._replace(options=settings.options))
        # What fails without them too is for the run itself to report.
        if cause is None or _trouble(workers, plain):
            return
    cause = re.sub(r"^.*'<\w+>': | could be:$", "", cause.partition("\n")[0])
    place = Place(str(folder / "assignment.toml")) if folder else None
    raise InputError(f"clingo does not run with {' '.join(settings.options)}: {cause}", place)


def _trouble(workers: Workers, settings: Settings) -> str | None:
    """A second failure tells the options' own from a passing fault of the machine."""
    cause = None
    for _ in range(2):
        try:
            return workers.run(_tried, settings, limits=settings.backstop())
        except Stopped as stop:
            cause = stop.message
    return cause


def _tried(settings: Settings) -> str | None:
    """Ask in every way that a verdict may, since some options fail only beside one of ours."""
    constants = [each.split("=", 2)[1:] for each in settings.options_named("--const")]
    # A value that names anything else may get its meaning from an encoding or an instance.
    closed = [name for name, value in constants if lexer.names(value) <= {name}]
    facts = "".join(f"_value({index},{name})." for index, name in enumerate(closed))
    solver = CommandLine(from_text(_TRIAL, "<options>"), from_text(facts, "<constants>"), settings)
    try:
        found = solver.first(2).witnesses
        solver.scattered(2)
        solver.accepted(frozenset(witness.atoms) for witness in found)
        if settings.clingo is None and child.has_module():
            control.new_control(options=settings.options, logger=control.ignore)
    except Unanswered as stop:
        return stop.run.errors[0]
    except RuntimeError as error:
        return str(error)
    if not found:
        return "it finds no answer set where there is one"
    for index, name in enumerate(closed):
        if not any(atom.startswith(f"_value({index},") for atom in found[0].atoms):
            return f"the value of {name} is undefined"
    return None


def _long(word: str) -> str:
    found = re.fullmatch(r"(?s)(?:--([a-z][\w-]*)|-([a-zA-Z]))[= ]?\s*(.*)", word)
    name = found and (found[1] or _SHORT.get(found[2]))
    if not found or not name or "\0" in word:
        raise InputError(f"expected an option of clingo, such as --project, not {excerpt(word)}")
    if any(ours.startswith(name) for ours in _OURS):  # clingo takes any abbreviation
        cause = "is one that puzzlingo must set, or one that changes what is read or printed"
        raise InputError(f"the option {excerpt(word)} of clingo {cause}")
    if name == "no-project" and not found[3]:
        return "--project=no"
    fitting = (full for full, least in _SOUGHT.items() if name.startswith(least))
    name = next((full for full in fitting if full.startswith(name)), name)
    return f"--{name}={found[3]}" if found[3] else f"--{name}"


def _subject(option: str) -> str:
    name, _, value = option.partition("=")
    if name != "--const":
        return name
    if not (constant := re.fullmatch(rf"({lexer.NAME})\s*=\s*\S.*", value)):
        raise InputError(f"expected a constant as NAME=VALUE, such as n=8, not {excerpt(value)}")
    for digits in re.findall(r"\b[0-9]+\b", lexer.masked(value)):
        if len(digits) > 100 or int(digits) > MAX_INTEGER:
            raise InputError(f"{excerpt(value)} is past clingo's largest integer, {MAX_INTEGER:,}")
    return constant[1]
