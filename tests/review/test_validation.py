"""A slip of the teacher stops a command before it gives a verdict or a mark."""

import shutil

import pytest

from solvers.course.builtin import open_assignment
from solvers.engine.program import shipped_path
from solvers.engine.workers import Workers
from solvers.review import mismatches, validation
from tests.support.classes import grades
from tests.support.cli import run
from tests.support.suites import PICK, picks, solution, write

LAX = "{ colour(X,1..k) } = 1 :- node(X).\n#show colour/2.\n"
COMMANDS = {
    "prove": "prove -a task -e class/lax.lp -j 1",
    "refute": "refute -a task -e class/lax.lp",
    "repair": "repair -a task -e class/lax.lp",
    "grade": "grade class -a task -o out -j 1",
    "hand-out": "assignment pack task --for students -o out.zip",
    "autograder": "assignment pack task --for gradescope -o out.zip",
}


@pytest.fixture(autouse=True)
def task(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"class/lax.lp": LAX}))
    return shutil.copytree(shipped_path("assignments/colouring"), tmp_path / "task")


def change(task, name, old, new):
    text = (task / name).read_text("utf-8")
    assert old in text
    (task / name).write_text(text.replace(old, new), "utf-8")


def refusal(task, command):
    ran = run(*COMMANDS[command].split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1), ran
    assert sorted(path.name for path in task.parent.iterdir()) == ["class", "task"]
    return ran.err.replace("\\", "/")


def misfits(task):
    assignment = open_assignment(task)
    instances = [case.instance for case in assignment.public.tests()]
    found = mismatches.of_constants(assignment, instances)
    return [*map(str, found or mismatches.of_predicates(assignment, instances))]


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("assignment.toml", 'constants = ["k"]', "", 'model.lp:12; write constants = ["k"]'),
        ("assignment.toml", "n = [", "m = [", "toml:8: [sizes] names m, which is no constant"),
        ("assignment.toml", "n = [1, 5]", "", "space.lp:5: n stands for a number, but only"),
        ("assignment.toml", "n = [1, 5]", "n = [1, 1]", "no answer set has it at these [sizes]"),
        ("model.lp", "#show", ":- #count { X : node(X) } > n. #show", "n is not in constants"),
        ("model.lp", "#show", ":- node(X), n < X. #show", "n is not in constants"),
        ("model.lp", "#show", ":- node(top+1). #show", "and top = [FROM, TO] under [sizes]"),
        ("model.lp", "#show", "most(n). :- most(N), node(X), X > N. #show", "n is not in const"),
        ("model.lp", "#show", "#const n=9. :- node(X), X > n. #show", "n is not in constants"),
        ("model.lp", "#show", ":- node(X), X > top. #show", "top is not in constants"),
        ("model.lp", "edge(X,Y), c", "arc(X,Y), c", "lacks the predicate arc/2"),
        ("space.lp", "node(1..n).", "node(m). other(n).", "m stands for a number"),
        ("instances/ring.lp", "#const k=2.", "", "ring.lp: the model needs the constant k"),
        ("space.lp", "#show edge/2", "#show edge/1", "lonely.lp has; add #show edge/2."),
        ("space.lp", "edge", "arc", "derive it, and add #show edge/2."),
        ("space.lp", "#show edge/2", ":- edge(X,Y), node(Y). #show edge/2", "lacks the predicate"),
    ],
)
def test_a_space_that_cannot_mean_what_the_model_needs(task, name, old, new, words):
    change(task, "assignment.toml", "words =", "# words =")  # they name the sizes too
    change(task, name, old, new)
    assert words in misfits(task)[0]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("model.lp", "#show", "way(n;s). far(inf). :- far(D), node(X), D < X. #show"),
        ("model.lp", "#show", "#const most=9. :- node(most+1). #show"),
        ("model.lp", "#show", "#defined fixed/2. :- fixed(X,C), not colour(X,C). #show"),
        ("model.lp", "#show", "line(n,X) :- node(X). line(c,X) :- node(X). #show"),
        ("model.lp", "#show", "#include <incmode>. #program step(t). at(t) :- at(t-1). #show"),
        ("space.lp", "node(1..n).", "#const n=3. node(1..n)."),
        (
            "instances/ring.lp",
            "node(1..5).",
            "#const last=5. helper(1..last). node(X) :- helper(X).",
        ),
    ],
)
def test_what_only_looks_like_such_a_slip(task, name, old, new):
    change(task, name, old, new)
    assert misfits(task) == []


def test_an_input_that_is_not_shown_is_found_before_there_are_tests(task):
    shutil.rmtree(task / "instances")
    change(task, "space.lp", "#show edge/2", "#show edge/1")
    change(task, "model.lp", "#show", "edge(Y,X) :- edge(X,Y). #show")
    with Workers() as workers, pytest.raises(ValueError, match="lacks the predicate edge/2"):
        validation.validate(workers, open_assignment(task))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_checks_the_space(task, command):
    change(task, "space.lp", "#show edge/2", "#show edge/1")
    assert "task/space.lp: the space lacks the predicate edge/2" in refusal(task, command)


