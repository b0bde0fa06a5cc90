"""Films as the JSON that the page's script reads. Whatever repeats is stored once."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from solvers.core.picture import Picture, Shape
from solvers.core.scene import Drawing, Film, Frame

_NOTHING = -1

Item = TypeVar("Item", bound=Hashable)


class _Table(dict[Item, int]):
    """Numbers its items in the order in which they are first looked up."""

    def __missing__(self, item: Item) -> int:
        self[item] = len(self)
        return self[item]


class _Packer:
    def __init__(self) -> None:
        self.shapes = _Table[Shape]()
        self.drawings = _Table[tuple[int, ...]]()
        self.texts = _Table[str]()
        self.labels = _Table[tuple[str, str]]()

    def drawing(self, drawing: Drawing | None) -> int:
        if drawing is None:
            return _NOTHING
        return self.drawings[(drawing.layer, *(self.shapes[shape] for shape in drawing.shapes))]

    def frame(self, frame: Frame, names: _Table[Hashable]) -> list[object]:
        return [
            self.texts[frame.text],
            self.labels[frame.kind, frame.tone],
            [(names[name], self.drawing(drawing)) for name, drawing in frame.keep.items()],
            [self.drawing(drawing) for drawing in frame.flash],
        ]

    def film(self, film: Film) -> dict[str, object]:
        names = _Table[Hashable]()
        frames = [self.frame(film.opening, names)]
        frames += (self.frame(frame, names) for frame in film.frames)
        legend = [(key.text, self.drawing(Drawing(key.shapes))) for key in film.legend]
        return {"name": film.name, "summary": film.summary, "legend": legend, "frames": frames}


def pack(picture: Picture, films: Sequence[Film]) -> dict[str, object]:
    """The picture and its films. Frames hold indexes into the tables beside them."""
    packer = _Packer()
    return {
        "width": picture.width,
        "height": picture.height,
        "base": packer.drawing(Drawing(picture.shapes, 0)),
        "films": [packer.film(film) for film in films],
        "shapes": list(packer.shapes),
        "drawings": list(packer.drawings),
        "texts": list(packer.texts),
        "labels": list(packer.labels),
    }
