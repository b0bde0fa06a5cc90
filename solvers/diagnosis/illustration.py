"""An instance and an answer, drawn. Needs no clingo."""

from collections.abc import Callable
from typing import NamedTuple

from solvers.base.style import PLAIN, Style


class Figure(NamedTuple):
    """One picture."""

    svg: str
    title: str = ""


class AtomList(NamedTuple):
    """Atoms that are better read than drawn."""

    title: str
    atoms: tuple[str, ...]
    marks: tuple[str, ...] = ()  # those at fault
    more: int = 0  # how many are left out


class Illustration(NamedTuple):
    """Plain data, so that it can be stored. It has a text for each kind of terminal."""

    unicode: str
    unicode_coloured: str
    ascii: str
    ascii_coloured: str
    svg: str = ""  # all of it on one sheet, for a file
    caption: str = ""  # the instance in a few words, such as `7 x 7`
    note: str = ""  # why it is not the picture that the teacher meant
    # Its parts, for a page to lay out:
    figures: tuple[Figure, ...] = ()
    lists: tuple[AtomList, ...] = ()

    @classmethod
    def of(cls, draw: Callable[[Style], str], svg: str, caption: str = "") -> "Illustration":
        """Where it will be shown is not yet known, so it is drawn in every style."""
        return cls(
            draw(Style(unicode=True, colour=False)),
            draw(Style(unicode=True, colour=True)),
            draw(Style(unicode=False, colour=False)),
            draw(Style(unicode=False, colour=True)),
            svg,
            caption,
            figures=(Figure(svg),),
        )

    def text(self, style: Style = PLAIN) -> str:
        """For the terminal."""
        if style.colour:
            return style.pick(self.unicode_coloured, self.ascii_coloured)
        return style.pick(self.unicode, self.ascii)
