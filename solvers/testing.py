"""An encoding's instances as pytest tests, with the harness's feedback as the failure message.

# test_light.py
from solvers.testing import instance_tests

test_light = instance_tests("asp/light.lp", "asp/instances", "asp/solutions")
"""

import atexit
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from solvers.core.worker import Worker
from solvers.course.feedback import explain
from solvers.harness.checking import PRELOAD, check
from solvers.harness.child import find_binary
from solvers.harness.program import load
from solvers.harness.report import Report
from solvers.harness.settings import Settings
from solvers.harness.suite import find

__all__ = ["instance_tests"]

_DEFAULTS = Settings()


def instance_tests(
    encoding: str | Path,
    instances: str | Path,
    solutions: str | Path,
    *,
    timeout: float = _DEFAULTS.seconds,
    memory: int = _DEFAULTS.megabytes,
    optimize: bool = False,
    all_optima: bool = False,
    clingo: str | None = None,
) -> Callable[[Path], None]:
    """A test function with one case per instance. Give it a name that starts with `test_`.

    The options are those of `puzzlingo test`. A missing file or an empty folder is an
    `InputError`, so that it cannot pass for a run with no failures.
    """
    program = load(encoding)
    suite = find(program, Path(instances).absolute(), Path(solutions).absolute())
    binary = find_binary(clingo)
    settings = Settings(timeout, memory, clingo=binary, optimize=optimize, all_optima=all_optima)

    @pytest.mark.parametrize("instance", suite.instances, ids=lambda path: path.name)
    def test(instance: Path) -> None:
        case = suite.case(instance)
        verdict = check(_worker(), program, case, settings)
        if not verdict.passed:
            feedback = explain(_worker(), program, case, verdict, settings)
            pytest.fail(f"{Report().text(verdict)}\n\n{feedback.text()}".strip(), pytrace=False)

    return test


@cache
def _worker() -> Worker:
    """One for the whole session, since starting it costs more than most instances do."""
    worker = Worker(PRELOAD)
    atexit.register(worker.close)
    return worker
