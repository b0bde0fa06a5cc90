"""A visitor's files as a program. It can run no script, and include no file of the server."""

import posixpath
import re
from collections.abc import Sequence

from solvers.base.errors import InputError
from solvers.engine.program import Program, from_files
from solvers.engine.scripts import refuse_all

# Even in a string, so that safety does not rest on our lexer and clingo's agreeing where that ends.
FORBIDDEN = re.compile(r"#script|#include(?!\s*<\s*\w+\s*>)")


class _Sent(dict[str, str]):
    def find(self, name: str) -> str | None:
        return name if name in self else None

    def text(self, name: str) -> str:
        return self[name]


def program_of(files: Sequence[tuple[str, str]]) -> Program:
    """The first of these names and texts, with the others that it includes; or an `InputError`."""
    sent = _Sent((posixpath.normpath(name), text) for name, text in files)
    program = from_files(next(iter(sent)), sent, "what was sent, and the server gives no file")
    refuse_all([program], "The server runs none")
    if found := FORBIDDEN.search(program.text):
        cause = f"the server takes no {found[0]}, even in a string"
        raise InputError(cause, program.place_at(found.start()))
    return program
