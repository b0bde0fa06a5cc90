"""The one place where a puzzle becomes an `Assignment`. No other course tool knows any."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers import puzzles
from solvers.base.errors import InputError, Place, did_you_mean
from solvers.base.files import exists
from solvers.base.lazy import lazy_in
from solvers.base.text import read_text
from solvers.base.words import listing
from solvers.course.demands import an_answer, answered
from solvers.diagnosis.illustration import AtomList, Illustration
from solvers.engine import lexer
from solvers.engine.program import Program, shipped, shipped_path
from solvers.harness import suite
from solvers.harness.suite import Suite, Test
from solvers.review.assignment import Assignment, Breach
from solvers.review.folder import from_folder
from solvers.review.manifest import MANIFEST
from solvers.review.space import Instance

if TYPE_CHECKING:
    from solvers.core.puzzle import Board
    from solvers.core.samples import BoardSamples
    from solvers.play import drawing, recognition
else:  # they need clorm, without which an assignment still opens
    drawing, recognition = lazy_in("solvers.play", "drawing", "recognition")

_MOST_CELLS = 10_000
# For each rule of a puzzle's checker, a phrase of the model's requirement that says the same.
_PHRASES: dict[str, dict[str, str]] = {
    "light": {"placement": "may hold", "dark": "lit run", "shine": "two lights", "clue": "clue"},
    "bridges": {
        **dict.fromkeys(("placement", "limit"), "neighbouring"),
        "clue": "clue",
        "crossing": "cross",
        "connected": "network",
        "cycle": "cycles",
    },
    "pipes": {"loop": "loops"},
    "square1": dict.fromkeys(("start", "slice"), "each step"),
}


def open_assignment(name: str | Path, secrets: bool = True) -> Assignment:
    """What `-a` names. A folder with an `assignment.toml` wins over a puzzle of its name."""
    path = Path(name)
    if path.name == MANIFEST and exists(path):
        path = path.parent
    if exists(path / MANIFEST):
        return from_folder(path, secrets=secrets)
    if puzzles.is_name(str(name)):
        return of_puzzle(puzzles.ALIASES.get(str(name).lower(), str(name).lower()))
    if exists(path):
        cause = f"this folder has no {MANIFEST}" if path.is_dir() else "expected a folder"
        raise InputError(cause, Place(str(name)))
    names = listing(puzzles.NAMES, "or")
    hint = did_you_mean(str(name), puzzles.NAMES) or f"; expected an assignment's folder, {names}"
    raise InputError(f"no such folder or puzzle{hint}", Place(str(name)))


def of_puzzle(name: str) -> Assignment:
    """Its tests are wherever the flags say, and its own checker and pictures stand in."""
    assignment = from_folder(shipped_path(f"assignments/{name}"), shipped_path(""))
    assignment = replace(assignment, name=name, folder=None, public=None, noun="board")
    judge = _Judge(name, tuple(each.words for each in assignment.requirements))
    return replace(assignment, judge=judge, view=_View(name), samples=_Samples(name), builtin=True)


def examples() -> dict[str, tuple[str, str]]:
    """The text of each puzzle's encoding and of an instance, by the puzzle's title."""
    return {
        puzzle.title: (
            read_text(shipped_path(f"{puzzle.stem}.lp")),
            read_text(shipped_path(f"assignments/{puzzle.name}/example.lp")),
        )
        for puzzle in map(puzzles.get, puzzles.NAMES)
    }


def any_puzzle(
    instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
) -> Illustration | None:
    """A view that has the pictures of whichever puzzle these facts and atoms are of."""
    board = next(recognition.readings(instance.text, answer or ()), None)
    return board and _View(board.puzzle.name)(instance, answer, faults)


def with_tests_at_hand(assignment: Assignment) -> Assignment:
    """A puzzle has no folder, so take those of the working folder's instances that are its own."""

    def is_board(path: Path) -> bool:
        test = at_hand.test(path)
        found = [*recognition.readings(test.instance.text)]
        if not found and (answer := an_answer(test)):  # a bare grid is known only by its answer
            return _solved_puzzle(test, answer) == assignment.name
        return any(board.puzzle.name == assignment.name for board in found)

    with suppress(InputError):
        instances, solutions = map(suite.default_folder, ("instances", "solutions"))
        at_hand = suite.find(assignment.file, instances, solutions)
        own = tuple(filter(is_board, at_hand.instances))
        return replace(assignment, public=at_hand._replace(instances=own))
    return assignment


