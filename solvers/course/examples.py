"""The example assignments in `asp/assignments/`, and starting a teacher's folder from one."""

from pathlib import Path

from solvers.base.errors import InputError, Place, suggestion
from solvers.base.files import write_together
from solvers.engine.program import shipped_path

EXAMPLES = ("colouring", "sudoku", "knapsack")


def start(folder: Path, example: str) -> None:
    """Copy an example into a folder that is new, or holds only hidden files such as `.git`."""
    if example not in EXAMPLES:
        raise InputError(f"there is no example {example}{suggestion(example, EXAMPLES)}")
    if folder.exists() and not (folder.is_dir() and _is_bare(folder)):
        raise InputError("this exists already; name a new or empty folder", Place(str(folder)))
    source = shipped_path(f"assignments/{example}")
    paths = filter(Path.is_file, sorted(source.rglob("*")))
    write_together({folder / path.relative_to(source): path.read_bytes() for path in paths})


def _is_bare(folder: Path) -> bool:
    return all(path.name.startswith(".") for path in folder.iterdir())
