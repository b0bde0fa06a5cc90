"""An encoding against a puzzle's rules, on one board. Call this only within a `Worker`."""

from collections import Counter
from itertools import islice

from solvers.core import engine
from solvers.core.clingo_output import Output, Witness
from solvers.core.puzzle import Board
from solvers.course.analysis.parsed import is_single_shot, quiet_control
from solvers.course.sampling import samples_of
from solvers.harness import running
from solvers.harness.judging import Answer, Reference, Verdict, judge
from solvers.harness.program import Program, from_text
from solvers.harness.settings import Settings

_MOST_SOLUTIONS = 150  # a board with more would take the time of many others
_SPARE = 50  # answer sets to ask for beyond those expected, to see what is missing as well


def compare(
    encoding: Program, board: Board, settings: Settings
) -> tuple[Verdict, list[Answer]] | None:
    """The verdict and the board's solutions, or None if it has too many to compare."""
    solutions = _solutions(board)
    if solutions is None:
        return None
    facts, models = board.puzzle.facts(board), len(solutions) + _SPARE
    output = _quickly(encoding, facts, models) if _is_plain(encoding, settings) else None
    if output is None:
        program = running.assemble(encoding, from_text(facts, "<board>"), settings)
        run = running.run(program, models, settings)
        if run.output is None:
            return Verdict("", "error", errors=run.errors, stop=run.stop, phase=run.phase), []
        output = run.output
    return judge("", output, Reference(Counter(map(frozenset, solutions))), settings), solutions


def _solutions(board: Board) -> list[Answer] | None:
    known = samples_of(board.puzzle).solutions(board)
    if known is not None:
        return [tuple(solution.atoms()) for solution in known]
    found = list(islice(engine.answer_sets(board.puzzle.ground(board)), _MOST_SOLUTIONS + 1))
    return [tuple(map(str, atoms)) for atoms in found] if len(found) <= _MOST_SOLUTIONS else None


def _is_plain(encoding: Program, settings: Settings) -> bool:
    """Whether a `Control` behaves as clingo's command line does, and leaves nothing behind."""
    return is_single_shot(encoding) and not (encoding.scripts or settings.clingo)


def _quickly(encoding: Program, facts: str, models: int) -> Output | None:
    """Several times faster than a process of its own. After an error, that gives the message."""
    control = quiet_control(f"--models={models}")
    try:
        control.add(encoding.text + facts)
        control.ground([("base", [])])
        found = tuple(Witness(tuple(map(str, atoms))) for atoms in engine.answer_sets(control))
    except RuntimeError:
        return None
    return Output(found, "SATISFIABLE" if found else "UNSATISFIABLE", len(found) == models)
