"""An assignment from a teacher's folder. Needs no clingo."""

from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.files import exists
from solvers.engine.program import Program, from_text, load
from solvers.harness import suite
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.settings import Settings
from solvers.review.assignment import Assignment
from solvers.review.judge_and_view import FolderView, ModelJudge
from solvers.review.manifest import MANIFEST, read_manifest, sizes_of
from solvers.review.requirements import readings_of, requirements_of
from solvers.review.space import Space
from solvers.review.view_file import ViewFile, view_file, view_paths


def from_folder(folder: Path, root: Path | None = None, secrets: bool = True) -> Assignment:
    """Its programs may include files from `root`, by default from the folder itself.

    Without `secrets`, `secret/` is not looked at.
    """
    root = root or folder
    keys = read_manifest(folder / MANIFEST)
    model, space, template = (
        _program(folder / f"{stem}.lp", root) for stem in ("model", "space", "template")
    )
    sizes, words = sizes_of(keys)
    constants = tuple(keys.get("constants", ()))
    if space and constants and not sizes:
        raise InputError("constants needs a table of [sizes]", Place(str(folder / MANIFEST)))
    for program in (model, space):
        if program and program.fault:
            raise InputError(f"{root}/{program.fault}".removeprefix("./"))
    defaults, mode = Settings(), AnswerMode(keys.get("answers", "all"))
    promise = keys.get("promise")
    readings = readings_of(model, mode) if model else ()
    settings = Settings(
        seconds=keys.get("timeout", defaults.seconds),
        megabytes=keys.get("memory", defaults.megabytes),
        mode=mode,
        options=keys["clingo"],
        model=model,
        readings=readings,
    )
    requirements = requirements_of(model) if model else ()
    secret = _suite(keys["file"], folder / "secret") if secrets else None
    return Assignment(
        keys["file"],
        settings,
        name=str(folder),
        folder=folder,
        public=_suite(keys["file"], folder),
        secret=secret if secret and secret.instances else None,
        model=model,
        requirements=requirements,
        space=Space(space, sizes, constants, words, promise=promise) if space else None,
        judge=ModelJudge([model, *readings][-1], requirements, settings.options) if model else None,
        view=FolderView(_view(folder, root, keys["file"]), tuple(filter(None, (model, space)))),
        template=template,
        points=keys.get("points", 100),
        pass_share=keys.get("pass", 1),
        weights=keys.get("weights", {}),
        hints=keys.get("hints", "what"),
        equal_sizes=keys.get("square", False),
        promise=promise,
        server=keys.get("server"),
    )


def _view(folder: Path, root: Path, handed_in: str) -> ViewFile | None:
    """One that cannot be read says so when it is to draw, and holds up no verdict."""
    for path in view_paths(folder, handed_in):
        try:
            program = _program(path, root)
        except InputError as error:
            return ViewFile(from_text("", str(path))._replace(fault=str(error)))
        return program and view_file(program, folder)
    return None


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
    origins = tuple(origin._replace(name=str(root / origin.name)) for origin in program.origins)
    return program._replace(name=str(path), origins=origins)


def _suite(file: str, folder: Path) -> suite.Suite:
    """A new assignment has no tests yet."""
    instances, solutions = folder / "instances", folder / "solutions"
    if any(path.name[0] not in ".~#" for path in instances.glob("*.[lL][pP]")):
        return suite.plan(file, instances, solutions)
    return suite.Suite((), solutions)
