"""How often repair finds the faulty line and mends it, on real students' programs.

DATA has `assignments/labels.jsonl` and the folders that it names, and `projects/` with more.
Without DATA, only the wrong encodings of the tests are tried.
"""

import json
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import clingo
from clingo.ast import ASTType, parse_string

from benchmarks.measure import ROOT, process, table
from solvers.course.builtin import open_assignment
from solvers.engine.budget import Budget
from solvers.engine.program import load
from solvers.engine.workers import Workers
from solvers.review.assignment import Assignment
from solvers.review.repair.passes import PASSES
from solvers.review.repair.repairer import repair
from solvers.review.repair.report import Tally

SECONDS = 10
_DRAWS, _MOST_ANSWERS = 120, 5_000


class Attempt(NamedTuple):
    """What `puzzlingo repair` made of one program."""

    told: dict[str, Any]
    seconds: float
    changed: int  # statements of the program that are gone or edited
    written: int  # statements of the repair that the program does not have
    wrong: bool

    @property
    def repaired(self) -> bool:
        return self.told["result"] == "repaired" and not self.wrong


def attempt(name: str, program: Path) -> Attempt:
    flags = "-a", name, "-e", program, "-t", str(SECONDS), "--json"
    cost = process("-m", "solvers", "repair", *flags)
    told = json.loads(cost.output)
    if told["result"] != "repaired":
        return Attempt(told, cost.seconds, 0, 0, False)
    old, new = _statements(program.read_text()), _statements(told["repaired"])
    wrong = _differs(open_assignment(name), told["repaired"])
    return Attempt(told, cost.seconds, (old - new).total(), (new - old).total(), wrong)


def _statements(text: str) -> Counter[str]:
    found: list[clingo.ast.AST] = []
    try:
        parse_string(text, found.append, logger=lambda *_: None)
    except RuntimeError:
        return Counter()
    return Counter(str(each) for each in found[1:] if each.ast_type != ASTType.Comment)


def _answers(text: str, most: int, *options: str) -> list[frozenset[str]]:
    control = clingo.Control([str(most), "--warn=none", *options])
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return [frozenset(map(str, model.symbols(shown=True))) for model in models]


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
    for instance in _instances(assignment):
        right = _answers(assignment.required_model().text + instance, _MOST_ANSWERS)
        given = _answers(f"{repaired}\n{instance}", _MOST_ANSWERS)
        if len(right) == _MOST_ANSWERS:
            continue
        if assignment.settings.mode.value == "all" and Counter(given) != Counter(right):
            return True
        if not set(given) <= set(right) or bool(given) != bool(right):
            return True
    return False


def names_fault(suspects: list[dict[str, Any]], label: dict[str, Any]) -> bool:
    """An empty list of lines stands for a missing rule."""
    lines = {line for each in label["faulty_lines"] for line in each or [None]}
    return any(suspect["line"] in lines for suspect in suspects)


def within(tried: Attempt, label: dict[str, Any]) -> bool:
    small = tried.changed <= label["most_changed"] and tried.written <= label["most_written"]
    return tried.repaired and small


def _share(flags: list[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.0%})"


def _real(folder: Path) -> Iterator[tuple[str, str]]:
    labels = list(map(json.loads, (folder / "labels.jsonl").read_text().splitlines()))
    tried = [
        (attempt(str(folder / Path(each["file"]).parts[0]), folder / each["file"]), each)
        for each in labels
    ]
    faulty = [(one, label) for one, label in tried if label.get("faulty_lines")]
    first = [names_fault(one.told["suspects"][:1], label) for one, label in faulty]
    yield (
        "The first suspect is a labelled line, or says rightly that a rule is missing",
        _share(first),
    )
    yield (
        "One of three is",
        _share([names_fault(one.told["suspects"], label) for one, label in faulty]),
    )
    yield (
        "Repaired within the size of the published fix",
        _share([within(*pair) for pair in faulty]),
    )
    rest = [one for one, label in tried if not label["right"] and not label.get("faulty_lines")]
    yield (
        "Faulty programs without a label that are repaired",
        _share([one.repaired for one in rest]),
    )
    right = [one.told["result"] == "right" for one, label in tried if label["right"]]
    yield "Right programs that are called right", _share(right)
    yield "Repairs that are wrong", str(sum(one.wrong for one, _ in tried))
    yield "Seconds for a faulty program: median, most", _times([one for one, _ in faulty])


def _light(folder: Path) -> Iterator[tuple[str, str]]:
    tried = [attempt("light", path) for path in sorted(folder.glob("*.lp"))]
    small = [one.repaired and max(one.changed, one.written) <= 2 for one in tried]
    yield "Wrong Light Up encodings that are repaired by at most two rules", _share(small)
    yield "Repairs of those that are wrong", str(sum(one.wrong for one in tried))
    yield "Seconds for one of those: median, most", _times(tried)


def _times(tried: list[Attempt]) -> str:
    seconds = [one.seconds for one in tried]
    return f"{statistics.median(seconds):.1f}, {max(seconds):.1f}"


def _programs(data: Path | None) -> Iterator[tuple[str, Path]]:
    """Each with what `-a` takes for its problem."""
    for kind in ("assignments", "projects") if data else ():
        for path in sorted(data.glob(f"{kind}/*/class/*.lp")):
            yield str(path.parents[1]), path
    for path in sorted((ROOT / "tests" / "encodings").glob("*-wrong/*.lp")):
        yield path.parent.name.removesuffix("-wrong").replace("reachability", "square1"), path


def _tallies(workers: Workers, name: str, path: Path) -> tuple[Tally, ...]:
    """Of the last search. Only a confirmed repair is a win."""
    assignment = open_assignment(name)
    tests = list(assignment.public.tests()) if assignment.public else []
    found = repair(workers, assignment, load(path), tests, Budget.worth(SECONDS))
    if found.result == "repaired":
        return found.passes
    return tuple(tally._replace(won=()) for tally in found.passes)


def _passes(data: Path | None) -> None:
    tried, by_pass, by_kind = Counter[str](), defaultdict(list), defaultdict(list)
    with Workers() as workers:
        for name, path in _programs(data):
            for tally in _tallies(workers, name, path):
                tried[tally.name] += tally.tried
                by_pass[tally.name] += [Path(name).name] if tally.won else []
                for kind in tally.won:
                    by_kind[kind].append(Path(name).name)
    rows = ((name, f"{tried[name]:,}", *_wins(by_pass[name])) for name, _, _ in PASSES)
    table("The passes of repair", ["Pass", "Plans tried", "Repairs", "Of the problems"], rows)
    rows = ((kind, *_wins(problems)) for kind, problems in sorted(by_kind.items()))
    table("The edits in those repairs", ["Kind", "Repairs", "Of the problems"], rows)


def _wins(problems: list[str]) -> tuple[int, str]:
    return len(problems), ", ".join(dict.fromkeys(problems))


def main(data: Path | None) -> None:
    def rows() -> Iterator[tuple[str, str]]:
        if data and (data / "assignments" / "labels.jsonl").exists():
            yield from _real(data / "assignments")
        yield from _light(ROOT / "tests" / "encodings" / "light-wrong")

    table(f"Repair, with {SECONDS} s for each program", ["", "Result"], rows())
    _passes(data)
