"""Films as the JSON that the page's script reads. Whatever repeats is stored once."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from solvers.base.progress import Progress
from solvers.core.picture import MARGIN, Picture, Shape, edge_number
from solvers.core.scene import Film, Frame, Overlay

_NOTHING = -1

T = TypeVar("T", bound=Hashable)


class _Table(dict[T, int]):
    """Numbers its items in the order in which they are first looked up."""

    def __missing__(self, item: T) -> int:
        self[item] = len(self)
        return self[item]


class _Packer:
    def __init__(self) -> None:
        self.shapes = _Table[Shape]()
        self.drawings = _Table[tuple[int, ...]]()
        self.texts = _Table[str]()
        self.labels = _Table[tuple[str, str, str, bool]]()

    def drawing(self, drawing: Overlay | None) -> int:
        if drawing is None:
            return _NOTHING
        return self.drawings[(drawing.layer, *(self.shapes[shape] for shape in drawing.shapes))]

    def frame(self, frame: Frame, names: _Table[Hashable]) -> list[object]:
        return [
            self.texts[frame.text],
            self.labels[frame.kind, frame.tone, frame.phase, frame.aside],
            [(names[name], self.drawing(drawing)) for name, drawing in frame.keep.items()],
            [self.drawing(drawing) for drawing in frame.flash],
        ]

    def film(self, film: Film, progress: Progress) -> dict[str, object]:
        names = _Table[Hashable]()
        frames = [self.frame(film.opening, names)]
        continued: list[int] = []
        for frame in film.frames:
            progress(f"drawing the page of {film.name}; steps", len(frames))
            if frame.continues:
                continued.append(len(frames))
            frames.append(self.frame(frame, names))
        legend = [(key.text, self.drawing(Overlay(key.shapes))) for key in film.legend]
        words = {"name": film.name, "summary": film.summary, "about": film.about}
        return {**words, "legend": legend, "frames": frames, "continued": continued}


def pack(picture: Picture, films: Sequence[Film], progress: Progress) -> dict[str, object]:
    """The picture and its films. Frames hold indexes into the tables beside them."""
    packer = _Packer()
    # The page pins the numbers of rows and columns to the window's edges.
    numbers: dict[str, list[tuple[float, str]]] = {"rows": [], "cols": []}
    base: list[Shape] = []
    for shape in picture.shapes:
        if number := edge_number(shape):
            numbers[number[0]].append((round(number[1]), shape.text))
        else:
            base.append(shape)
    return {
        "numbers": numbers,
        "margin": MARGIN,
        "width": picture.width,
        "height": picture.height,
        "base": packer.drawing(Overlay(base, 0)),
        "films": [packer.film(film, progress) for film in films],
        "shapes": list(packer.shapes),
        "drawings": list(packer.drawings),
        "texts": list(packer.texts),
        "labels": list(packer.labels),
    }
