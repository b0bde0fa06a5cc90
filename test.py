"""Check an ASP encoding against JSON solutions: python test.py -e asp/light.lp"""

import sys

try:
    from solvers.cli.main import run
except ModuleNotFoundError:
    print("error: install puzzlingo first: python -m pip install PATH_TO_IT", file=sys.stderr)  # noqa: T201
    sys.exit(2)

if __name__ == "__main__":
    run(["test", *sys.argv[1:]], program="test.py")
