"""A tiny assignment's folder, on which every command is quick."""

from tests.support.suites import solution, write

MANIFEST = 'file = "pick.lp"\ntimeout = 10\n\n[sizes]\nn = [1, 3]\n'
MODEL = """\
#defined banned/1.
% Generate: one item is picked.
{ pick(X) : item(X) } = 1.
% Test: no banned item is picked.
:- pick(Hush), banned(Hush).
#show pick/1.
"""
SPACE = "item(1..n).\n{ banned(Mum) } :- item(Mum).\n#show item/1.\n#show banned/1.\n"
RIGHT = "1 { pick(I) : item(I), not banned(I) } 1.\n#show pick/1.\n"
LOOSE = "1 { pick(I) : item(I) } 1.\n#show pick/1.\n"  # right on the public test
PUBLIC = {
    "instances/open.lp": "item(1..2).\n",
    "solutions/open.json": solution("pick(1)", "pick(2)"),
}
SECRET = {
    "secret/instances/trap.lp": "item(7001;7002). banned(7001).\n",
    "secret/solutions/trap.json": solution("pick(7002)"),
}


def picking(folder, *more):
    """The folder with no tests, then with these further files. None leaves one out."""
    files = {"assignment.toml": MANIFEST, "model.lp": MODEL, "space.lp": SPACE}
    for each in more:
        files |= each
    return write(folder, {name: text for name, text in files.items() if text is not None})


def snapshot(folder):
    """Every file's bytes, by its relative name."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
