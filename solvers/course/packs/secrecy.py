"""Which files a student must not get, under whatever name."""

from pathlib import Path

from solvers.engine.program import Program
from solvers.review.assignment import Assignment


def secret_files(assignment: Assignment, with_model: bool = False) -> list[Path]:
    """All in `secret/`, and unless they are handed out, the model, the space and their includes."""
    files = [] if with_model else [Path(f) for each in _programs(assignment) for f in each.files]
    if assignment.folder:
        files += (assignment.folder / "secret").rglob("*")
    if suite := assignment.secret:  # its folders may be links, which rglob does not enter
        files += [*suite.instances, *map(suite.solution, suite.instances)]
    return [path for path in files if path.is_file()]


def secret_twin(path: Path, secrets: list[Path]) -> Path | None:
    """The secret file that this one is, by its name or through any link."""
    return next(filter(path.samefile, secrets), None) if path.is_file() else None


def quoted_program(assignment: Assignment, text: str) -> Program | None:
    """The model or the space, if the text holds a copy of it, in a comment or not."""
    squeezed = "".join(text.replace("%", "").split())
    for program in _programs(assignment):
        lines = ["".join(line.split()) for line in program.text.split("\n")]
        rules = [line for line in lines if line and not line.startswith("#")]
        if rules and all(rule in squeezed for rule in rules):
            return program
    return None


def _programs(assignment: Assignment) -> list[Program]:
    space = assignment.space and assignment.space.program
    return [program for program in (assignment.model, space) if program]
