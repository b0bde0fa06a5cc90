"""`--picture`: the drawings of one command, gathered on one sheet."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from solvers.base.files import Target
from solvers.base.progress import Progress
from solvers.cli import console
from solvers.core.picture import PICTURE, beside, picture_path
from solvers.play.drawing import Drawing

_MOST = 12


class Sheet:
    """Collects drawings if a picture was asked for."""

    def __init__(self, args: argparse.Namespace, inputs: Iterable[str | Path]) -> None:
        self._path: Path | None = None
        self._drawings: list[Drawing] = []
        self._offered = 0
        self._overwrite: bool = args.overwrite
        if args.picture is not None:
            self._path = Target(picture_path(args.picture), PICTURE, args.overwrite, inputs).path

    def add(self, drawing: Drawing) -> None:
        """Put a drawing on the sheet, if there is room."""
        self._offered += 1
        if self._path and self._offered <= _MOST:
            self._drawings.append(drawing)

    def save(self, progress: Progress) -> None:
        """Write the file, unless there is nothing to draw."""
        if self._path and self._drawings:
            progress(f"drawing {self._path.name}")
            picture = beside([drawing.picture() for drawing in self._drawings])
            picture.save(self._path, overwrite=self._overwrite)
            if self._offered > _MOST:
                console.note(f"{self._path} holds the first {_MOST} of {self._offered:,} drawings")
