"""Verdicts on random pairs of programs, against the definitions worked out by brute force."""

from collections import Counter
from random import Random

import clingo

from solvers.engine import child
from solvers.engine.program import from_text
from solvers.harness.checker import check
from solvers.harness.expected import Expected
from solvers.harness.suite import Test
from tests.support.suites import settings_of

ATOMS = ["p(1)", "p(2)", "p(3)", "-p(1)", 'q("a.%",(1,))', "_u", "h", "g"]
SHOWS = [
    "#show p/1. #show -p/1.",
    "#show p/1. #show q/2. #show _u/0.",
    "#show. #show p(X) : p(X). #show p(1) : h. #show (1,f) : not g.",
    "#show p/1. #show p(2) : g. #show 7 : #count { X : p(X) } > 1.",
    "#show t : h. #project h/0.",
    "",
]
MODES = {
    "all": {},
    "some": {"correct": True},
    "optimal": {"optimize": True},
    "all-optimal": {"all_optima": True},
}


def statement(random, optimizing):
    a, b, c = random.sample(ATOMS, 3)
    body = ", ".join(random.choice(["", "not "]) + atom for atom in (b, c)[: random.randint(1, 2)])
    rules = [f"{{ {a}; {b} }}.", f"{{ {a} }} :- {body}.", f"{a} :- {body}.", f":- {body}."]
    weak = f":~ {body}. [{random.randint(-2, 2)}@{random.randint(0, 1)},{a}]"
    return random.choice([*rules, f"{a} ; {b}.", *[weak] * 3 * optimizing])


def pair(random, optimizing):
    """A model, and an encoding that differs in one statement at most."""
    rules = ["{ p(1..3) }.", *(statement(random, optimizing) for _ in range(random.randint(2, 6)))]
    other = random.sample(rules, len(rules))[random.random() < 0.4 :]
    other += [statement(random, optimizing)] * (random.random() < 0.6)
    show = random.choice(SHOWS)
    return " ".join([*rules, show]), " ".join([*other, show])


def answers(text, optimizing):
    """The shown atoms of every answer set, or of every cheapest one."""
    control = clingo.Control(["0", "--opt-mode=enum"], logger=lambda *_: None)
    control.add(text)
    control.ground()
    with control.solve(yield_=True) as handle:
        found = [(m.cost, frozenset(map(str, m.symbols(shown=True)))) for m in handle]
    least = min((cost for cost, _ in found), default=None)
    return Counter(atoms for cost, atoms in found if cost == least or not optimizing)


def compare(workers, seed):
    random = Random(seed)
    mode = random.choice(list(MODES))
    settings = settings_of(warm=True, **MODES[mode])
    model, encoding = pair(random, settings.optimizing)
    right, given = (answers(text, settings.optimizing) for text in (model, encoding))
    stored = Expected(Counter(set(right)), cost=(0,) * settings.optimizing)
    wants_all = mode.startswith("all")
    passes = given == stored.answers if wants_all else set(given) <= set(right)
    passes = passes and bool(given) == bool(right)
    some = Counter(random.sample(sorted(right, key=sorted), min(len(right), 2)))
    sample = stored._replace(answers=some, sample=bool(some))

    def verdict(reference, model=None, vetted=False, options=()):
        case = Test("a.lp", from_text("", "a.lp"), reference and reference.text().encode())
        own = settings._replace(model=model and from_text(model, "model.lp"), options=options)
        result = check(workers, from_text(encoding, "e.lp"), case._replace(vetted=vetted), own)
        blind = reference is sample and not model and "is partial" in "".join(result.errors)
        assert blind or result.status in ("success", "failure"), (seed, result)
        assert all(frozenset(a) in given.keys() - right for a in result.extra.examples), seed
        assert all(frozenset(a) in right.keys() - given for a in result.missing.examples), seed
        assert all(given[frozenset(a)] > 1 for a in result.duplicate.examples), seed
        return result

    assert verdict(stored).passed == passes, (seed, mode, model, encoding)
    if not any(directive in encoding for directive in ("#project", "_u", "p(2) : g")):
        once = set(given) == set(right) if wants_all else passes
        assert verdict(stored, options=("--project",)).passed == once, (seed, mode, encoding)
    judged = verdict(None, model)
    assert judged.passed == passes, (seed, mode, model, encoding)
    if judged.mistake in ("illegal", "not optimal"):
        legal = frozenset(judged.extra.examples[0]) in answers(model, False)
        assert legal == (judged.mistake == "not optimal"), seed
    for result in (verdict(sample), verdict(sample, model, vetted=True)):
        if result.passed != passes and result.blame != "suite":  # less was checked, and it says so
            assert result.passed, (seed, mode, model, encoding)
            assert result.partial or result.capped, (seed, mode, model, encoding)
        assert not (result.passed and wants_all and some.keys() - given), seed
    return passes


def test_every_mode_by_lookup_by_the_model_and_by_a_sample(workers):
    assert 10 < sum(compare(workers, seed) for seed in range(50)) < 40


def against_itself(workers, seed):
    random = Random(seed)
    flags = MODES[random.choice(list(MODES))] | {"models": random.choice([None, None, 1, 2, 250])}
    settings = settings_of(warm=True, **flags)
    text = pair(random, settings.optimizing)[0] + " :~. [0]" * settings.optimizing
    ways = [[], ["--opt-mode=optN"], ["--opt-mode=optN", "--quiet=1"], ["--quiet=1"]]
    arguments = ["--outf=2", random.choice("00013"), *random.choice(ways) * settings.optimizing]
    stored = workers.run(child.execute, None, arguments, text, 60, 1 << 24, False).output
    result = check(
        workers, from_text(text, "e.lp"), Test("a", from_text("", "a"), stored), settings
    )
    repeats = max(answers(text, settings.optimizing).values(), default=1) > 1
    excused = result.blame == "suite" or (repeats and result.duplicate.total)
    assert result.passed or excused, (seed, text, arguments, flags, result)
    return result.passed


def test_no_program_fails_against_what_clingo_printed_for_it(workers):
    assert sum(against_itself(workers, seed) for seed in range(40)) > 15
