"""The prover against brute force. PUZZLINGO_PAIRS=20000 asks for a longer run."""

import os
from collections import Counter
from random import Random

import pytest

from solvers.engine.program import from_text
from solvers.review.proof import hunt
from solvers.review.proof.prover import Prover
from tests.support import random_programs as programs

PAIRS = int(os.environ.get("PUZZLINGO_PAIRS", "320"))
UNCOVERED = ("#external", "#edge", "#project", "--project", "integers", "bounded choice")


def outcome(seed, answers):
    random = Random(f"{answers}/{seed}")
    model, encoding = programs.pair(random, answers)
    options = ["--project"] * (random.random() < 0.25)
    story = f"seed {seed} {options}\n{model}\n--- against ---\n{encoding}"
    assignment = programs.assignment(model, answers, options=options)
    decision = Prover(assignment, {}).compare(from_text(encoding, "e.lp"), 60)

    def is_right(facts):
        return programs.is_right(model, encoding, facts, answers, options)

    if decision.result == "unknown":
        assert any(word in decision.why for word in (*UNCOVERED, "reports an error")), story
    elif decision.result == "proved":
        assert all(map(is_right, programs.INSTANCES)), story
    else:
        assert set(decision.facts) in map(set, programs.INSTANCES), story
        # What these two drop depends on the order of the search, so a run may get away with it.
        by_chance = options or (answers == "all" and ":~" in encoding)
        assert by_chance or not is_right(decision.facts), f"{decision}\n{story}"
    return decision.result


@pytest.mark.parametrize("answers", programs.MODES)
def test_random_pairs_are_decided_as_brute_force_does(answers, monkeypatch):
    pairs = PAIRS // len(programs.MODES)
    results = Counter(outcome(seed, answers) for seed in range(0, pairs, 2))
    monkeypatch.setattr(hunt, "_GLANCE", 0)  # so that even these tiny searches go case by case
    results.update(outcome(seed, answers) for seed in range(1, pairs, 2))
    assert min(results["proved"], results["refuted"]) > pairs / 8, results
    assert results["unknown"] < pairs / 5, results
