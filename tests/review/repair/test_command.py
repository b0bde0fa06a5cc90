"""`repair` mends each kind of mistake in the student's own text, and tells it in steps."""

import json
from itertools import combinations, product
from pathlib import Path

import clingo
import pytest

from solvers.course.builtin import open_assignment
from solvers.diagnosis.finding import Finding
from solvers.diagnosis.span import Span
from solvers.engine.budget import Budget
from solvers.review.repair import repairer
from solvers.review.repair.attempt import attempt
from solvers.review.repair.repairer import repair
from solvers.review.repair.report import Repair
from tests.support.cli import run
from tests.support.encodings import ENCODINGS, program
from tests.support.folders import COLOURING, COVER, PAINTS, opened
from tests.support.suites import solution, write

# A short proof is as good here, since brute force checks each repair.
SMALL = COLOURING | {"assignment.toml": COLOURING["assignment.toml"].replace("[2, 4]", "[2, 3]")}
TEST = ":- e(X,Y), paint(X,C), paint(Y,C).\n"
SLIP = PAINTS.replace("paint(Y,C).", "not paint(Y,C).")

# The old text, the new one, the faulty line (None for a missing rule), words of the hint.
MISTAKES = {
    "a missing dot": ("node(X).", "node(X)", 2, "dot"),
    "another language's sign": ("node(X;Y) :-", "node(X;Y) :=", 1, ":-"),
    "an unsafe variable": (" = 1 :- node(X).", " = 1.", 2, "node(X)"),
    "a misspelt predicate": ("1 :- node(X)", "1 :- ndoe(X)", 2, "ndoe/1"),
    "another name for an input": (":- e(X,Y), paint", ":- edge(X,Y), paint", 3, "edge/2"),
    "a domain that is never defined": ("node(X;Y) :- e(X,Y).\n", "\n", None, "node/1"),
    "a lower bound alone": ("{ paint(X,1..k) } = 1", "1 { paint(X,1..k) }", 2, "bound"),
    "a not too many": ("paint(Y,C).", "not paint(Y,C).", 3, "not"),
    "a missing constraint": (TEST, "", None, "neighbours differ in colour"),
}


def mended(workers, assignment, text):
    return repair(workers, assignment, program(text), [], Budget.worth(600), {"mine.lp": text})


def answers(text):
    control = clingo.Control(["0", "--warn=none"])
    control.add(text)
    control.ground()
    with control.solve(yield_=True) as models:
        return {frozenset(map(str, model.symbols(shown=True))) for model in models}


def colours_rightly(text):
    """On every graph of three nodes, with its edges either way round."""
    ways = [((), ((x, y),), ((y, x),)) for x, y in combinations((1, 2, 3), 2)]
    for parts, k in product(list(product(*ways))[1:], (1, 2, 3)):
        edges = [edge for part in parts for edge in part]
        nodes = sorted({node for edge in edges for node in edge})
        maps = (dict(zip(nodes, c, strict=True)) for c in product((1, 2, 3)[:k], repeat=len(nodes)))
        legal = (m for m in maps if all(m[x] != m[y] for x, y in edges))
        right = {frozenset(f"paint({x},{c})" for x, c in m.items()) for m in legal}
        given = answers(text + f"#const k={k}." + "".join(f"e({x},{y})." for x, y in edges))
        if not given <= right or bool(given) != bool(right):
            return False
    return True


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_found_and_mended_by_one_line(workers, tmp_path, mistake):
    old, new, line, words = MISTAKES[mistake]
    assert old in PAINTS
    text = PAINTS.replace(old, new)
    job = attempt, opened(tmp_path, SMALL), program(text), [], {"mine.lp": text}
    *_, result = workers.stream(*job, budget=Budget.worth(600))
    assert (result.result, result.suspects[0].span.line, len(result.edits)) == ("repaired", line, 1)
    assert words in " ".join(result.text("what").split())
    assert mistake != "a missing constraint" or "paint(Y" not in result.text("what")
    assert colours_rightly(result.repaired)


def test_a_small_budget_still_finds_a_fault_by_proof(workers):
    text = (ENCODINGS / "bridges-wrong" / "no_connectivity.lp").read_text(encoding="utf-8")
    job = attempt, open_assignment("bridges"), program(text), [], None
    *_, result = workers.stream(*job, budget=Budget.worth(1))
    assert result.symptom == "Your encoding gives an answer that is no solution."


