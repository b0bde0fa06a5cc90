"""An assignment from a teacher's folder or a puzzle's name. Needs neither clingo nor clorm."""

from dataclasses import replace
from pathlib import Path

from solvers import puzzles
from solvers.base.errors import InputError, Place, did_you_mean
from solvers.base.files import exists
from solvers.base.words import listing
from solvers.engine.program import Program, load, shipped_path
from solvers.harness import suite
from solvers.harness.settings import AnswerMode, Settings
from solvers.review.assignment import Assignment
from solvers.review.manifest import MANIFEST, read_manifest
from solvers.review.parts import FolderView, ModelJudge, PuzzleJudge, PuzzleSamples, PuzzleView
from solvers.review.requirements import requirements_of
from solvers.review.space import Space


def open_assignment(name: str | Path) -> Assignment:
    """What `-a` names. A folder with an `assignment.toml` wins over a puzzle of its name."""
    path = Path(name)
    if path.name == MANIFEST and exists(path):
        path = path.parent
    if exists(path / MANIFEST):
        return _from_folder(path, path)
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
    assignment = _from_folder(shipped_path(f"assignments/{name}"), shipped_path(""))
    assignment = replace(assignment, name=name, folder=None, public=None, noun="board")
    return replace(
        assignment, judge=PuzzleJudge(name), view=PuzzleView(name), samples=PuzzleSamples(name)
    )


def _from_folder(folder: Path, root: Path) -> Assignment:
    keys = read_manifest(folder / MANIFEST)
    model, space, view, template = (
        _program(folder / f"{stem}.lp", root) for stem in ("model", "space", "view", "template")
    )
    sizes = {name: (low, high) for name, (low, high) in keys.get("sizes", {}).items()}
    constants = tuple(keys.get("constants", ()))
    if space and constants and not sizes:
        raise InputError("constants needs a table of [sizes]", Place(str(folder / MANIFEST)))
    for program in (model, space, view):
        if program and program.fault:
            raise InputError(f"{root}/{program.fault}".removeprefix("./"))
    answers: AnswerMode = keys.get("answers", "all")
    defaults = Settings()
    settings = Settings(
        seconds=keys.get("timeout", defaults.seconds),
        megabytes=keys.get("memory", defaults.megabytes),
        correct=answers in ("some", "optimal"),
        optimize=answers in ("optimal", "all-optimal"),
        all_optima=answers == "all-optimal",
        options=keys["clingo"],
        model=model,
    )
    requirements = requirements_of(model) if model else ()
    secret = _suite(keys["file"], folder / "secret")
    return Assignment(
        keys["file"],
        answers,
        settings,
        name=str(folder),
        folder=folder,
        public=_suite(keys["file"], folder),
        secret=secret if secret.instances else None,
        model=model,
        requirements=requirements,
        space=Space(space, sizes, constants) if space else None,
        judge=ModelJudge(model, requirements, settings.options) if model else None,
        view=FolderView(view),
        template=template,
        points=keys.get("points", 100),
        pass_share=keys.get("pass", 1),
        weights=keys.get("weights", {}),
        hints=keys.get("hints", "what"),
        square=keys.get("square", False),
    )


def _program(path: Path, root: Path) -> Program | None:
    """Its includes come from `root` alone, so that nobody's working folder can change it."""
    if not (exists(path) or path.is_symlink()):
        return None
    try:
        program = load(path, within=root)
    except InputError as error:
        if error.place and error.place.name != str(path):
            place = error.place._replace(name=str(root / error.place.name))
            raise InputError(error.cause, place) from None
        raise
    spans = tuple(span._replace(name=str(root / span.name)) for span in program.spans)
    return program._replace(name=str(path), spans=spans)


def _suite(file: str, folder: Path) -> suite.Suite:
    """A new assignment has no tests yet."""
    instances, solutions = folder / "instances", folder / "solutions"
    if any(path.name[0] not in ".~#" for path in instances.glob("*.[lL][pP]")):
        return suite.plan(file, instances, solutions)
    return suite.Suite((), solutions)
