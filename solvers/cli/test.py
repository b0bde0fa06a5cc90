"""`puzzlingo test`, and `test.py`: check an encoding against stored solutions."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from solvers.cli import arguments, console, suite_flags
from solvers.cli.console import Exit
from solvers.core.files import protect_inputs, write_atomically
from solvers.core.worker import Worker
from solvers.harness import report
from solvers.harness.checking import check_all
from solvers.harness.judging import Verdict
from solvers.harness.suite import find


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_running(parser)
    suite_flags.add_judging(parser)
    arguments.add_json(parser, "the verdicts")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit report")
    arguments.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    check = Check(args)
    if args.junit:
        protect_inputs(args.junit, check.inputs())
    try:
        passed = check.run(quiet=args.json)
    finally:  # Ctrl-C keeps the results so far
        _write_reports(check, args)
    if not args.json:
        print("SUCCESS" if passed else "FAILURE")
    return Exit.OK if passed else Exit.FAILED


class Check:
    """One encoding on one suite, printed as it goes."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.settings = suite_flags.settings(args)
        self.encoding = suite_flags.encoding(args)
        self.suite = find(self.encoding, *suite_flags.folders(args))
        self.verdicts: list[Verdict] = []
        self.feedback: dict[str, str] = {}
        self._jobs: int | None = args.jobs
        self._style = console.style(args.ascii)

    def inputs(self) -> list[str | Path]:
        """Every file that is read."""
        instances = self.suite.instances
        return [*self.encoding.files, *instances, *map(self.suite.solution, instances)]

    def run(self, quiet: bool = False) -> bool:
        """Whether every instance passes."""
        lines = report.Report(self._style)
        checked = check_all(self.encoding, self.suite.cases(), self.settings, self._jobs)
        with closing(checked):
            for verdict in checked:
                self.verdicts.append(verdict)
                if not quiet:
                    print(lines.text(verdict), flush=True)
        passed = all(verdict.passed for verdict in self.verdicts)
        if not passed:
            self._explain(quiet)
        return passed

    def _explain(self, quiet: bool) -> None:
        """Say why the smallest instance fails, and list the others."""
        from solvers.course import feedback

        checked = zip(self.suite.instances, self.verdicts, strict=True)
        failed = [(path, verdict) for path, verdict in checked if not verdict.passed]
        failure = feedback.smallest((self.suite.case(path), verdict) for path, verdict in failed)
        if failure is None:
            return
        with Worker() as worker:
            said = feedback.explain(worker, self.encoding, *failure, self.settings)
        if not said.findings:
            return
        self.feedback[said.instance] = said.text()
        if not quiet:
            others = [verdict.name for _, verdict in failed if verdict.name != said.instance]
            print(f"\n{said.section(others, self._style)}\n")


def _write_reports(check: Check, args: argparse.Namespace) -> None:
    names = [path.name for path in check.suite.instances]
    if args.json:
        document = report.as_json(check.encoding.name, check.verdicts, len(names))
        print(json.dumps({**document, "feedback": check.feedback}), flush=True)
    if args.junit:
        from solvers.harness.junit import as_junit

        xml = as_junit(check.encoding.name, names, check.verdicts, check.feedback)
        write_atomically(args.junit, xml)
