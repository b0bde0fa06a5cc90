"""`puzzlingo record`: store an encoding's answer sets as solution files."""

import argparse
from pathlib import Path

from solvers.base.errors import InputError, Place
from solvers.base.files import DIFFERS, write_atomically
from solvers.base.progress import Progress
from solvers.base.text import decode, read_bytes, tidy
from solvers.base.words import plural, printable
from solvers.cli import console, suite_flags
from solvers.cli.console import Exit
from solvers.engine.program import Program, load
from solvers.engine.workers import Workers
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.expected import MAX_SOLUTION_BYTES, read_expected
from solvers.harness.recorder import Recording, record
from solvers.harness.settings import Settings
from solvers.harness.suite import Suite, plan

_HEAVY = "the instance is too heavy for the model"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suite_flags.add_running(parser, "the encoding (default: the assignment's model)")
    text = "any answer set will do, so store a sample where they are very many"
    parser.add_argument("-cor", "--correct", action="store_true", help=text)
    text = "replace solution files that differ"
    parser.add_argument("--overwrite", action="store_true", help=text)


def run(args: argparse.Namespace, progress: Progress) -> int:
    encoding, settings, suites = _job(args)
    targets = {path: suite.solution(path) for suite in suites for path in suite.instances}

    def task(instance: Path) -> Recording:
        return record(workers, encoding, load(instance), settings)

    codes: list[int] = []
    said: set[str] = set()
    with Workers(args.jobs) as workers:
        recordings = workers.map(task, targets)
        for instance, target in targets.items():
            progress(f"recording {instance.name}", len(codes), len(targets))
            recording = next(recordings)
            if recording.text is not None:
                codes.append(_store(recording, target, args.overwrite))
                continue
            if recording.heavy and target.is_file() and not args.overwrite:
                print(f"{printable(str(target))}: kept; {_HEAVY}", flush=True)
                codes.append(Exit.OK)
                continue
            errors = [error for error in recording.errors if recording.stopped or error not in said]
            said.update(errors)
            console.note("\n".join([f"{instance}: not recorded", *errors]).replace("\n", "\n    "))
            codes.append(Exit.STOPPED if recording.stopped else Exit.BAD_INPUT)
    return console.worst(codes)


def _job(args: argparse.Namespace) -> tuple[Program, Settings, list[Suite]]:
    suite_flags.assume_here(args)
    opened = None if args.assignment is None else suite_flags.assignment(args, tests=False)
    settings = opened.settings if opened else suite_flags.settings(args)
    if args.optimize and not args.correct:  # a file then has every optimum
        settings = settings._replace(mode=AnswerMode.ALL_OPTIMAL)
    if args.encoding or not opened:
        encoding = suite_flags.encoding(args)
    elif not (encoding := opened.model):
        raise InputError("there is no model.lp to record from", Place(str(opened.name)))
    instances, solutions = suite_flags.folders(args, opened)
    if not args.instances and not args.solutions:
        solutions = instances.with_name("solutions")
    if opened and opened.secret and not (args.instances or args.solutions):
        return encoding, settings, [suite for suite in (opened.public, opened.secret) if suite]
    return encoding, settings, [plan(opened.file if opened else encoding, instances, solutions)]


def _store(recording: Recording, path: Path, overwrite: bool) -> int:
    readable = path.is_file() and path.stat().st_size <= MAX_SOLUTION_BYTES
    stored = read_bytes(path, MAX_SOLUTION_BYTES) if readable else b""
    unchanged = readable and tidy(decode(stored)) == recording.text
    if path.exists() and not unchanged and not overwrite:
        if _agrees(stored, recording):
            more = "; --overwrite adds the optional ones" * bool(recording.optional)
            print(f"{printable(str(path))}: kept; it has the same answer sets{more}", flush=True)
            return Exit.OK
        console.error(f"{path}: {DIFFERS}")
        return Exit.BAD_INPUT
    if not unchanged:
        write_atomically(path, recording.text or "")
    answers = "a sample of " * recording.partial + plural(recording.answers, "answer set")
    answers += f" and {recording.optional:,} optional" * bool(recording.optional)
    print(f"{printable(str(path))}: {answers}{', unchanged' if unchanged else ''}", flush=True)
    return Exit.OK


def _agrees(stored: bytes, recording: Recording) -> bool:
    """Whether a file, such as a course's own, lists just these answers in another form."""
    try:
        old, new = (read_expected(each, "") for each in (stored, (recording.text or "").encode()))
    except InputError:
        return False
    is_whole = not (old.partial or old.doubt or old.lone or old.abridged or new.partial)
    return is_whole and not old.readings and (old.answers, old.cost) == (new.answers, new.cost)
