"""Boards for the step solvers, and a replay of their steps that shares nothing with them."""

from collections import Counter
from itertools import product
from random import Random

from hypothesis import strategies as st

from solvers.play.reader import read
from solvers.puzzles.bridges.board import Bridge, BridgesBoard, BridgesSolution
from solvers.puzzles.bridges.steps import METHODS

HARBOUR = "10x10m2:a3a5c3a3d1a1c2h3a1b3a2c6b4c5a4a3b8a5h2j2c2a1a3d1a2c4a3b"


def board_of(given):
    return read(given, "bridges") if isinstance(given, str) else given


def steps_of(given, method):
    return list(METHODS[method](board_of(given)))


def moves_of(given, method):
    """The steps without the splits."""
    return [step for step in steps_of(given, method) if step.kind != "split"]


def replay(board, steps):
    """The bridges that the steps leave standing, going by their JSON fields alone."""
    built = Counter()
    for step in steps:
        if step.kind in ("add", "remove"):
            fields = step.details()
            link = tuple(fields["bridge"][:2]), tuple(fields["bridge"][2:])
            assert fields["count"] > 0
            built[link] += fields["count"] * (1 if step.kind == "add" else -1)
            assert 0 <= built[link] <= board.max_bridges
    return BridgesSolution(board, tuple(sorted(Bridge(*link, n) for link, n in (+built).items())))


@st.composite
def boards(draw):
    """Small boards of every variant. The clues count random bridges, so many can be solved."""
    rng = Random(draw(st.integers(0, 2**32)))
    cells = rng.sample(list(product(range(1, 5), range(1, 5))), rng.randint(1, 9))
    limit = rng.choice([1, 2, 2, 2, 3, 4])
    clues = dict.fromkeys(cells, 0)
    for link in BridgesBoard.of(clues).links():
        number = rng.choice([0, 1, *range(1, limit + 1)])
        for end in link:
            clues[end] += number
    vague = rng.choice([0, 0, 0.4])
    clues = {cell: None if rng.random() < vague else max(1, n) for cell, n in clues.items()}
    return BridgesBoard.of(clues, (4, 4), limit, no_cycles=rng.random() < 0.25)


def lattice(side, rng):
    """A full square of islands whose clues count random bridges: a board that needs guesses."""
    clues = dict.fromkeys(product(range(1, side + 1), repeat=2), 0)
    for link in BridgesBoard.of(clues).links():
        number = rng.choice([0, 1, 1, 1, 2])
        for end in link:
            clues[end] += number
    return BridgesBoard.of({cell: clue for cell, clue in clues.items() if clue})