def test_the_oracle_tells_wrong_from_right():
    assert (colours_rightly(PAINTS), colours_rightly(SLIP)) == (True, False)


def test_an_optimisation_is_mended(workers, tmp_path):
    right = COVER["model.lp"]
    result = mended(workers, opened(tmp_path, COVER), right.replace("#minimize", "#maximize"))
    assert result.repaired == right


def test_the_model_in_place_of_everything_is_no_repair(workers, tmp_path):
    result = mended(workers, opened(tmp_path, SMALL), "#show paint/2.\n")
    assert (result.result, result.repaired) in (("located", None), ("wrong", None))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, SMALL))
    return tmp_path


def command(text, *flags):
    Path("mine.lp").write_bytes(text.encode())
    return run("repair", "-a", ".", "-t", 600, *flags)


def test_a_round_that_finds_nothing_keeps_the_suspects_of_the_last(workers, tmp_path, monkeypatch):
    suspects = (Finding("suspect", "Look here.", span=Span("mine.lp", 3)),)
    rounds = iter([Repair("repaired", suspects, standalone=SLIP), Repair("wrong")])
    monkeypatch.setattr(repairer, "_searched", lambda *_: next(rounds))
    found = mended(workers, opened(tmp_path, SMALL), SLIP)
    assert (found.result, found.suspects, next(rounds, None)) == ("located", suspects, None)


def test_a_right_encoding_is_left_alone(folder):
    ran = command(PAINTS, "--json", "-o", "new.lp")
    assert (ran.code, json.loads(ran.out)["result"]) == (0, "right")
    assert not (folder / "new.lp").exists()


def test_a_right_encoding_that_is_too_long_is_refused_and_not_called_wrong(folder):
    ran = command(PAINTS + "unused(1).\n" * 10_000, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert "past the limit of 100,000 characters" in ran.err


def test_only_the_last_level_shows_a_rule(folder):
    text = PAINTS.replace(TEST, "")
    where = command(text, "--level", "where").out
    told = json.loads(command(text, "--json", "--level", "what").out)
    assert "Not met: neighbours differ in colour" in where
    assert ("Add one" in where, "Add one" in str(told)) == (False, True)
    assert "paint(Y" not in where
    assert "paint(Y" not in str(told)
    assert not {"edits", "repaired"} & set(told)


def test_comments_layout_and_line_ends_stay_and_the_encoding_is_not_changed(folder):
    def typed(text):
        spread = text.replace("e(X,Y), paint", "e(X,Y),   % Größe\n\t%* a\n b *% paint")
        return f"% mine\n{spread}".replace("\n", "\r\n")

    ran = command(typed(SLIP), "-o", "new.lp")
    assert (ran.code, "+ b *% paint(X,C), paint(Y,C)." in ran.out) == (1, True)
    assert "proved right on every instance of n=3,k=3" in " ".join(ran.out.split())
    assert (folder / "new.lp").read_bytes() == typed(PAINTS).encode()
    assert (folder / "mine.lp").read_bytes() == typed(SLIP).encode()


def test_no_file_is_replaced_unasked(folder):
    write(folder, {"new.lp": "mine."})
    assert [command(SLIP, "-o", name).code for name in ("mine.lp", "model.lp", "new.lp")] == [2] * 3
    assert [(folder / name).read_text() for name in ("mine.lp", "new.lp")] == [SLIP, "mine."]


def test_without_a_space_there_are_suspects_but_no_edit(folder):
    write(folder, {"instances/a.lp": "#const k=2. e(1,2).", "assignment.toml": 'file = "mine.lp"'})
    (folder / "space.lp").unlink()
    told = json.loads(command(SLIP, "--json").out)
    assert (told["result"], told["suspects"][0]["line"], told["edits"]) == ("located", 3, [])


def test_a_stale_solution_file_blames_no_right_encoding(folder):
    stale = solution("paint(1,1) paint(2,1)")
    write(folder, {"instances/a.lp": "#const k=2. e(1,2).", "solutions/a.json": stale})
    ran = command(PAINTS)
    assert (ran.code, ran.out) == (2, "")
    assert "a.json: it is stale" in ran.err