def test_a_smaller_size_need_not_have_every_predicate():
    assert run(*COMMANDS["prove"].split(), "--size", "1x1").code == 1  # on a stored instance


@pytest.mark.parametrize("command", ["prove", "grade", "hand-out"])
def test_a_stale_model(task, command):
    change(task, "model.lp", ":- edge", "% :- edge")
    assert "it is stale: the model gives other answers" in refusal(task, command)


def test_a_stale_secret_test_stops_the_hand_out(task):
    files = {"instances/a.lp": "#const k=1. node(1).", "solutions/a.json": solution()}
    write(task / "secret", files)
    assert "secret/solutions/a.json: it is stale" in refusal(task, "hand-out")


@pytest.mark.parametrize("command", ["grade", "autograder"])
def test_a_weight_that_fits_no_test(task, command):
    change(task, "assignment.toml", '"every instance"', "every_instance")
    said = refusal(task, command)
    assert "assignment.toml:14: no test has a name that fits the weight every_instance" in said
    assert "did you mean every instance?" in said


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("grade", "big.lp"),
        ("grade", "instances/big.lp.txt"),
        ("hand-out", "instance/big.lp"),
        ("grade", "instances/more/big.LP"),
    ],
)
def test_a_stray_program_under_secret(task, command, name):
    write(task / "secret", {name: "#const k=1. node(1)."})
    said = refusal(task, command)
    assert f"task/secret/{name}: this is no test; move it to task/secret/instances" in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("space.lp", "spaces.lp", "spaces.lp: this is ignored; name it space.lp"),
        ("model.lp", "modle.lp", "modle.lp: this is ignored; name it model.lp"),
        ("model.lp", "mine.lp", "model.lp: there is no such file"),
        ("view.lp", "secrets", "secrets: this is ignored; name it secret"),
    ],
)
def test_a_misnamed_part(task, old, new, words):
    (task / old).rename(task / new)
    assert words in refusal(task, "grade")


def test_a_file_that_a_secret_test_includes_is_no_stray(task):
    files = {"k.lp": "#const k=1.", "instances/a.lp": '#include "../k.lp". node(1).', "._a.lp": ""}
    write(task / "secret", files)
    assert run(*COMMANDS["hand-out"].split()).code == 0


def test_a_model_that_defines_what_instances_state(task):
    change(task, "model.lp", "#show", "#const k=3.\n#show")
    ran = run("assignment", "check", "task")
    assert ran.code == 2
    assert "model.lp:17: the model defines #const k, which every instance states; del" in ran.err


def test_a_model_that_shows_its_helpers(task):
    change(task, "model.lp", "#show colour/2.", "used(C) :- colour(_,C).")
    assert "it has no #show, so an answer would need all of colour/2" in refusal(task, "grade")


def test_a_partial_file_with_no_model(tmp_path):
    write(tmp_path, {"i/n2.lp": "n(2).", "s/n2.json": solution("pick(1)", more=True)})
    write(tmp_path, {"class/lax.lp": "{ pick(1..2) }. #show pick/1."})
    ran = run("grade", "class", "--name", "pick.lp", "-i", "i", "-s", "s", "-o", "out", "-j", 1)
    assert (ran.code, (tmp_path / "out").exists()) == (2, False)
    assert "n2.json: it is partial" in ran.err
    ran = run("test", "-e", "class/lax.lp", "-i", "i", "-s", "s", "-j", 1)
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "FAILURE")
    assert "n2.json is partial" in ran.out
    assert "fault of the suite" in ran.out


def test_only_a_limit_on_a_trivial_test_costs_every_instance(tmp_path):
    ticks = "tick(T+1) :- tick(T), X = 1..2000, X * X = 1.\n"
    files = {
        "assignment.toml": 'file = "a.lp"\ntimeout = 0.3\npoints = 4\n[sizes]\nn = [3, 9]\n',
        "model.lp": PICK,
        "space.lp": "n(n). #show n/1.",
        "instances/large.lp": "n(200).",
        "instances/odd.lp": "n(2). label(77).",
        "secret/instances/small.lp": "n(10).",
        "secret/solutions/small.json": picks(10),
    }
    write(tmp_path / "picks", files)
    stuck = {name: f"{PICK}tick(0) :- n({n}). {ticks}" for name, n in (("a.lp", 200), ("b.lp", 10))}
    write(tmp_path / "stuck", stuck | {"c.lp": f"{PICK}tick(0) :- label(_). {ticks}"})
    assert run("grade", "stuck", "-a", "picks", "-o", "out", "--repair-time", 0.1).code == 0
    rows = grades(tmp_path / "out").values()
    assert [(row["points"], row["proof"]) for row in rows] == [
        ("3", "proved"),
        ("2", ""),
        ("2", ""),
    ]
