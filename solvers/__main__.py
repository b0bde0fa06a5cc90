"""`python -m solvers` is the `puzzlingo` command."""

from solvers.cli.main import run

run()
