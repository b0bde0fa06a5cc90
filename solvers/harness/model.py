"""The teacher's model as the judge of answers. Use it within a worker.

Nothing that leaves this module quotes a rule of the model, or a warning about one.
"""

import re
from collections.abc import Generator, Iterable
from contextlib import contextmanager

from solvers.base.errors import InputError
from solvers.engine.program import Program
from solvers.harness.command_line import CommandLine, Unanswered
from solvers.harness.compare import Atoms
from solvers.harness.expected import Expected
from solvers.harness.runner import Run
from solvers.harness.sample import survey
from solvers.harness.settings import Settings

TEACHERS_FAULT = "the model gives no result, which is the teacher's fault"
_LEAST_SECONDS = 1  # a short limit for the encoding is no reason to blame the model


class ModelFault(InputError):
    """The model gave no result on an instance."""

    run = Run(None)  # only how it ended

    @property
    def is_slowness(self) -> bool:
        """Whether the model may be sound, and the instance just too hard for it."""
        return self.run.phase == "solving" or self.run.stop == "output"


class ModelSolver:
    """The model on one instance. Every method may raise `ModelFault`."""

    def __init__(self, model: Program, instance: Program, settings: Settings) -> None:
        own = settings._replace(scripts=True, output_megabytes=Settings().output_megabytes)
        self._solver = CommandLine(
            model, instance, own._replace(seconds=max(own.seconds, _LEAST_SECONDS))
        )

    def expected(self, most: int | None = None, at_least: int = 0) -> Expected:
        """Its answers, as `survey` finds them."""
        with self._discreet():
            return survey(self._solver, most, at_least)

    def right(self, answers: Iterable[Atoms]) -> set[Atoms]:
        """Those that are legal and, when optimising, optimal."""
        with self._discreet():
            return self._solver.accepted(answers)

    def is_legal(self, answer: Atoms) -> bool:
        """Whether the model has it, at any cost."""
        with self._discreet():
            return bool(self._solver.accepted([answer], any_cost=True))

    @contextmanager
    def _discreet(self) -> Generator[None, None, None]:
        try:
            yield
        except InputError as error:
            raise ModelFault(f"{TEACHERS_FAULT}: {error.cause}") from None
        except Unanswered as stop:
            raise self._fault(stop.run) from None

    def _fault(self, run: Run) -> InputError:
        # clingo quotes the rule on the lines below, and a piece of it after "unexpected".
        cause = re.split(r"\n|, unexpected| in:", run.errors[0])[0].rstrip(":")
        if "Traceback" in cause:
            cause = "its #script raises an exception"
        if run.blame == "suite":
            return InputError(cause)
        name = self._solver.program.name
        fault = ModelFault(f"{TEACHERS_FAULT}: {cause if name in cause else f'{name}: {cause}'}")
        fault.run = Run(None, stop=run.stop, phase=run.phase)
        return fault
