"""The verdicts that release 1 saved. Those that could have been wrong are left behind.

It keyed a verdict by the `repr` of the encoding, the case and the settings, as spelt out here.
"""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from solvers.course.grades.store import Store, verdict_from
from solvers.course.grades.tasks import Task
from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.harness.verdict import Verdict


class FirstStore:
    """Finds the verdicts on some tasks."""

    def __init__(self, store: Store, tasks: Iterable[Task]) -> None:
        self._store = store
        self._keys = [(task, _task_key(task)) for task in tasks if _is_plain(task)]

    def verdicts(self, encoding: Program) -> Iterator[tuple[Task, Verdict]]:
        """Those that a new run would give again."""
        code = _key(_program(encoding))
        for task, key in self._keys:
            if fields := self._store.get(code + key):
                verdict = verdict_from(fields)
                if _holds(verdict, task, encoding):
                    # clingo's notes on variables of its own making are no longer shown.
                    said = (each for each in verdict.warnings if not re.search("#[A-Z]", each))
                    yield task, verdict._replace(name=task.case.name, warnings=tuple(said))


def _is_plain(task: Task) -> bool:
    """Under -opt, -cor and -m, it passed wrong encodings and failed right ones."""
    settings = task.settings
    return not (settings.optimizing or settings.correct or settings.models or settings.options)


def _holds(verdict: Verdict, task: Task, encoding: Program) -> bool:
    """An error or a timeout may have been the machine's, and a note tells of a partial check."""
    if verdict.notes or verdict.status not in ("success", "failure"):
        return False
    # It could not tell a wrong #show from wrong answers.
    names = {atom.partition("(")[0] for answer in verdict.extra.examples for atom in answer}
    shown = lexer.shown_names(encoding.text)
    stored = all(f'"{name}'.encode() in (task.case.solution or b"") for name in names | shown)
    return verdict.passed or (bool(shown) and stored)


def _task_key(task: Task) -> str:
    case, settings = task.case, task.settings
    return _key(
        f"Case(name={case.instance.name!a}, instance={_program(case.instance)}, "
        f"solution={task.stored!a}, solution_name={case.solution_name!a}), "
        f"Settings(seconds={float(settings.seconds)}, megabytes={settings.megabytes}, "
        f"output_megabytes={settings.output_megabytes}, scripts={settings.scripts}, "
        f"clingo={settings.clingo!a}, optimize=False, all_optima=False, correct=False, "
        "models=None, dummy=None, warm=False)"
    )


def _program(program: Program) -> str:
    spans = [f"Span(start={at.start}, name={at.name!a}, line={at.line})" for at in program.spans]
    return (
        f"Program(name={program.name!a}, text={program.text!a}, "
        f"spans=({', '.join(spans)}{',' * (len(spans) == 1)}), fault={program.fault!a})"
    )


def _key(parts: str) -> str:
    return sha256(f"('1.0.0', {parts})".encode()).hexdigest()[:32]
