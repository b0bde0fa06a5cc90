"""Reading moves as people type them."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.text import Source
from solvers.base.words import excerpt
from solvers.core.formats import Claim
from solvers.puzzles.square1.moves import added
from solvers.puzzles.square1.names import is_pair_of_names
from solvers.puzzles.square1.position import STILL, Blocked, Moves, Position, Turn
from solvers.puzzles.square1.spellings import MAX_CHARACTERS, MINUS, bare, without

_AMOUNT = rf"(?:[{MINUS}+] ?)?(?<![0-9])[0-9]+"
_PAIR = rf"({_AMOUNT})\s*,\s*({_AMOUNT})"
_LONE = rf"\(\s*({_AMOUNT})\s*\)|({_AMOUNT})"
_TOKEN = rf"[/\\|]|\(\s*({_AMOUNT})(?:\s*,\s*|\s+)({_AMOUNT})\s*\)|{_PAIR}|{_LONE}"
_PRIME = r"(?<=[0-9)])[ \t]*['’′´`]"


def _only_moves(source: Source) -> str:
    """The bare text, also without a title above it or a spreadsheet's further columns."""
    text = without(r"(?<=[)/0-9])\t(?=.{0,200}[A-Za-z])[^/(\n]{0,200}$", bare(source))
    return without(rf"\A\s*(?=[A-Za-z])(?!.*{_PAIR})[^/\\|\n]*$(?=\s+\S)", text)


def scramble_claim(source: Source) -> Claim:
    """Without brackets, a minus or a slice at one end, `1,0/0,1` could as well be a grid."""
    if len(source.text) > MAX_CHARACTERS:
        return Claim.CERTAIN if re.match(r"[\s/]*\(-?\d,\s*-?\d\)", source.text) else Claim.NONE
    text = _only_moves(source).strip()
    if re.match(rf"[\s/\\|]*\(\s*{_AMOUNT}", text):
        return Claim.CERTAIN
    if is_pair_of_names(text) or not re.search(r"[\d/\\|']", text):
        return Claim.NONE
    if re.sub(f"{_PRIME}|{_TOKEN}", "", text).strip():
        wordy = re.fullmatch(r"[^,/]*", text) and re.search("[A-Za-z]{4}", text)
        return Claim.IF_NAMED if re.search(r"\d|\b[A-Za-z]'", text) and not wordy else Claim.NONE
    if re.match(rf"/\s*{_AMOUNT}", text):  # no grid begins with the break between rows
        return Claim.CERTAIN
    signed = re.search(rf"[{MINUS}(']", text)
    if not re.search(r"[/\\|]", text):
        return Claim.LIKELY if signed and "," in text and "\n" not in text else Claim.IF_NAMED
    open_ended = re.search(r"^[/\\|]|[/\\|]$", text)
    if "," in text:
        return Claim.LIKELY if signed or open_ended else Claim.POSSIBLE
    return Claim.POSSIBLE if signed or (open_ended and text[0] != "|") else Claim.IF_NAMED


class _Token(NamedTuple):
    start: int
    end: int
    turn: Turn | None  # None is a slice
    lone: bool  # a number alone, which turns the top


def _tokens(source: Source) -> Iterator[_Token]:
    text = _only_moves(source)
    if prime := re.search(_PRIME, text):
        cause = f"a prime ({prime[0].strip()}) is not read; write the opposite turn as in (-3,0)"
        raise InputError(cause, source.place(prime.end() - 1))
    for match in re.finditer(rf"{_TOKEN}|(\S)", text):
        if match[7]:
            word = excerpt(re.split(r"[/\\|\n]", text[match.start() :], maxsplit=1)[0].strip(), 20)
            cause = f"expected a turn such as (1,-3) or a slice, /, but found '{word}'"
            raise InputError(cause, source.place(match.start()))
        lone = match[5] or match[6]
        if lone and re.search(r"\d\d", lone):
            cause = f"'{excerpt(lone, 12)}' may be one turn or two; write it with a comma"
            raise InputError(f"{cause}, as in (1,0)", source.place(match.start()))
        amounts = [_amount(source, match, group) for group in range(1, 7) if match[group]]
        turn = (amounts[0], 0 if lone else amounts[1]) if amounts else None
        yield _Token(*match.span(), turn, bool(lone))


def _amount(source: Source, match: re.Match[str], group: int) -> int:
    digits = re.sub(r"\D", "", match[group]).lstrip("0") or "0"
    if len(digits) > 2 or int(digits) > 12:
        cause = f"a layer turns by at most 12 slots, not {excerpt(match[group], 12)}"
        raise InputError(cause, source.place(match.start(group)))
    return -int(digits) if match[group][0] in MINUS else int(digits)


def _refuse_unsliced(source: Source, tokens: list[_Token]) -> None:
    """Cubers also let a space be the slice, so turns in a row are not simply added up."""
    runs = [list(run) for turns, run in groupby(tokens, lambda each: bool(each.turn)) if turns]
    for run in runs:
        real = [token for token in run if token.turn != STILL]
        spaced = any(first.end < second.start for first, second in pairwise(real))
        unsliced = spaced and (len(real) > 2 or len(run) == len(tokens))
        if unsliced or (len(run) > 1 and any(token.lone for token in run)):
            cause = "no slice stands between these turns; write / for each slice, or join the turns"
            raise InputError(cause, source.place(run[1].start))


def read_moves(source: Source, start: Position | None = None) -> Moves:
    """The moves in a text. Played from a start, a blocked slice is an error."""
    tokens = list(_tokens(source))
    _refuse_unsliced(source, tokens)
    turns = [STILL]
    for offset, _, turn, _ in tokens:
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
