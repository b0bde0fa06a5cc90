"""Writing solution files. The same answer sets always give the same bytes."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from solvers.core.clingo_output import Witness
from solvers.core.errors import Stopped
from solvers.core.worker import Worker
from solvers.harness import running
from solvers.harness.program import Program
from solvers.harness.report import natural
from solvers.harness.settings import Settings


class Recording(NamedTuple):
    """The text of a solution file, or the errors that stand in its way."""

    text: str | None
    answers: int = 0
    errors: tuple[str, ...] = ()
    stopped: bool = False  # by a limit


def solution_text(witnesses: Iterable[Witness]) -> str:
    """Every answer set of an instance in the shape of `clingo --outf=2`, one to a line."""
    found = list(witnesses)
    atoms = sorted({atom for witness in found for atom in witness.atoms}, key=natural)
    rank = {atom: index for index, atom in enumerate(atoms)}
    lines: list[str] = []
    for ranks, costs in sorted((sorted(map(rank.__getitem__, w.atoms)), w.costs) for w in found):
        value = {"Value": [atoms[index] for index in ranks]}
        lines.append("\n    " + json.dumps({**value, "Costs": costs} if costs else value))
    optimal = any(witness.costs for witness in found)
    result = "OPTIMUM FOUND" if optimal else "SATISFIABLE" if found else "UNSATISFIABLE"
    listed = ",".join(lines) + ("\n  " if lines else "")
    return (
        f'{{\n  "Call": [{{"Witnesses": [{listed}]}}],\n'
        f'  "Result": "{result}",\n'
        f'  "Models": {{"Number": {len(found)}, "More": "no"}}\n}}\n'
    )


def record(worker: Worker, encoding: Program, instance: Program, settings: Settings) -> Recording:
    """Every answer set, or when optimising every optimal one. Never a part of them."""
    try:
        return worker.call(_record, encoding, instance, settings, limits=settings.backstop)
    except Stopped as stop:
        return Recording(None, errors=(stop.message,), stopped=True)


def _record(encoding: Program, instance: Program, settings: Settings) -> Recording:
    program = running.assemble(encoding, instance, settings)
    run = running.run(program, 0, settings, optima=settings.optimizing)
    if run.output is None:
        return Recording(None, errors=run.errors, stopped=run.stop is not None)
    witnesses = run.output.witnesses
    if run.output.more or run.output.result == "UNKNOWN":
        return Recording(None, errors=("the search did not finish",), stopped=True)
    if not settings.optimizing and any(witness.costs for witness in witnesses):
        return Recording(None, errors=(f"{encoding.name} optimises: add -opt",))
    return Recording(solution_text(witnesses), len(witnesses))
