"""What scrambles and shapes share as people type them: comments, quotes, labels and dashes."""

import re

from solvers.base.text import Source

MAX_CHARACTERS = 100_000
MINUS = "-‐‑‒–—−"  # the hyphen is first, so that this can open a character class

_COMMENT = r"[#%].*|(?<!/)//(?= ?[A-Za-z]).*|^ *//(?=.*[A-Za-z]).*"
_LABEL = r"^[ \t]*(?:[0-9]+[.)](?=\s)|(?i:scramble|shape|solution|moves)[ 0-9]*:)"
# A backtick straight after a number, inside a turn, stands for a prime.
_NOTE = r"""["“”*]|(?<![0-9])`|`(?![ \t]*[,)])"""


def without(pattern: str, text: str) -> str:
    """The text without the matches, with every offset kept."""
    return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.MULTILINE)


def bare(source: Source) -> str:
    """The text without comments, quotes, stars or a label such as `1.` or `Scramble:`."""
    if len(source.text) > MAX_CHARACTERS:
        raise source.error(f"a Square-1 is past the limit of {MAX_CHARACTERS:,} characters")
    text = without(f"{_COMMENT}|{_LABEL}|{_NOTE}", source.text)
    # A single quote is a prime, unless another one opens the line.
    return re.sub(r"(?m)^([ \t]*)['‘’](.*)['’](?=[ \t]*$)", r"\1 \2 ", text)
