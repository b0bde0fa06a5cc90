"""What Tatham game ids and puzz.link addresses share across puzzles. Links are never fetched."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.limits import check_size, integer
from solvers.base.text import Source
from solvers.base.words import excerpt
from solvers.core import pzpr
from solvers.core.cells import Cell
from solvers.core.formats import Claim

_WRAPPING = r"[ \t`'\"<>,;]*"
# A line that is no comment. All of its wrapping is taken, or a row of commas would be quadratic.
_START = rf"(?m)^(?![ \t]*(?:[#%]|//)){_WRAPPING}(?![ \t`'\"<>,;])"
_TATHAM = (
    rf"{_START}(?:\S+\.html(?:\?[^\s#]*)?#)?(?P<cols>[0-9]+)x(?P<rows>[0-9]+)(?P<params>[a-zA-Z]\w*)?"
    rf"(?:(?::|%3[Aa])[ \t]*(?P<body>\S*?)|(?:#|%23)(?P<seed>[0-9]{{2,}})){_WRAPPING}$"
)
_SAVE_FILE = (
    r"(?ms)^[ \t]*PARAMS *:\d+:(?P<cols>[0-9]+)x(?P<rows>[0-9]+)(?P<params>\w*)"
    r".*?^[ \t]*DESC *:\d+:(?P<body>\S*)"
)
_LINK = (
    rf"{_START}(?:[^\s?]*\?(?:\w+=[^&/\s]*&)*|(?=[a-z]{{5}}))"
    r"(?P<name>[a-z]+?)(?:_edit|_play)?(?:/v:[^/\s]*)?/(?P<cols>[0-9]+)/(?P<rows>[0-9]+)"
    rf"(?:/(?P<body>[^/\s]*?))?/?(?:=?&\w+=\S*?)?{_WRAPPING}$"
)
# Many of his games have ids of one shape, so only the name of the page tells them apart.
_TATHAM_GAMES = (
    "blackbox|bridges|cube|dominosa|fifteen|filling|flip|flood|galaxies|guess|inertia|keen|lightup"
    "|loopy|magnets|map|mines|mosaic|net|netslide|palisade|pattern|pearl|pegs|range|rect|samegame"
    "|signpost|singles|sixteen|slant|solo|tents|towers|tracks|twiddle|undead|unequal|unruly|untangle"
)
_GAME = rf"(?m)^[ \t]*GAME *:\d+:(.*\S)|\b({_TATHAM_GAMES})\.html(?:\?[^\s#]*)?#"


class Coded(NamedTuple):
    """The parts of an id or a link."""

    rows: int
    cols: int
    params: str
    body: str
    source: Source
    start: int  # of the body, in the source's text

    def cell(self, index: int) -> Cell:
        """The cell at a position in reading order, from 0."""
        row, col = divmod(index, self.cols)
        return row + 1, col + 1

    def error(self, cause: str, index: int) -> InputError:
        """An error at a position in the body."""
        return InputError(cause, self.source.place(self.start + index))


def is_id_or_link(line: str) -> bool:
    """Whether a line is an id or a link, of any puzzle."""
    return bool(_find_tatham(line) or _find_link(line))


def _find_tatham(text: str) -> re.Match[str] | None:
    if "DESC" in text and text.count("PARAMS") < 10:  # each one would start a search to the end
        return re.search(_SAVE_FILE, text)
    if ":" in text or "%" in text:
        return re.search(_TATHAM, text)
    # Without a colon only a random seed is left, and `1x1#10` may as well be a row of a grid.
    text = text.rstrip()
    return re.match(_TATHAM, text) if "#" in text and "\n" not in text and "." not in text else None


def _find_link(text: str) -> re.Match[str] | None:
    return re.search(_LINK, text) if "/" in text and "?" in text else None


def _coded(source: Source, match: re.Match[str], params: str) -> Coded:
    place = source.place(match.start("cols"))
    rows, cols = integer(match["rows"], place), integer(match["cols"], place)
    check_size(rows, cols, place)
    # The first half of a link that was wrapped is a link too, but to another board.
    rest = re.compile(r"\n[ \t]*(?![#%]|//)(\S)").search(source.text, match.end())
    if rest and match.re.pattern != _SAVE_FILE:
        cause = "this is no id or link; if it is the rest of the one above, join the lines"
        raise InputError(cause, source.place(rest.start(1)))
    return Coded(rows, cols, params, match["body"] or "", source, max(0, match.start("body")))


def _named_game(source: Source) -> str | None:
    named = ("GAME" in source.text or ".html" in source.text) and re.search(_GAME, source.text)
    return named[1] or named[2] if named else None


def tatham_claim(source: Source, own_params: str) -> Claim:
    """An id that names no game is a puzzle's own if its parameters match the pattern."""
    if _named_game(source):  # each puzzle's reader then refuses another's game
        return Claim.CERTAIN
    match = _find_tatham(source.text)
    if not match:
        return Claim.NONE
    return Claim.CERTAIN if re.fullmatch(own_params, match["params"] or "") else Claim.IF_NAMED


