"""Where something stands in its author's files. Needs no clingo."""

from typing import NamedTuple

from solvers.base.errors import Place


class Span(NamedTuple):
    """Lines and columns count characters from 1, and the end is just past the last of them.

    With no line, it is the file as a whole: what is at fault is not there.
    """

    file: str
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    quote: str = ""  # the statement in which it lies, on one line

    @property
    def place(self) -> Place:
        """Its file and line, as messages name them."""
        return Place(self.file, self.line)


NOWHERE = Span("")
