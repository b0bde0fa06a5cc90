"""Which files a student must not get, under whatever name."""

from pathlib import Path

from solvers.base.errors import InputError
from solvers.base.words import listing
from solvers.course.packs.quotation import quoted, rules_in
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


def refuse_copies(assignment: Assignment, public: list[Program]) -> None:
    """An `InputError` if the programs give away the model's rules or the space's.

    Some rules of the model may go out as code, since that is a start given on purpose. In a
    comment, a rule was most likely thought to be gone. Only all of the space says more than a
    description of the input does.
    """
    live = [(program, rules_in(program)) for program in public]
    given = {rule for _, rules in live for rule in rules}
    for secret in _programs(assignment):
        rules = rules_in(secret)
        copies = [quoted(rules - given, program) for program in public]
        whole = rules <= given.union(*copies)
        places = sorted({place for each in copies for found in each.values() for place in found})
        if places and (whole or secret is assignment.model):
            cause = f"rules of {secret.name}, which is secret, stand in comments at "
            cause += f"{listing(map(str, places))}; delete them. Nothing was packed"
            raise InputError(cause, places[0])
        if rules and whole:
            holders = [program.name for program, own in live if own & rules]
            cause = f"all the rules of {secret.name}, which is secret, are in {listing(holders)}; "
            raise InputError(f"{cause}leave some out, or use --with-model. Nothing was packed")


def _programs(assignment: Assignment) -> list[Program]:
    space = assignment.space and assignment.space.program
    return [program for program in (assignment.model, space) if program]
