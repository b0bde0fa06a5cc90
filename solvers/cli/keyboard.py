"""Single key presses, from the terminal or from whatever is piped in."""

import os
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from solvers.base.errors import InputError
from solvers.cli import status

if sys.platform == "win32":
    import msvcrt
else:
    import termios
    import tty

_KEY = re.compile(r"\x1b[\[O][\d;]*[A-Za-z~]|.", re.DOTALL)
_SPELLINGS = {
    "right": ("\x1b[C", "\x1bOC"),
    "left": ("\x1b[D", "\x1bOD"),
    "enter": ("\r", "\n"),
    "space": (" ",),
    "escape": ("\x1b", "\x04"),
}
_NAMES = {key: name for name, spellings in _SPELLINGS.items() for key in spellings}


@contextmanager
def keys(stdin_is_spent: bool = False) -> Generator[Iterator[str], None, None]:
    """Gives each key as a lower-case letter or a name such as `right`."""
    with status.hidden(), _source(stdin_is_spent) as pressed:
        yield pressed


def _source(stdin_is_spent: bool) -> AbstractContextManager[Iterator[str]]:
    if not sys.stdin or stdin_is_spent or sys.stdin.isatty():
        return _terminal()
    lines = (line.decode(errors="replace").rstrip("\r\n") for line in sys.stdin.buffer)
    return nullcontext(key for line in lines for key in _named(line or "\n"))


def _named(typed: str) -> Iterator[str]:
    return (_NAMES.get(key[0], key[0].lower()) for key in _KEY.finditer(typed))


if sys.platform == "win32":

    def _terminal() -> AbstractContextManager[Iterator[str]]:
        return nullcontext(_pressed())

    def _pressed() -> Iterator[str]:
        while (key := msvcrt.getwch()) != "\x03":
            if key in "\x00\xe0":  # the first half of a special key
                yield {"M": "right", "K": "left"}.get(msvcrt.getwch(), "")
            else:
                yield from _named(key)
        raise KeyboardInterrupt

else:

    @contextmanager
    def _terminal() -> Generator[Iterator[str], None, None]:
        try:
            terminal = os.dup(0) if os.isatty(0) else os.open("/dev/tty", os.O_RDONLY)
        except OSError:
            raise InputError("there is no terminal to read keys from") from None
        settings = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            bursts = iter(lambda: os.read(terminal, 1024).decode(errors="replace"), "")
            yield (key for typed in bursts for key in _named(typed))
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, settings)
            os.close(terminal)
