"""How often repair names the faulty line and mends it, by problem.

DATA has `assignments/` and `projects/`, each with a `labels.jsonl`. Without DATA, only the problems
in `problems/` and the wrong encodings of the tests are tried.
"""

import json
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import clingo
from clingo.ast import ASTType, parse_string

from benchmarks.measure import ROOT, table, timed
from solvers.course.builtin import open_assignment
from solvers.engine.budget import Budget
from solvers.engine.program import load
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.repair.passes import PASSES
from solvers.review.repair.repairer import repair
from solvers.review.repair.report import Repair

SECONDS = 15
_DRAWS, _MOST_ANSWERS = 120, 5_000


class Case(NamedTuple):
    """A wrong program. Among its faulty lines, None stands for a missing rule."""

    assignment: str
    program: Path
    lines: frozenset[int | None] = frozenset()  # none if it has no label
    most: tuple[int, int] | None = None  # statements that the published fix changes, and writes


class Attempt(NamedTuple):
    """What repair made of it."""

    case: Case
    found: Repair
    seconds: float
    size: tuple[int, int]
    false: bool

    def names_fault(self, among: int) -> bool:
        return any(each.span.line in self.case.lines for each in self.found.suspects[:among])

    @property
    def repaired(self) -> bool:
        small = all(
            own <= most for own, most in zip(self.size, self.case.most or self.size, strict=True)
        )
        return self.found.result == "repaired" and small and not self.false


def attempt(case: Case) -> Attempt:
    """With the stored tests of a teacher's folder, and in processes of its own."""
    assignment, text = open_assignment(case.assignment), case.program.read_text()
    encoding, tests = load(case.program), assignment.tests() if assignment.folder else []
    with Workers(1) as workers:
        job = workers, assignment, encoding, tests, Budget.awaited(SECONDS), {encoding.name: text}
        seconds, found = timed(lambda: repair(*job))
    if found.repaired is None:
        return Attempt(case, found, seconds, (0, 0), False)
    old, new = _statements(text), _statements(found.repaired)
    size = (old - new).total(), (new - old).total()
    return Attempt(case, found, seconds, size, _differs(assignment, found.repaired))


def _statements(text: str) -> Counter[str]:
    found: list[clingo.ast.AST] = []
    try:
        parse_string(text, found.append, logger=lambda *_: None)
    except RuntimeError:
        return Counter()
    return Counter(str(each) for each in found[1:] if each.ast_type != ASTType.Comment)


def _answers(text: str, most: int, *options: str) -> list[frozenset[str]]:
    """Of an optimisation, the optimal ones."""
    control = clingo.Control([str(most), "--warn=none", "--opt-mode=optN", *options])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        final = (model for model in models if model.optimality_proven or not model.cost)
        return [frozenset(map(str, model.symbols(shown=True))) for model in final]


def _instances(assignment: Assignment) -> Iterator[str]:
    """Drawn by clingo alone, from sizes up to one more than those that repair proves."""
    space, draw = assignment.required_space(), random.Random(1)
    for seed in range(_DRAWS):
        size = {name: draw.randint(low, high + 1) for name, (low, high) in space.ranges.items()}
        options = [f"-c{name}={value}" for name, value in size.items()]
        options += [f"--seed={seed}", "--sign-def=rnd", "--rand-freq=1"]
        for facts in _answers(space.program.text, 1, *options):
            kept = sorted(facts)
            # A board that is mostly walls has no solution. All its facts but the size may go.
            if assignment.name == "light":
                kept = [f for f in kept if f[:4] in ("rows", "cols") or draw.random() < 0.2]
            yield space.instance(size, kept)


def _differs(assignment: Assignment, repaired: str) -> bool:
    """A check that shares no code with the search or the prover."""
    for instance in dict.fromkeys(_instances(assignment)):
        right = _answers(assignment.required_model().text + instance, _MOST_ANSWERS)
        if len(right) == _MOST_ANSWERS:
            continue
        given = _answers(f"{repaired}\n{instance}", _MOST_ANSWERS)
        if assignment.settings.mode.wants_all and Counter(given) != Counter(right):
            return True
        if not set(given) <= set(right) or bool(given) != bool(right):
            return True
    return False


