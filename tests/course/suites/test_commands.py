"""`assignment new`, `suite` and `check`."""

import json
import re
from itertools import permutations, product

import pytest

from solvers.course.examples import EXAMPLES
from solvers.course.suites import candidates, mutant_tests
from solvers.engine.budget import Budget
from solvers.engine.program import shipped_path
from solvers.review.space import Instance
from tests.support.cli import run
from tests.support.folders import LATIN, opened
from tests.support.picking import (
    LOOSE,
    MANIFEST,
    MODEL,
    PUBLIC,
    RIGHT,
    SECRET,
    SPACE,
    picking,
    snapshot,
)
from tests.support.suites import ENDLESS_GROUNDING, solution, write


@pytest.fixture(autouse=True)
def smaller_search(monkeypatch):
    monkeypatch.setattr(candidates, "_DRAWS", 15)
    monkeypatch.setattr(candidates, "_LARGE_DRAWS", 2)
    monkeypatch.setattr(mutant_tests, "_MOST_MUTANTS", 20)


def stored(folder):
    """Each test's text and its answers."""
    for path in sorted(folder.glob("instances/*.lp")):
        call = json.loads((folder / f"solutions/{path.stem}.json").read_text())["Call"][-1]
        yield path.read_text(), {frozenset(each["Value"]) for each in call.get("Witnesses", [])}


def facts(text, name):
    found = re.findall(rf"\b{name}\(([\d,]+)\)\.", text)
    return [tuple(map(int, each.split(","))) for each in found]


def colourings(text):
    nodes, k = [x for (x,) in facts(text, "node")], int(re.search(r"k=(\d+)", text)[1])
    nodes += [
        x for last in re.findall(r"node\(1\.\.(\d+)\)", text) for x in range(1, int(last) + 1)
    ]
    partial = [{}]
    for node in nodes:
        grown = ({**given, node: c} for given in partial for c in range(1, k + 1))
        edges = facts(text, "edge")
        partial = [g for g in grown if all(g.get(x, -1) != g.get(y, -2) for x, y in edges)]
    return {frozenset(f"colour({x},{c})" for x, c in given.items()) for given in partial}


def packings(text):
    items, ((capacity,),) = facts(text, "item"), facts(text, "capacity")
    subsets = ([i for i in each if i] for each in product(*((None, item) for item in items)))
    fitting = [each for each in subsets if sum(w for _, w, _ in each) <= capacity]
    best = max(sum(v for *_, v in each) for each in fitting)
    optimal = (each for each in fitting if sum(v for *_, v in each) == best)
    return {frozenset(f"pack({i})" for i, *_ in each) for each in optimal}


