"""A wheel of the running package. An installed one has no build files, so it is zipped by hand."""

import sys
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from pathlib import Path

import solvers
from solvers.course.zips import zipped
from solvers.engine.program import shipped_path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

WHEEL_NAME = f"puzzlingo-{solvers.__version__}-py3-none-any.whl"

_INFO = f"puzzlingo-{solvers.__version__}.dist-info"
_PACKAGE = Path(solvers.__file__).parent
_FORMAT = "Wheel-Version: 1.0\nGenerator: puzzlingo\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_SCRIPTS = """[console_scripts]
puzzlingo = solvers.cli.main:run
puzzlingo-clingo = solvers.cli.clingo:run
"""


def wheel() -> bytes:
    """The very code that the teacher tried, so that both give the same marks."""
    files = _tree(_PACKAGE, "solvers") | _tree(shipped_path(""), "solvers/asp")
    texts = {"METADATA": _metadata(), "WHEEL": _FORMAT, "entry_points.txt": _SCRIPTS}
    files |= {f"{_INFO}/{name}": text.encode() for name, text in texts.items()}
    lines = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in sorted(files.items())]
    files[f"{_INFO}/RECORD"] = "".join([*lines, f"{_INFO}/RECORD,,\n"]).encode()
    return zipped(files)


def _tree(folder: Path, prefix: str) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        f"{prefix}/{name.as_posix()}": (folder / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def _metadata() -> str:
    lines = ["Metadata-Version: 2.1", "Name: puzzlingo", f"Version: {solvers.__version__}"]
    lines += ["License: MIT", "Requires-Python: >=3.10"]
    lines += [f"Requires-Dist: {each}" for each in _dependencies()]
    return "\n".join([*lines, ""])


def _dependencies() -> list[str]:
    """A checkout may be newer than what pip knows of it, or unknown to pip."""
    if (_PACKAGE / "asp").is_dir():
        return [each for each in metadata.requires("puzzlingo") or () if "extra ==" not in each]
    project = (_PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8")
    return tomllib.loads(project)["project"]["dependencies"]


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
