"""Gradescope's zip: two scripts, our wheel, and the whole assignment."""

from collections.abc import Iterator
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.text import read_bytes
from solvers.course.packs.bundle import ASSETS, Bundle, as_toml
from solvers.course.packs.wheel import WHEEL_NAME, wheel
from solvers.course.suites.stored import fit_to_pack, stored_tests
from solvers.course.suites.workshop import Workshop
from solvers.harness.settings import Settings
from solvers.review.manifest import MANIFEST, read_manifest

# What Gradescope gives an autograder, unless its settings say otherwise.
_SECONDS, _MEGABYTES = 600, 768


def autograder(workshop: Workshop, folder: Path) -> Bundle:
    """Nothing else of the folder goes in, such as last year's submissions."""
    bundle, tests = Bundle(folder), stored_tests(workshop.assignment)
    if not tests:
        cause = "there is no test to grade on; puzzlingo assignment suite writes some"
        raise InputError(cause, Place(str(folder)))
    bundle.add(MANIFEST, as_toml(read_manifest(folder / MANIFEST)))
    bundle.add_programs(["model.lp", "space.lp"])
    for result in fit_to_pack(workshop, tests):
        bundle.add_test(result)
    bundle.files = {f"assignment/{name}": data for name, data in bundle.files.items()}
    for script in ("setup.sh", "run_autograder"):
        bundle.add(script, read_bytes(ASSETS / script).replace(b"\r\n", b"\n"))
    bundle.add(WHEEL_NAME, wheel())
    bundle.notes += _limits(workshop.assignment.settings, len(tests))
    return bundle


def _limits(settings: Settings, tests: int) -> Iterator[str]:
    if (worst := tests * settings.seconds) > _SECONDS / 2:  # on half a core
        yield (
            f"an endless encoding takes {worst / 60:.0f} minutes of a core, and by default "
            f"Gradescope gives {_SECONDS // 60} minutes of half a core: raise that, "
            "or lower timeout"
        )
    if settings.megabytes >= _MEGABYTES:
        yield (
            f"memory is {settings.megabytes} MB, and by default Gradescope kills an autograder at "
            f"{_MEGABYTES} MB: raise that, or set memory = 512"
        )