def read_tatham(source: Source, allowed_params: str, title: str) -> Coded:
    """A game id, or the puzzle in a saved game."""
    game = _named_game(source) or title
    if game.lower().replace(" ", "") != title.lower().replace(" ", ""):
        raise source.error(f"this is from Tatham's game {excerpt(game)}, not from {title}")
    match = _find_tatham(source.text)
    if not match:
        raise source.error("expected a game id such as 7x7:...")
    if match["body"] is None:
        cause = "a random seed holds no board; copy the game id (Game, Specific) instead"
        raise InputError(cause, source.place(match.start("seed") - 1))
    params = match["params"] or ""
    if not re.fullmatch(allowed_params, params):
        cause = f"'{excerpt(params)}' are not parameters of {title}"
        raise InputError(cause, source.place(match.start("params")))
    return _coded(source, match, params)


def tatham_cells(coded: Coded, symbols: str) -> Iterator[tuple[Cell, str]]:
    """The cells of an id that are not blank."""
    position, size = 0, coded.rows * coded.cols
    for index, mark in enumerate(coded.body):
        if "a" <= mark <= "z":
            position += ord(mark) - ord("a") + 1
        elif mark in symbols:
            yield coded.cell(min(position, size - 1)), mark
            position += 1
        else:
            cause = f"'{excerpt(mark)}' is not a cell; expected a to z, or one of {symbols}"
            raise coded.error(cause, index)
        if position > size:
            raise coded.error(f"the id runs past the {size} cells of its board", index)
    if position < size:
        cause = f"the id ends after {position} of the {size} cells of its board"
        raise coded.error(cause, len(coded.body))


def link_claim(source: Source, names: tuple[str, ...]) -> Claim:
    """A link is a puzzle's own if it has one of the puzzle's names."""
    if pzpr.opening(source):  # whichever puzzle it names, it is no plain grid
        return Claim.CERTAIN
    match = _find_link(source.text)
    if not match:
        return Claim.NONE
    return Claim.CERTAIN if match["name"] in names else Claim.POSSIBLE


def read_link(source: Source, names: tuple[str, ...]) -> Coded:
    """A puzz.link or pzv address."""
    match = _find_link(source.text)
    if not match:
        raise source.error(f"expected a link such as https://puzz.link/p?{names[0]}/7/7/...")
    if match["name"] not in names:
        cause = f"this link is for {excerpt(match['name'])}, not {names[0]}"
        raise InputError(cause, source.place(match.start("name")))
    return _coded(source, match, "")


def blanks(count: int, first_letter: str) -> str:
    """A run of blank cells, where `first_letter` stands for one and `z` for the most."""
    longest = ord("z") - ord(first_letter) + 1
    full, rest = divmod(count, longest)
    return "z" * full + (chr(ord(first_letter) + rest - 1) if rest else "")


def run_length(cells: Iterable[tuple[Cell, str]], rows: int, cols: int, first_letter: str) -> str:
    """The body that holds these codes, given in reading order, and blanks between them."""
    parts: list[str] = []
    position = 0
    for (row, col), code in cells:
        index = (row - 1) * cols + col - 1
        parts += [blanks(index - position, first_letter), code]
        position = index + 1
    return "".join([*parts, blanks(rows * cols - position, first_letter)])
