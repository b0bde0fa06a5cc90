"""How much a terminal can show, and the paints for it."""

import re
from typing import NamedTuple

_SGR = {
    "bold": "1",
    "dim": "2",
    "red": "1;31",
    "green": "32",
    "yellow": "33",
    "blue": "1;34",
    "cyan": "36",
    # These set both colours, so that they read on a light terminal and on a dark one.
    "paper": "38;5;16;48;5;231",
    "wall": "1;38;5;231;48;5;238",
    "glow": "38;5;16;48;5;229",
    "lamp": "1;38;5;16;48;5;220",
    "shade": "38;5;16;48;5;153",
    "alert": "1;38;5;231;48;5;160",
    "amber": "38;5;16;48;5;208",
    "grass": "38;5;16;48;5;77",
}
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


class Style(NamedTuple):
    """What the reader's terminal can show."""

    unicode: bool = True
    colour: bool = False

    def paint(self, text: str, paint: str) -> str:
        """The text in one of the named paints, if there is colour."""
        return f"\x1b[{_SGR[paint]}m{text}\x1b[0m" if self.colour else text

    def pick(self, unicode: str, ascii: str) -> str:
        """Whichever spelling the terminal can show."""
        return unicode if self.unicode else ascii


PLAIN = Style()
ASCII = Style(unicode=False)


def unpainted(text: str) -> str:
    """The text without its colours."""
    return _ESCAPE.sub("", text)
