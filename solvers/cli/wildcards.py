"""`*` and `?` in the names of files, which the shells of Windows leave to the program."""

import glob
import re
import sys
from collections.abc import Sequence

_GRID_CHARACTERS = re.compile(r"[^a-np-wyzA-NP-WYZ\\]*")  # of the letters, only x and o


def command_line(words: Sequence[str]) -> list[str]:
    """The words as a Unix shell would have given them."""
    if sys.platform != "win32":
        return list(words)
    return [name for word in words for name in expand(word)]


def expand(word: str) -> list[str]:
    """The paths that a word matches, or else the word itself."""
    if not re.search(r"[*?]", word) or _is_puzzle(word):
        return [word]
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


def _is_puzzle(word: str) -> bool:
    """Grids and links hold these characters too, and the quotes round them never reach us."""
    if "://" in word or "\n" in word:
        return True
    even = len({len(row) for row in word.strip("/").split("/")}) == 1
    return even and word not in ("*", "*.*") and bool(_GRID_CHARACTERS.fullmatch(word))
