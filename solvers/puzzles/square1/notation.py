"""Reading what people type: scrambles in any spelling, and shapes by name or by pieces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solvers.core.errors import InputError, Place, closest
from solvers.core.formats import Claim
from solvers.core.text import Source
from solvers.core.words import excerpt, plural
from solvers.puzzles.square1.layers import LAYERS, Shape, mirrored, name_of
from solvers.puzzles.square1.moves import added
from solvers.puzzles.square1.position import STILL, Blocked, Moves, Position, Turn

MAX_CHARACTERS = 100_000

_MINUS = "-‐‑‒–—−"  # the hyphen is first, so that this can open a character class
_AMOUNT = rf"(?:[{_MINUS}+] ?)?(?<![0-9])[0-9]+"
_PAIR = rf"({_AMOUNT})\s*,\s*({_AMOUNT})"
_TOKEN = rf"[/\\|]|\(\s*({_AMOUNT})(?:\s*,\s*|\s+)({_AMOUNT})\s*\)|{_PAIR}"
_COMMENT = r"[#%].*|(?<!/)//(?= ?[A-Za-z]).*|^ *//(?=.*[A-Za-z]).*"
_LABEL = r"^[ \t]*(?:[0-9]+[.)](?=\s)|(?i:scramble|shape|solution|moves)[ 0-9]*:)"
_WRAPPING = "`\"'“”‘’"

_LONG_NAMES = {"paired": "pair", "perpendicular": "L", "parallel": "line"}
_NAMES = {
    **{name.lower().replace("-", ""): name for name in LAYERS},
    **{word + end: name for word, name in _LONG_NAMES.items() for end in ("", "edges")},
    "muffin": "mushroom",
    "leftpaw": "left-pawn",
    "rightpaw": "right-pawn",
}
_PIECES = {"kite": "c", "corner": "c", "c": "c", "triangle": "e", "edge": "e", "e": "e"}
_BETWEEN_SHAPES = r"->|=>|→|\bto\b"


def _blanked(pattern: str, text: str) -> str:
    """The text without the matches, with every offset kept."""
    return re.sub(pattern, lambda match: " " * len(match[0]), text, flags=re.MULTILINE)


def _bare(source: Source) -> str:
    """The text without comments, quotes or a label such as `1.` or `Scramble:`."""
    if len(source.text) > MAX_CHARACTERS:
        raise source.error(f"a Square-1 is past the limit of {MAX_CHARACTERS:,} characters")
    return _blanked(f"{_COMMENT}|{_LABEL}|[{_WRAPPING}]", source.text)


def _only_moves(source: Source) -> str:
    """The bare text, also without a title above it or a spreadsheet's further columns."""
    text = _blanked(r"(?<=[)/0-9])\t(?=.{0,200}[A-Za-z])[^/(\n]{0,200}$", _bare(source))
    return _blanked(rf"\A\s*(?=[A-Za-z])(?!.*{_PAIR})[^/\\|\n]*$(?=\s+\S)", text)


def scramble_claim(source: Source) -> Claim:
    """Without brackets or a minus, `1,0/0,1` could as well be a grid."""
    if len(source.text) > MAX_CHARACTERS:
        return Claim.CERTAIN if re.match(r"[\s/]*\(-?\d,\s*-?\d\)", source.text) else Claim.NONE
    if not any(mark in source.text for mark in "(/\\|,"):
        return Claim.NONE
    text = _only_moves(source).strip()
    if re.match(rf"[\s/\\|]*\(\s*{_AMOUNT}", text):
        return Claim.CERTAIN
    if not text or re.search(rf"[^{_MINUS}\s\d,()/\\|+]", text):
        return Claim.IF_NAMED if re.search(_PAIR, text) else Claim.NONE
    if "," not in text:
        return Claim.NONE if text.strip(" \t\n/\\") else Claim.POSSIBLE
    if re.sub(_TOKEN, "", text).strip() or not re.search(r"[/\\|]", text):
        return Claim.IF_NAMED
    plain_to_see = re.search(rf"[{_MINUS}(]|^[/\\|]|[/\\|]$", text)
    return Claim.LIKELY if plain_to_see else Claim.POSSIBLE


class _Token(NamedTuple):
    offset: int
    turn: Turn | None  # None is a slice


def _tokens(source: Source) -> Iterator[_Token]:
    text = _only_moves(source)
    for match in re.finditer(rf"{_TOKEN}|(\S)", text):
        if match[5]:
            word = excerpt(re.split(r"[/\\|\n]", text[match.start() :], maxsplit=1)[0].strip(), 20)
            cause = f"expected a turn such as (1,-3) or a slice, /, but found '{word}'"
            raise InputError(cause, source.place(match.start()))
        amounts = [_amount(source, match, group) for group in range(1, 5) if match[group]]
        yield _Token(match.start(), (amounts[0], amounts[1]) if amounts else None)


