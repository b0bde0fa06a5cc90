"""The symbols in which a kind of grid is written."""

import re
from collections.abc import Mapping
from typing import NamedTuple

GLANCE = 400  # characters that are enough to judge a line by

_SEPARATORS = ' \t,;"'


class Alphabet(NamedTuple):
    """The symbols of one kind of grid."""

    symbols: Mapping[str, str]  # each spelling, and the cell that it stands for
    expected: str  # for error messages
    numbers: bool = False  # a separated cell may hold any whole number
    blank: str = "."
    needs_blank: bool = False  # a board without a blank cell makes no sense

    def cell(self, token: str) -> str | None:
        """The cell that a token stands for, if any. An empty token is a blank."""
        if token in self.symbols:
            return self.symbols[token]
        if whole := re.fullmatch(r"([0-9]+)\.0", token):  # as pandas writes a column with gaps
            return self.cell(whole[1])
        if self.numbers and re.fullmatch(r"[0-9]{1,9}", token):
            return self.symbols.get(str(int(token)), str(int(token)))
        return None if token else self.blank

    def is_foreign_blank(self, mark: str, rows: str) -> bool:
        """Whether a mark can be a blank, but these rows spell theirs otherwise."""
        blanks = {used for used in set(rows) if self.cell(used) == self.blank}
        return self.cell(mark) == self.blank and bool(blanks) and mark not in blanks

    def share(self, text: str) -> float:
        """How much of a text, separators aside, is made of these symbols."""
        marks = [mark for mark in text[:GLANCE] if mark not in _SEPARATORS + "/\n"]
        return sum(mark in self.symbols for mark in marks) / len(marks) if marks else 1
