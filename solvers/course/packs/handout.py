"""The students' zip. It is built up from what they may have, never by taking secrets out."""

from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import read_bytes
from solvers.course.grades.marks import EVERY_INSTANCE, unused_weights
from solvers.course.packs.bundle import ASSETS, Bundle, as_toml
from solvers.course.packs.secrecy import refuse_copies, secret_files, secret_twin
from solvers.course.suites.checkup import misfit_template
from solvers.course.suites.stored import fit_to_pack, stored_tests
from solvers.engine import lexer
from solvers.engine.program import EMPTY
from solvers.engine.workers import Workers
from solvers.harness.suite import Test
from solvers.review.assignment import Assignment
from solvers.review.judge_and_view import view_of
from solvers.review.manifest import MANIFEST, read_manifest

_DEMANDS = {
    "all": "every solution, each exactly once",
    "some": "only solutions, and at least one if there is any",
    "optimal": "only best solutions as its optimal answer sets, and at least one if there is any",
    "all-optimal": "every best solution as an optimal answer set, each exactly once",
}
_WITH_SPACE = """\
| Look for an instance on which it is wrong | `puzzlingo refute -a .` |
| Prove it right on all small instances | `puzzlingo prove -a .` |
"""
_WITH_SERVER = """\
| Get a hint | `puzzlingo repair -a .` |
| Do all this in a browser | Open <{}> |
"""
_NAMES_HEADER = "% Please insert the names of the group members:\n%\n%\n\n"


def handout(workers: Workers, assignment: Assignment, folder: Path, with_model: bool) -> Bundle:
    """Its solutions are written afresh and whole, so that they list any right answer."""
    bundle = Bundle(folder)
    _add_template(assignment, bundle)
    _add_view(assignment, bundle)
    bundle.add_programs(["model.lp", "space.lp"] * with_model)
    tests = _add_tests(workers, assignment, bundle, with_model)
    _guard(assignment, bundle, with_model)
    bundle.add(MANIFEST, _manifest(assignment, folder, tests))
    bundle.add("test.py", read_bytes(ASSETS / "test.py.txt"))
    bundle.add("README.md", _readme(assignment, tests[0], with_model))
    return bundle


def starting_files(assignment: Assignment) -> dict[str, str]:
    """The template, and what it includes. As for a hand-out, no public file may hold a secret."""
    if assignment.folder is None:
        return {assignment.file: _blank_template(assignment)}
    bundle = Bundle(assignment.folder)
    _add_template(assignment, bundle)
    files = {name: bundle.text(name) for name in bundle.files}
    for path in assignment.public.instances if assignment.public else ():
        bundle.add_program(path)
    _guard(assignment, bundle, with_model=False)
    return files


def _add_template(assignment: Assignment, bundle: Bundle) -> None:
    folder = bundle.folder
    if assignment.file.lower() in ("model.lp", "space.lp", "view.lp"):
        cause = f"in a hand-out, {assignment.file} would be taken for the teacher's; change file"
        raise InputError(cause, Place(str(folder / MANIFEST)))
    if assignment.template:
        bundle.add_program(folder / "template.lp", assignment.file)
        if concern := assignment.model and next(misfit_template(assignment), None):
            remedy = "make the #show lines agree. Nothing was packed"
            raise InputError(f"{concern.message}; {remedy}", concern.place)
    else:
        bundle.add(assignment.file, _blank_template(assignment))


def _add_view(assignment: Assignment, bundle: Bundle) -> None:
    if view := view_of(assignment):
        bundle.add_program(bundle.folder / Path(view.program.name).name)
        for image in view.images:
            bundle.add(image.name, image.data)
            bundle.sources[image.name] = bundle.folder / image.name


def _blank_template(assignment: Assignment) -> str:
    """A `#show` with a body is a rule of the model, and stays with it."""
    shows = [show[0] for show in lexer.shows((assignment.model or EMPTY).text) if show["name"]]
    return "\n".join([f"{_NAMES_HEADER}% Your rules go here.\n", *shows, ""])


def _add_tests(
    workers: Workers, assignment: Assignment, bundle: Bundle, with_model: bool
) -> list[Test]:
    public = [test for test in stored_tests(assignment) if not test.secret]
    if not public:
        cause = "there is no public test to hand out; puzzlingo assignment suite writes some"
        raise InputError(cause, Place(str(bundle.folder)))
    for result in fit_to_pack(workers, assignment, public):
        bundle.add_test(result)
        if result.state == "heavy" or (result.state == "sample" and not with_model):
            said = result.complaint(assignment.settings)
            bundle.notes.append(f"{result.test.solution_name}: {said}")
    return public


def _guard(assignment: Assignment, bundle: Bundle, with_model: bool) -> None:
    secrets = secret_files(assignment, with_model)
    for path in bundle.sources.values():
        if twin := secret_twin(path, secrets):
            cause = f"a public file includes or links to {twin}, which is secret"
        elif not path.resolve().is_relative_to(bundle.folder.resolve()):
            cause = "this link leads out of the folder; put a copy of the file in its place"
        else:
            continue
        raise InputError(f"{cause}; nothing was packed", Place(str(path)))
    if not with_model:
        refuse_copies(assignment, bundle.programs)


def _manifest(assignment: Assignment, folder: Path, tests: list[Test]) -> str:
    """Without the teacher's comments, and without the weights that name only secret tests."""
    hidden = unused_weights(assignment, [*(test.name for test in tests), EVERY_INSTANCE])
    weights = {key: value for key, value in assignment.weights.items() if key not in hidden}
    keys = {**read_manifest(folder / MANIFEST), "weights": weights}
    keys |= {"server": assignment.server} if assignment.server else {}
    return as_toml({key: value for key, value in keys.items() if key != "clingo" or value})


def _readme(assignment: Assignment, test: Test, with_model: bool) -> str:
    settings = assignment.settings
    words = [assignment.file, f"instances/{test.path.name}", *settings.options]
    words += ["--opt-mode=optN"] * settings.optimizing
    return (
        (ASSETS / "README.md.txt")
        .read_text(encoding="utf-8")
        .format(
            file=assignment.file,
            demand=_DEMANDS[settings.mode.value],
            seconds=settings.seconds,
            example=" ".join(f'"{word}"' if " " in word else word for word in words),
            more=_further_commands(assignment, with_model),
        )
    )


def _further_commands(assignment: Assignment, with_model: bool) -> str:
    searches = _WITH_SPACE * bool(assignment.space and (with_model or assignment.server))
    return searches + (_WITH_SERVER.format(assignment.server) if assignment.server else "")
