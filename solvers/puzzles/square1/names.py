"""Reading shapes as people type them: by name, or by pieces."""

import re
from collections.abc import Sequence

from solvers.base.errors import InputError, Place, closest
from solvers.base.text import Source
from solvers.base.words import excerpt, listing, plural
from solvers.core.formats import Claim
from solvers.puzzles.square1.layers import LAYERS, Shape, mirrored, name_of
from solvers.puzzles.square1.spellings import MINUS, bare, without

_LONG_NAMES = {"paired": "pair", "perpendicular": "L", "parallel": "line"}
_SIDED = {
    spelling: f"{side}-{name}"
    for side in ("left", "right")
    for name in ("fist", "pawn", "4-2", "5-1")
    for word in (name.replace("-", ""), name.replace("-", "").replace("pawn", "paw"))
    for spelling in (side + word, word + side, side[0] + word, word + side[0])
}
_NAMES = {
    **_SIDED,
    **{name.lower().replace("-", ""): name for name in LAYERS},
    **{word + end: name for word, name in _LONG_NAMES.items() for end in ("", "edges")},
    "muffin": "mushroom",
}
_PIECES = {"kite": "c", "corner": "c", "c": "c", "triangle": "e", "edge": "e", "e": "e"}
_JOINT = "[,+&:]"  # between two layers, as a hyphen or a space may be
_BETWEEN_SHAPES = r"->|=>|→|\bto\b"


def _key(word: str) -> str:
    return re.sub(rf"[{MINUS}\s_()]", "", word.lower())


def _spelt(word: str) -> str | None:
    """The pieces of a layer given as `cece...` or as a list of words."""
    if re.fullmatch("[ce]{3,}", _key(word)):
        return _key(word)
    words = re.findall(r"[^\s,\[\]()]+", word.lower())
    return "".join(map(_PIECES.__getitem__, words)) if set(words) <= _PIECES.keys() else None


def _pairs(word: str) -> list[tuple[str, str]]:
    """The ways to read a word that is no layer as two names, such as `Kite-Scallop`."""
    key = re.sub(_JOINT, "", _key(word))
    if _key(word) in _NAMES or len(key) > 2 * max(map(len, _NAMES)):
        return []
    halves = ((key[:cut], key[cut:]) for cut in range(1, len(key)))
    return sorted({(_NAMES[a], _NAMES[b]) for a, b in halves if a in _NAMES and b in _NAMES})


def _layers(word: str, place: Place | None, alone: bool) -> Sequence[str]:
    """The layer that a word names, or the two if it stands `alone` for a shape."""
    pairs = _pairs(word) if alone else []
    if len(pairs) > 1:
        raise InputError(f"this may be {listing(map('/'.join, pairs), 'or')}; say which", place)
    if pairs:
        return pairs[0]
    halves = _halves(word) if alone else None
    return [_layer(part, place) for part in halves or [word]]


def _halves(word: str) -> tuple[str, str] | None:
    """A word that is a name and something else, parted so that the error can name the other."""
    if _key(word) in _NAMES or _spelt(word):
        return None
    for joint in re.finditer(rf"(?:[{MINUS}\s_]|{_JOINT})+", word[:100]):
        halves = word[: joint.start()], word[joint.end() :]
        if all(halves) and any(_key(half) in _NAMES and len(half.strip()) > 3 for half in halves):
            return halves
    return None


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
    text = without(r"(?i)\b(?:up|down|top|bottom)[ \t]*:", re.sub("['‘’]", " ", bare(source)))
    if "/" in text.strip().partition("\n")[2]:
        text = without(r"\A\s*(?=\S)[^/\n]*$", text)  # a title
    text = re.sub(_BETWEEN_SHAPES, lambda match: "/".ljust(len(match[0])), text)
    return [(match.start(), match[0]) for match in re.finditer(r"[^\s/\\|;][^/\\|;\n]*", text)]


def is_pair_of_names(text: str) -> bool:
    """Whether the text is such as `6/4-2`, which has the look of moves too."""
    sides = text.split("/")
    return len(sides) == 2 and "(" not in text and all(_key(side) in _NAMES for side in sides)


def shape_claim(source: Source) -> Claim:
    """Every possible shape has a layer whose name is not digits, and grids have no such word."""
    if len(source.text) > 1000:
        return Claim.NONE
    if not re.search("[A-Za-z]", source.text):
        return Claim.POSSIBLE if is_pair_of_names(source.text) else Claim.NONE
    words = [word for _, word in _words(source)]
    if any(map(_pairs, words)) and all(_pairs(word) or _key(word) in _NAMES for word in words):
        return Claim.LIKELY if re.search("[A-Za-z]{4}", "".join(words)) else Claim.IF_NAMED
    if len(words) == 1 and _halves(words[0]) and "," not in source.text:
        return Claim.IF_NAMED
    known = [word for word in words if _key(word) in _NAMES or _spelt(word)]
    if len(words) in (2, 4) and (known == words or any(re.search("[A-Za-z]{4}", w) for w in known)):
        return Claim.LIKELY
    if not known and re.search(r"\d", source.text):  # more likely moves
        return Claim.NONE
    return Claim.IF_NAMED if 0 < len(words) <= 4 and "," not in source.text else Claim.NONE


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether no slash joins this word to another."""
    return not set(text[:start].rstrip()[-1:] + text[end:].lstrip()[:1]) & set("/\\|;")


def read_shapes(source: Source, possible: bool = True) -> list[Shape]:
    """The shapes in a text, such as `kite/square -> star/8`."""
    words = _words(source)
    words = [
        (at, layer)
        for at, word in words
        for layer in _layers(word, source.place(at), _stands_alone(source.text, at, at + len(word)))
    ]
    layers = [layer for _, layer in words]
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
