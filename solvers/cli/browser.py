"""`steps --interactive`: the board, redrawn at each key."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from solvers.base.style import Style
from solvers.cli.keyboard import keys
from solvers.core.stepper import Screen, Step, Steps, Tally

_START = Step("start", "Press N for the first step.")
_CLEAR = "\x1b[H\x1b[J"
_KEYS = "N next   B back   Q quit"
_WORDS_HEIGHT = 6  # lines kept for the heading, the reason and the keys


def browse(
    new_screen: Callable[[], Screen], streams: dict[str, Steps], style: Style, stdin_is_spent: bool
) -> dict[str, Tally]:
    """Go through each method in turn, and tally those that were seen to their end."""
    tallies = {method: Tally() for method in streams}
    with keys(stdin_is_spent) as pressed:
        moves = _moves(pressed)
        for method, stream in streams.items():
            with closing(stream):
                if not _follow(new_screen, method, stream, tallies[method], moves, style):
                    break
    return {method: tally for method, tally in tallies.items() if tally.outcome}


def _moves(pressed: Iterable[str]) -> Iterator[int]:
    for key in pressed:
        if key in ("q", "escape"):
            return
        if key in ("n", "right", "space", "enter"):
            yield 1
        elif key in ("b", "p", "left"):
            yield -1


def _follow(
    new_screen: Callable[[], Screen],
    method: str,
    stream: Steps,
    tally: Tally,
    moves: Iterator[int],
    style: Style,
) -> bool:
    """Redraw at each move. True if the reader went past the last step, False on quitting."""
    seen, at, screen = [_START], 0, new_screen()
    _redraw(screen, f"{method}, step 0", _START, style)
    for move in moves:
        at = max(0, at + move)
        if at == len(seen):
            if tally.outcome:
                return True
            seen.append(next(stream))
            tally.count(seen[at])
        if move < 0:
            screen = new_screen()
        for step in seen[at if move > 0 else 0 : at + 1]:
            screen.apply(step)
        _redraw(screen, f"{method}, step {at:,}", seen[at], style)
    return False


def _redraw(screen: Screen, heading: str, step: Step, style: Style) -> None:
    if sys.stdout.isatty():
        columns, lines = shutil.get_terminal_size()
        clear, picture = _CLEAR, screen.draw(style, columns, lines - _WORDS_HEIGHT)
        reason = textwrap.fill(step.reason, max(20, columns - 1))
    else:
        clear, picture, reason = "\n", screen.draw(style), step.reason
    heading = f"{style.paint(heading, 'bold')}: {step.label(style)}"
    print(f"{clear}{heading}\n{picture}\n{reason}\n{style.paint(_KEYS, 'dim')}", flush=True)