def sudokus(text):
    ((s,),), givens = facts(text, "box_size"), facts(text, "given")
    grids = [[]]
    for r in range(s * s):
        fixed = [(c - 1, v) for row, c, v in givens if row == r + 1]
        rows = [p for p in permutations(range(1, s * s + 1)) if all(p[c] == v for c, v in fixed)]
        grids = [
            [*grid, row]
            for grid in grids
            for row in rows
            if not any(
                c == (d := above.index(v)) or (r // s, c // s) == (q // s, d // s)
                for q, above in enumerate(grid)
                for c, v in enumerate(row)
            )
        ]
    cells = list(product(range(s * s), repeat=2))
    return {frozenset(f"value({r + 1},{c + 1},{g[r][c]})" for r, c in cells) for g in grids}


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_stores_what_brute_force_finds(tmp_path, example):
    assert run("assignment", "new", tmp_path, "--like", example).code == 0
    assert snapshot(tmp_path) == snapshot(shipped_path(f"assignments/{example}"))
    solve = {"colouring": colourings, "knapsack": packings, "sudoku": sudokus}[example]
    small = [test for test in stored(tmp_path) if len(test[0]) < 200 and "size(3)" not in test[0]]
    assert len(small) >= 3
    for text, answers in small:
        assert solve(text) == answers, text
    assert run("test", "-a", tmp_path, "-e", tmp_path / "model.lp").code == 0


def test_new_keeps_what_is_there_and_knows_its_examples(tmp_path):
    write(tmp_path, {"mine/model.lp": "a.", "clone/.git/HEAD": ""})
    assert run("assignment", "new", tmp_path / "mine").code == 2
    assert snapshot(tmp_path / "mine") == {"model.lp": b"a."}
    assert run("assignment", "new", tmp_path / "clone").code == 0
    assert (
        "did you mean sudoku?" in run("assignment", "new", tmp_path / "x", "--like", "soduku").err
    )
    assert "--secret belongs to" in run("assignment", "new", tmp_path / "x", "--secret").err
    assert not (tmp_path / "x").exists()


def test_a_suite_catches_mistakes_and_never_overwrites(tmp_path):
    mine = {"instances/edge01.lp": "item(9).", "solutions/edge01.json": solution("pick(9)")}
    folder = picking(tmp_path / "a", mine, {"solutions/edge02.json": "an orphan"})
    before = snapshot(folder)
    assert run("assignment", "suite", folder).code == 0
    after = snapshot(folder)
    assert before.items() < after.items()
    tests = list(stored(folder))
    for text, answers in tests:
        allowed = set(facts(text, "item")) - set(facts(text, "banned"))
        assert answers == {frozenset([f"pick({x})"]) for (x,) in allowed}
    assert not all(answers for _, answers in tests)
    assert max(len(facts(text, "item")) for text, _ in tests) > 3

    assert "Added 0 tests" in run("assignment", "suite", folder).out
    assert snapshot(folder) == after
    assert run("assignment", "check", folder).code == 0

    assert run("assignment", "suite", folder, "--secret").code == 0
    hidden = {text for text, _ in stored(folder / "secret")}
    assert hidden
    assert not hidden & {text for text, _ in tests}


def test_a_class_adds_what_catches_its_wrong_passes(tmp_path, monkeypatch):
    monkeypatch.setattr("solvers.course.suites.builder.SuiteBuilder.add_own", lambda *_: NO_MUTANTS)
    folder = picking(tmp_path / "a", PUBLIC)
    pile = {"a.lp": RIGHT, "b.lp": LOOSE, "c.lp": LOOSE + "c.", "d.lp": "oops"}
    monkeypatch.chdir(write(tmp_path / "class", pile))
    ran = run("assignment", "suite", folder, "--from", ".")
    assert "Added 1 test." in ran.out
    assert "b passed the other tests and is wrong" in ran.out
    assert [run("test", "-a", folder, "-e", name).code for name in ("a.lp", "c.lp")] == [0, 1]


def test_a_stale_file_does_not_excuse_the_class(tmp_path, monkeypatch):
    monkeypatch.setattr("solvers.course.suites.builder.SuiteBuilder.add_own", lambda *_: NO_MUTANTS)
    folder = picking(tmp_path / "a", PUBLIC, {"solutions/open.json": solution("pick(1)")})
    ran = run("assignment", "suite", folder, "--from", write(tmp_path / "class", {"b.lp": LOOSE}))
    assert (ran.code, ran.out) == (2, "")
    assert "open.json: it is stale" in ran.err


NO_MUTANTS = mutant_tests.MutantTally([])
HIDDEN_GUESS = {"model.lp": MODEL + "{ coin }."}


@pytest.mark.parametrize(
    ("files", "kind", "file"),
    [
        ({"solutions/open.json": solution("pick(1)")}, "stale", "open.json"),
        ({"solutions/open.json": solution("pick(3)", more=True)}, "stale", "open.json"),
        ({"solutions/open.json": solution("pick(1)", more=True)}, "partial", "open.json"),
        ({"solutions/open.json": None}, "missing", "open.json"),
        (HIDDEN_GUESS, "duplicates", "model.lp"),
        ({"space.lp": SPACE + ":- item(1)."}, "empty", "space.lp"),
        ({"space.lp": SPACE.replace("#show banned/1.", "")}, "lacking", "space.lp"),
        (dict.fromkeys([*PUBLIC, *SECRET]), "untested", "a"),
    ],
)
def test_check_names_the_problem(tmp_path, monkeypatch, files, kind, file):
    monkeypatch.setattr(mutant_tests.Mutants, "tally", lambda *_: NO_MUTANTS)
    ran = run("assignment", "check", picking(tmp_path / "a", PUBLIC, SECRET, files), "--json")
    ((problem,),) = [report["problems"] for report in ran.json_lines]
    assert (ran.code, problem["kind"], problem["file"].endswith(file)) == (1, kind, True)


def test_a_template_of_another_problem_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(mutant_tests.Mutants, "tally", lambda *_: NO_MUTANTS)
    picking(tmp_path, PUBLIC, {"template.lp": "#show colour/2."})
    said = "template.lp: it shows colour, but the model shows pick"
    assert said in run("assignment", "check", tmp_path).out
    pack = "assignment", "pack", tmp_path, "--for", "students", "-o", tmp_path / "a.zip"
    assert said in run(*pack).err


def test_a_planted_instance_has_few_solutions_where_chance_finds_none(tmp_path):
    (found,) = candidates._draw_planted(opened(tmp_path, LATIN), {"n": 6}, "0", Budget())
    assert 1 <= found.answers <= 100
    assert len(facts(found.facts, "given")) < 36


def test_a_large_test_leaves_time_for_a_count_of_all_cells(tmp_path):
    model = "{ q(R,1..n) } = 1 :- R = 1..n. :- q(R,_), hole(R). :- q(R,C), q(S,C), R < S."
    manifest = 'file = "q.lp"\nconstants = ["n"]\n[sizes]\nn = [1, 3]'
    rooks = opened(
        tmp_path, {}, toml=manifest, model=f"{model} #show q/2.", space="hole(n). #show hole/1."
    )
    easy = [candidates._easy(rooks, Instance({"n": n}, (f"hole({n})",)), Budget()) for n in (4, 14)]
    assert list(map(len, easy)) == [1, 0]


def test_check_names_the_mutants_that_pass(tmp_path):
    ran = run("assignment", "check", picking(tmp_path, PUBLIC))
    assert ran.code == 1
    assert "model.lp:5: the tests miss the mutant in which this rule is dropped" in ran.out
    (tmp_path / "space.lp").unlink()
    ran = run("assignment", "check", tmp_path)
    assert (ran.code, "model.lp:5: the tests miss" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("action", "files", "said"),
    [
        ("check", {"model.lp": MODEL + "p(X) :- not q(X)."}, "model.lp:7"),
        ("suite", {"space.lp": SPACE + "oops"}, "space.lp:5"),
        ("suite", {"space.lp": None}, "space.lp"),
        ("check", {"instances/open.lp": "item(1).\nitem(2"}, "open.lp:2"),
        ("check", {"solutions/open.json": "{"}, "open.json:1"),
        ("check", {"assignment.toml": "timeuot = 1\n" + MANIFEST}, "did you mean timeout?"),
        ("check", {"space.lp": SPACE + ENDLESS_GROUNDING}, r"space.lp: .*teacher's file"),
        ("suite", {"model.lp": MODEL + ENDLESS_GROUNDING}, r"model.lp: .*teacher's file"),
    ],
)
def test_a_broken_folder_gets_one_error(tmp_path, action, files, said):
    quick = {"assignment.toml": MANIFEST.replace("10", "0.3")}
    before = snapshot(picking(tmp_path, PUBLIC, quick, files))
    ran = run("assignment", action, tmp_path)
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert re.search(said, ran.err), ran.err
    assert snapshot(tmp_path) == before
