"""The rules of Light Up in plain Python: follow each light's rays, as a player would."""

from collections.abc import Iterator

from solvers.base.words import plural
from solvers.core.cells import STEPS, Cell, adjacent, all_cells, name, names
from solvers.core.puzzle import Violation
from solvers.puzzles.light.board import FREE, LightSolution
from solvers.puzzles.light.predicates import Digit, Light


def lit_cells(solution: LightSolution) -> set[Cell]:
    """The free cells that hold a light or see one."""
    board = solution.board
    lit = {light for light in solution.lights if board.at(light) == FREE}
    for light in list(lit):
        for step in STEPS:
            for cell in board.ray(light, step):
                if cell in solution.lights:  # that light carries the ray on
                    break
                lit.add(cell)
    return lit


def violations(solution: LightSolution) -> Iterator[Violation]:
    """Every broken rule."""
    board, lights = solution.board, solution.lights
    for light in sorted(lights):
        if board.at(light) != FREE:
            where = "on a wall" if board.at(light) else "off the board"
            message = f"the light at {name(light)} is {where}"
            yield Violation("placement", message, (light,), "misplaced", [Light(*light)])
            continue
        for step in ((0, 1), (1, 0)):
            if other := next((cell for cell in board.ray(light, step) if cell in lights), None):
                message = f"the lights at {name(light)} and {name(other)} shine on each other"
                both = Light(*light), Light(*other)
                yield Violation("shine", message, (light, other), "unchecked", both)
    for wall, clue in board.clues().items():
        beside = [cell for cell in adjacent(wall) if cell in lights]
        if len(beside) != clue:
            message = f"the {clue} at {name(wall)} has {plural(len(beside), 'light')} beside it"
            yield Violation("clue", message, (wall, *beside), "unchecked", [Digit(*wall, clue)])
    lit = lit_cells(solution)
    cells = all_cells(board.rows, board.cols)
    if dark := tuple(cell for cell in cells if board.at(cell) == FREE and cell not in lit):
        yield Violation("dark", f"no light reaches {names(dark)}", dark, "lacking")
