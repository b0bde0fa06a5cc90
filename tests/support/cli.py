"""Running the command line from a test."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from solvers.cli.main import main

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def _stream(data=b""):
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n", write_through=True)


def run(*argv, stdin="", merged=False):
    """Run a command in this process. If `merged`, `out` has both streams, as a terminal does."""
    out, err = _stream(), _stream()
    given = _stream(stdin.encode() if isinstance(stdin, str) else stdin)
    with (
        redirect_stdout(out),
        redirect_stderr(out if merged else err),
        mock.patch("sys.stdin", given),
    ):
        code = main([str(word) for word in argv])
    return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spawn(*argv, stdin="", cwd=None, env=None, module="solvers"):
    """Run a command in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-m", module, *map(str, argv)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **(env or {})},
        timeout=150,
    )
    return Ran(done.returncode, done.stdout, done.stderr)