def _labels(folder: Path) -> list[dict[str, Any]]:
    file = folder / "labels.jsonl"
    return list(map(json.loads, file.read_text().splitlines())) if file.exists() else []


def _projects(folder: Path) -> Iterator[Case]:
    for label in _labels(folder):
        task = folder / label["assignment"]
        yield Case(str(task), task / "class" / label["file"], frozenset(label["lines"] or [None]))


def _students(folder: Path, labelled: bool) -> Iterator[Case]:
    """Those of FormHe that are wrong. Any one list of lines will do."""
    for label in _labels(folder):
        program, lists = folder / label["file"], label.get("faulty_lines") or []
        if not label["right"] and bool(lists) == labelled:
            lines = frozenset(line for each in lists for line in each or [None])
            most = (label["most_changed"], label["most_written"]) if lists else None
            yield Case(str(program.parents[1]), program, lines, most)


def _right(folder: Path) -> Iterator[Case]:
    programs = (folder / label["file"] for label in _labels(folder) if label["right"])
    return (Case(str(program.parents[1]), program) for program in programs)


def _row(name: str, tried: Sequence[Attempt]) -> tuple[object, ...]:
    labelled, seconds = all(one.case.lines for one in tried), [one.seconds for one in tried]
    named = (sum(one.names_fault(n) for one in tried) if labelled else "" for n in (1, 3))
    repaired, false = sum(one.repaired for one in tried), sum(one.false for one in tried)
    times = f"{statistics.median(seconds):.1f}, {max(seconds):.1f}"
    return name, len(tried), *named, repaired, false, times


def _by_problem(title: str, cases: Sequence[Case], tried: list[Attempt]) -> None:
    def rows() -> Iterator[tuple[object, ...]]:
        for name in dict.fromkeys(case.assignment for case in cases):
            tried.extend(own := [attempt(case) for case in cases if case.assignment == name])
            yield _row(Path(name).name, own)
        yield _row("All", tried[-len(cases) :])

    header = "Problem", "Programs", "Line first", "In three", "Repaired", "False", "Seconds"
    table(f"Repair of {title}, with {SECONDS} s for each", header, rows())


def _passes(attempts: Sequence[Attempt]) -> None:
    """Of the last search. Only a confirmed repair is a win."""
    tried, won = Counter[str](), defaultdict[str, list[str]](list)
    for one in attempts:
        for tally in one.found.passes:
            tried[tally.name] += tally.tried
            won[tally.name] += [one.case.assignment] * bool(tally.won and one.found.repaired)
    rows = ((name, f"{tried[name]:,}", len(won[name]), len({*won[name]})) for name, *_ in PASSES)
    table("The passes of repair", ["Pass", "Plans tried", "Repairs", "On problems"], rows)


def main(data: Path | None) -> None:
    puzzles = [
        Case(path.parent.name.removesuffix("-wrong").replace("reachability", "square1"), path)
        for path in sorted((ROOT / "tests" / "encodings").glob("*-wrong/*.lp"))
    ]
    sets = {"our own problems": [*_projects(ROOT / "benchmarks" / "problems")], "puzzles": puzzles}
    if data:
        sets["projects"] = [*_projects(data / "projects")]
        sets["students' programs"] = [*_students(data / "assignments", labelled=True)]
        sets["students' programs without labels"] = [*_students(data / "assignments", False)]
    tried: list[Attempt] = []
    for title, cases in sets.items():
        if cases:
            _by_problem(title, cases, tried)
    _passes(tried)
    if data and (right := [*_right(data / "assignments")]):
        called = sum(attempt(case).found.result == "right" for case in right)
        table("Right programs of students", ["Programs", "Called right"], [(len(right), called)])
