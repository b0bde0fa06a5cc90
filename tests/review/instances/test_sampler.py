"""Drawing from a space, and shrinking within it."""

from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from solvers.course.builtin import open_assignment
from solvers.engine.control import answer_sets, new_control
from solvers.review import model
from solvers.review.instances.sampler import Sampler
from solvers.review.instances.shrinker import shrink
from solvers.review.space import Instance
from tests.support.encodings import program
from tests.support.folders import COLOURING, LATIN, opened


def by_plain_clingo(space, size):
    options = ["0", *(f"-c{name}={value}" for name, value in size.items())]
    control = new_control(space.program, options=options)
    control.ground([("base", [])])
    return {frozenset(map(str, atoms)) for atoms in answer_sets(control)}


@pytest.mark.parametrize(
    ("name", "size", "count"),
    [
        ("light", {"r": 1, "c": 2}, 7**2),
        ("bridges", {"r": 1, "c": 1}, 2 * (10 + 6 + 10 + 14 + 18)),
        ("pipes", {"r": 1, "c": 3}, 3 * 7**2),
        ("square1", {"ends": 1}, 29**2 + 1),
    ],
)
def test_a_puzzles_space_holds_every_board_and_its_puzzle_draws_them(name, size, count):
    assignment = open_assignment(name)
    every = Sampler(assignment).every(size, 1000)
    assert len(every) == count
    for instance in every[:: count // 7]:
        assert assignment.view(program(assignment.space.instance(*instance)), None, ()).caption


def test_draws_are_seeded_legal_and_mixed(tmp_path):
    latin, size = opened(tmp_path, LATIN), {"n": 3}
    first, again, other = (Sampler(latin, seed) for seed in (1, 1, 2))
    drawn = [first.draw(size) for _ in range(40)]
    assert drawn[:5] == [again.draw(size) for _ in range(5)] != [other.draw(size) for _ in range(5)]
    for _, atoms in drawn:  # at most one given in a cell
        assert len({atom[:10] for atom in atoms}) == len(atoms)
    counts = Counter(
        len(model.solve(latin, latin.space.instance(*i), 2).solutions.witnesses) for i in drawn
    )
    assert min(counts[0], counts[1], counts[2]) >= 4
    assert len({len(atoms) for _, atoms in drawn}) > 5


def test_an_instance_is_held_just_if_the_space_has_it(tmp_path):
    colouring, size = opened(tmp_path, COLOURING), {"n": 3, "k": 1}
    edges = [f"e({x},{y})" for x in (1, 2, 3) for y in (1, 2, 3) if x != y]
    subsets = [
        frozenset(edge for edge, kept in zip(edges, bits, strict=True) if kept)
        for bits in product((0, 1), repeat=6)
    ]
    held = {each for each in subsets if Sampler(colouring).holds(Instance(size, tuple(each)))}
    assert held == by_plain_clingo(colouring.space, size)


def test_shrinking_never_leaves_the_space(tmp_path):
    colouring = opened(tmp_path, COLOURING)
    start = Instance({"n": 4, "k": 3}, ("e(1,2)", "e(1,3)", "e(2,4)", "e(4,3)"))
    asked = []

    def has_backward_edge(instance):
        asked.append(instance)
        return any(atom[2] > atom[4] for atom in instance.atoms)

    assert list(shrink(colouring, start, has_backward_edge))[-1] == ({"n": 2, "k": 1}, ("e(2,1)",))
    for size, atoms in asked:
        assert colouring.space.covers(size)
        assert frozenset(atoms) in by_plain_clingo(colouring.space, size)


@pytest.mark.parametrize("name", ["bridges", "pipes", "square1"])
def test_a_puzzles_own_samples_are_seeded_and_their_cuts_end(name):
    samples, random = open_assignment(name).samples, Random(0)
    drawn = [samples.draw(Random(seed)) for seed in range(6)]
    assert drawn == [samples.draw(Random(seed)) for seed in range(6)]
    for instance in drawn:
        seen = []
        while cuts := list(islice(samples.simpler(instance), 4)):
            seen.append(instance)
            instance = random.choice(cuts)
            assert instance not in seen