def recognised(assignment: Assignment, test: Test | None = None) -> Assignment:
    """Flags alone name no puzzle, but a test, or else the suite, may be that of one.

    This is for feedback, which then has the puzzle's pictures, rules and model.
    """
    if assignment.view:
        return assignment
    name = None
    with suppress(ImportError):
        if test:
            board = recognition.recognise(test.instance.text, _listed(an_answer(test)))
            name = board and board.puzzle.name
        elif assignment.public:
            name = puzzle_of(assignment.public)
    if name is None:
        return assignment
    puzzle = of_puzzle(name)
    settings = assignment.settings._replace(model=puzzle.model)
    return replace(puzzle, settings=settings)


def puzzle_of(tests: Suite) -> str | None:
    """The puzzle whose rules the stored answers obey.

    Instances alone prove nothing: `#const n=4.` reads as a Bridges board without islands.
    """
    names = {_solved_puzzle(test, answer) for test, answer in answered(tests)}
    return names.pop() if len(names) == 1 else None


def _listed(answer: frozenset[str] | None) -> list[str] | None:
    return None if answer is None else sorted(answer)


def _solved_puzzle(test: Test, answer: frozenset[str]) -> str | None:
    board = recognition.recognise(test.instance.text, sorted(answer))
    if board is None:
        return None
    shown = lexer.shown_names(shipped(board.puzzle.stem).text)
    return board.puzzle.name if all(atom.partition("(")[0] in shown for atom in answer) else None


class _Judge(NamedTuple):
    """A puzzle's rules in plain Python, if these are its facts and atoms."""

    puzzle: str
    requirements: tuple[str, ...]

    def __call__(self, instance: Program, answer: Sequence[str]) -> Iterator[Breach]:
        board = recognition.board_of(self.puzzle, instance.text)
        if board and (solution := recognition.decoded(board, answer)):
            for each in board.puzzle.violations(solution):
                kind = "costly" if each.rule == "shortest" else each.kind
                yield Breach(each.message, kind, each.atoms, each.cells, self._words(each.rule))

    def _words(self, rule: str) -> str:
        phrase = _PHRASES.get(self.puzzle, {}).get(rule)
        return next((words for words in self.requirements if phrase and phrase in words), "")


class _View(NamedTuple):
    """A puzzle's own pictures, if these are its facts and atoms and the board can be taken in."""

    puzzle: str

    def __call__(
        self, instance: Program, answer: Sequence[str] | None, faults: Sequence[Breach]
    ) -> Illustration | None:
        board = recognition.board_of(self.puzzle, instance.text)
        if board is None or board.puzzle.view.extent(board) > _MOST_CELLS:
            return None
        solution = None if answer is None else recognition.decoded(board, answer)
        if answer is not None and solution is None:
            return None
        cells = tuple((at[0], at[1]) for fault in faults for at in fault.places)
        drawn = drawing.Drawing(board, solution, cells)
        made = Illustration.of(drawn.text, drawn.picture().svg(), board.puzzle.view.describe(board))
        atoms = () if cells else tuple(atom for fault in faults for atom in fault.atoms)
        return made._replace(lists=(AtomList("at fault", atoms, atoms),)) if atoms else made


class _Samples(NamedTuple):
    """A puzzle's own samples and cuts, if it has any."""

    puzzle: str

    def draw(self, random: Random) -> Instance | None:
        samples = puzzles.get(self.puzzle).samples
        return _instance(samples, samples.draw(random)) if samples else None

    def simpler(self, instance: Instance) -> Iterable[Instance]:
        samples, facts = puzzles.get(self.puzzle).samples, "".join(f"{a}." for a in instance.atoms)
        if samples and (board := recognition.board_of(self.puzzle, facts)):
            yield from (_instance(samples, cut) for cut in samples.simpler(board))


def _instance(samples: "BoardSamples[Any]", board: "Board") -> Instance:
    facts = lexer.statements(board.puzzle.schema.facts(board))
    return Instance(samples.size(board), tuple(fact[0].strip()[:-1] for fact in facts))