def _amount(source: Source, match: re.Match[str], group: int) -> int:
    digits = re.sub(r"\D", "", match[group]).lstrip("0") or "0"
    if len(digits) > 2 or int(digits) > 12:
        cause = f"a layer turns by at most 12 slots, not {excerpt(match[group], 12)}"
        raise InputError(cause, source.place(match.start(group)))
    return -int(digits) if match[group][0] in _MINUS else int(digits)


def read_moves(source: Source, start: Position | None = None) -> Moves:
    """The moves in a text. Played from a start, a blocked slice is an error."""
    turns = [STILL]
    for offset, turn in _tokens(source):
        if turn:
            turns[-1] = added(turns[-1], turn)
            continue
        try:
            start = start and start.turned(turns[-1]).sliced()
        except Blocked as blocked:
            cause = f"slice {len(turns)}, after ({turns[-1][0]},{turns[-1][1]}), is blocked"
            raise InputError(f"{cause}: {blocked}", source.place(offset)) from None
        turns.append(STILL)
    return tuple(turns)


def _key(word: str) -> str:
    return re.sub(rf"[{_MINUS}\s_]", "", word.lower())


def _spelt(word: str) -> str | None:
    """The pieces of a layer given as `cece...` or as a list of words."""
    if re.fullmatch("[ce]{3,}", _key(word)):
        return _key(word)
    words = re.findall(r"[^\s,\[\]()]+", word.lower())
    return "".join(map(_PIECES.__getitem__, words)) if set(words) <= _PIECES.keys() else None


def _layer(word: str, place: Place | None) -> str:
    if name := _NAMES.get(_key(word)):
        return name
    if pieces := _spelt(word):
        if name := name_of(pieces):
            return name
        filled = len(pieces) + pieces.count("c")
        cause = f"these pieces fill {plural(filled, 'slot')} of 30 degrees, and a layer has 12"
        if filled == 12:
            cause = "a layer needs two corners, or the other would have to hold seven"
        raise InputError(cause, place)
    known = _NAMES
    if word.count(",") > 2:
        word = next(w for w in re.findall(r"[^\s,\[\]()]+", word) if w.lower() not in _PIECES)
        known = {piece: piece for piece in _PIECES}
    if left := _NAMES.get("left" + _key(word)):
        hint = f"say {left} or {mirrored(left)}"
    else:
        near = closest(_key(word), known)
        hint = f"did you mean {known[near]}?" if near else "puzzlingo shapes lists the names"
    kind = "layer" if known is _NAMES else "piece"
    raise InputError(f"no {kind} is called '{excerpt(word.strip())}'; {hint}", place)


def _words(source: Source) -> list[tuple[int, str]]:
    """The layers as they are written, each after its offset."""
    text = _blanked(r"(?i)\b(?:up|down|top|bottom)[ \t]*:", _bare(source))
    if "/" in text.strip().partition("\n")[2]:
        text = _blanked(r"\A\s*(?=\S)[^/\n]*$", text)  # a title
    text = re.sub(_BETWEEN_SHAPES, lambda match: "/".ljust(len(match[0])), text)
    return [(match.start(), match[0]) for match in re.finditer(r"[^\s/\\|;][^/\\|;\n]*", text)]


def shape_claim(source: Source) -> Claim:
    """Every possible shape has a layer whose name is not digits, and grids have no such word."""
    if len(source.text) > 1000:
        return Claim.NONE
    if not re.search("[A-Za-z]", source.text):
        sides = source.text.split("/")
        named = len(sides) == 2 and all(_key(side) in _NAMES for side in sides)
        return Claim.POSSIBLE if named else Claim.NONE
    words = [word for _, word in _words(source)]
    known = [word for word in words if _key(word) in _NAMES or _spelt(word)]
    if len(words) in (2, 4) and (known == words or any(re.search("[A-Za-z]{4}", w) for w in known)):
        return Claim.LIKELY
    return Claim.IF_NAMED if 0 < len(words) <= 4 and "," not in source.text else Claim.NONE


def read_shapes(source: Source, possible: bool = True) -> list[Shape]:
    """The shapes in a text, such as `kite/square -> star/8`."""
    words = _words(source)
    layers = [_layer(word, source.place(offset)) for offset, word in words]
    if not layers or len(layers) % 2:
        raise source.error("a shape is two layers, the top and the bottom, such as kite/square")
    shapes = list(map(Shape, layers[::2], layers[1::2]))
    for shape, (offset, _) in zip(shapes, words[::2], strict=True):
        if possible and (reason := shape.why_impossible()):
            raise InputError(reason, source.place(offset))
    return shapes


def read_shape(text: str, flag: str) -> Shape:
    """The one shape that follows a flag."""
    try:
        shape, *more = read_shapes(Source(text))
    except InputError as error:
        raise InputError(error.cause, Place(flag)) from None
    if more:
        raise InputError("expected one shape, such as kite/square", Place(flag))
    return shape
