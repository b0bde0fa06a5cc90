"""A visitor's files as a program. It can run no script, and include no file of the server."""

from collections.abc import Sequence

from solvers.engine.program import Program, from_files
from solvers.engine.scripts import refuse_all


class _Sent(dict[str, str]):
    def find(self, name: str) -> str | None:
        return name if name in self else None

    def text(self, name: str) -> str:
        return self.get(name, "")


def program_of(files: Sequence[tuple[str, str]]) -> Program:
    """The first of these names and texts, with the others that it includes; or an `InputError`."""
    program = from_files(files[0][0], _Sent(files), "what is sent, and the server gives no file")
    refuse_all([program], "The server runs none")
    return program
