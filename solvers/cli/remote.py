"""`--server`: `refute`, `prove` and `repair`, run by the practice server that has the model."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from solvers.base.errors import InputError
from solvers.base.lazy import lazy
from solvers.base.progress import Progress
from solvers.base.text import decode, read_bytes
from solvers.cli import console, suite_flags
from solvers.course.hint_levels import Hints
from solvers.diagnosis.lint.errors import errors_on, explained
from solvers.engine.program import EMPTY, Program
from solvers.review.assignment import Assignment
from solvers.review.repair.repairer import refused
from solvers.review.repair.suspects import repair_command
from solvers.review.search.report import Report
from solvers.server.job_request import Command, JobRequest
from solvers.server.link import Link

if TYPE_CHECKING:
    from solvers.server import client
else:  # a local run is spared the modules for HTTP and TLS
    client = lazy("solvers.server.client")

T = TypeVar("T")

_NO_SERVER = "none"
# These would change what is run or how it is judged, which is for the assignment to say.
_LOCAL_FLAGS = {
    "clingo_options": "--clingo-option",
    "constants": "--const",
    "allow_scripts": "--allow-scripts",
    "instances": "-i",
    "optimize": "-opt",
    "all_optima": "--all-optima",
    "correct": "-cor",
    "models": "-m",
    "dummy": "-d",
}


class Remote(NamedTuple):
    """A server, and the flags that lead to it."""

    link: Link
    flags: tuple[str, ...]

    def report(
        self,
        command: Command,
        encoding: Program,
        sources: Mapping[str, str],
        progress: Progress,
        **flags: Any,
    ) -> Report:
        """That of `prove` or `refute`. The command that it suggests leads to this server too."""
        if encoding.fault:  # such as an included file that is not there, and so cannot be sent
            causes = explained((encoding.fault,), errors_on(encoding, EMPTY, ()))
            return Report("unknown", errors=(causes,))
        report = self._ask(Report, command, encoding, sources, progress, flags)
        own = repair_command(encoding, *self.flags)
        findings = (each._replace(command=each.command and own) for each in report.findings)
        return report._replace(findings=tuple(findings))

    def hints(
        self, encoding: Program, sources: Mapping[str, str], progress: Progress, **flags: Any
    ) -> Hints:
        """Those of `repair`, as far as the assignment allows them."""
        if encoding.fault:
            return Hints(refused(encoding, encoding.fault))
        return self._ask(Hints, "repair", encoding, sources, progress, flags)

    def _ask(
        self,
        kind: type[T],
        command: Command,
        encoding: Program,
        sources: Mapping[str, str],
        progress: Progress,
        flags: Mapping[str, Any],
    ) -> T:
        request = JobRequest(command, client.files_to_send(encoding, sources), **flags)
        result, note = client.ask(self.link, request, kind, progress)
        if note:
            console.note(note)
        return result


def add_server(parser: argparse.ArgumentParser) -> None:
    """`--server`, as `args.server`."""
    text = f"a practice server to ask, or '{_NO_SERVER}' to run here (default: the hand-out's)"
    parser.add_argument("--server", metavar="LINK", help=text)


def is_named(args: argparse.Namespace) -> bool:
    """Whether `--server` gives a link."""
    return args.server not in (None, _NO_SERVER)


def named_assignment(args: argparse.Namespace) -> Assignment | None:
    """With `--server`, none need be named."""
    if is_named(args) and args.puzzle is None:
        suite_flags.assume_here(args)
        if args.assignment is None:
            return None
    return suite_flags.named_assignment(args)


def remote_of(args: argparse.Namespace, assignment: Assignment | None) -> Remote | None:
    """That of `--server`, or of a hand-out that has no model."""
    if is_named(args):
        link = Link.read(args.server)
        remote = Remote(link, ("--server", str(link)))
    elif args.server is None and assignment and assignment.server and not assignment.model:
        remote = Remote(Link.read(assignment.server), ("-a", assignment.name or "."))
    else:
        return None
    if flag := next((flag for name, flag in _LOCAL_FLAGS.items() if vars(args).get(name)), None):
        raise local_flag(flag)
    return remote


def local_flag(flag: str) -> InputError:
    """For one that only a local run can obey."""
    cause = f"{flag} cannot go to a practice server, which has its own settings"
    return InputError(f"{cause}; --server {_NO_SERVER} runs the command here")


def sources_of(encoding: Program) -> dict[str, str]:
    """The text of each of its files."""
    return {name: decode(read_bytes(Path(name))) for name in encoding.files}
