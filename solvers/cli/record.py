"""`puzzlingo record`: store an encoding's answer sets as solution files."""

import argparse
from contextlib import closing
from pathlib import Path

from solvers.cli import console, suite_flags
from solvers.cli.console import Exit
from solvers.core.files import DIFFERS, write_atomically
from solvers.core.text import read_text
from solvers.core.words import plural, printable
from solvers.core.worker import Worker, in_parallel
from solvers.harness.checking import PRELOAD
from solvers.harness.program import load
from solvers.harness.recording import Recording, record
from solvers.harness.suite import plan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_running(parser)
    text = "replace solution files that differ"
    parser.add_argument("--overwrite", action="store_true", help=text)


def run(args: argparse.Namespace) -> int:
    settings, encoding = suite_flags.settings(args), suite_flags.encoding(args)
    instances, solutions = suite_flags.folders(args)
    if not args.instances and not args.solutions:
        solutions = instances.with_name("solutions")
    suite = plan(encoding, instances, solutions)

    def task(worker: Worker, instance: Path) -> Recording:
        return record(worker, encoding, load(instance), settings)

    codes: list[int] = []
    said: set[str] = set()
    with closing(in_parallel(task, suite.instances, args.jobs, PRELOAD)) as recordings:
        for instance, recording in zip(suite.instances, recordings, strict=True):
            if recording.text is not None:
                codes.append(_store(recording, suite.solution(instance), args.overwrite))
                continue
            errors = [error for error in recording.errors if recording.stopped or error not in said]
            said.update(errors)
            console.note("\n".join([f"{instance}: not recorded", *errors]).replace("\n", "\n    "))
            codes.append(Exit.STOPPED if recording.stopped else Exit.BAD_INPUT)
    return console.worst(codes)


def _store(recording: Recording, path: Path, overwrite: bool) -> int:
    unchanged = path.is_file() and read_text(path) == recording.text
    if path.exists() and not unchanged and not overwrite:
        console.error(f"{path}: {DIFFERS}")
        return Exit.BAD_INPUT
    if not unchanged:
        write_atomically(path, recording.text or "")
    answers = plural(recording.answers, "answer set")
    print(f"{printable(str(path))}: {answers}{', unchanged' if unchanged else ''}", flush=True)
    return Exit.OK
