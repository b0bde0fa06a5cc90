"""An encoding's instances as pytest tests, with the harness's feedback as the failure message.

# test_light.py
from solvers.testing import instance_tests

test_light = instance_tests("asp/light.lp", "asp/instances", "asp/solutions")
test_colouring = instance_tests("colouring.lp", assignment="colouring")
"""

import atexit
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

import pytest

from solvers.base.errors import InputError
from solvers.cli import test as command
from solvers.cli import trust
from solvers.cli.arguments import CLINGO_OPTION, Parser
from solvers.engine.workers import Workers
from solvers.harness.checker import check
from solvers.harness.report import Report

__all__ = ["instance_tests"]


def instance_tests(
    encoding: str | Path,
    instances: str | Path | None = None,
    solutions: str | Path | None = None,
    *,
    assignment: str | Path | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    optimize: bool = False,
    all_optima: bool = False,
    correct: bool = False,
    allow_scripts: bool = False,
    clingo: str | None = None,
    options: Iterable[str] = (),
    constants: Mapping[str, object] | None = None,
) -> Callable[[Path], None]:
    """A test function with one case per instance. Give it a name that starts with `test_`.

    The options are those of `puzzlingo test`. A missing file or an empty folder is an
    `InputError`, so that it cannot pass for a run with no failures.
    """
    values = {"encoding": encoding, "timeout": timeout, "memory": memory, "clingo": clingo}
    # A test may change the working folder.
    folders = {"instances": instances, "solutions": solutions, "assignment": assignment}
    values |= {flag: _fixed(path) for flag, path in folders.items()}
    switches = {"optimize": optimize, "all-optima": all_optima, "correct": correct}
    switches["allow-scripts"] = allow_scripts
    parser = Parser("puzzlingo test", "")
    command.add_arguments(parser)
    args = parser.read(
        [
            *(f"--{flag}={value}" for flag, value in values.items() if value is not None),
            *(f"--{flag}" for flag, is_on in switches.items() if is_on),
            *(f"{CLINGO_OPTION}={option}" for option in options),
            *(f"--const={name}={value}" for name, value in (constants or {}).items()),
        ]
    )
    try:
        run = command.Check(args)
    except InputError as error:
        cause = error.cause.replace(trust.FLAG, f"allow_scripts=True ({trust.FLAG})")
        raise InputError(cause, error.place) from None
    suite = run.suite

    @pytest.mark.parametrize("instance", suite.instances, ids=lambda path: path.name)
    def test(instance: Path) -> None:
        case = suite.test(instance)
        _worker().dedicate(run.encoding.text)
        verdict = run.reviewed(instance, check(_worker(), run.encoding, case, run.settings))
        if not verdict.passed:
            feedback = run.explained(_worker(), case, verdict)
            pytest.fail(f"{Report().text(verdict)}\n\n{feedback.text()}".strip(), pytrace=False)

    return test


def _fixed(path: str | Path | None) -> str | Path | None:
    """An absolute path, or as it is if it names nothing here, as a puzzle's name does."""
    return Path(path).absolute() if path is not None and Path(path).exists() else path


@cache
def _worker() -> Workers:
    """One for the whole session, since starting it costs more than most instances do."""
    workers = Workers()
    atexit.register(workers.close)
    return workers
