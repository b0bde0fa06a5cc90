import re
from itertools import combinations
from random import Random

import pytest

from solvers.course.grades.fingerprints import rules_of
from solvers.course.grades.similarity import LEAST_SHARE, MOST_MATCHES, match
from solvers.engine.program import from_text
from tests.support.cli import ROOT

FIXED = frozenset({"rows", "cols", "digit", "empty", "light"})
RIGHT, WRONG = (
    [path.read_text() for path in sorted((ROOT / "tests/encodings" / kind).glob("*.lp"))]
    for kind in ("light-right", "light-wrong")
)
RAYS = next(text for text in RIGHT if "recursive rays" in text)


def rules(text):
    return rules_of(from_text(text, "light.lp"), FIXED)


def paired(texts, template=""):
    return {pair[:2] for pair in match(map(rules, texts), rules(template))}


def disguised(text, seed):
    """With other names, comments, layout and order of rules. Each rule must be on one line."""
    random = Random(seed)
    lines = [line for line in text.splitlines() if not line.startswith("%")]
    random.shuffle(lines)
    names = {}

    def rename(word):
        if word[0] in {*FIXED, "not"}:
            return word[0]
        start = "Var" if word[0][0].isupper() else "aux"
        return names.setdefault(word[0], f"{start}{random.randrange(10**9)}")

    renamed = (re.sub(r"(?<![#\w])[A-Za-z]\w*", rename, line) for line in lines)
    return "\n%* my. own *%\n".join(line.replace(",", " ,\n\t") + " % idea." for line in renamed)


def own_rules(number):
    return "".join(f"own(X,{n}) :- rows(X), cols(Y), X < Y + {number}.\n" for n in range(3))


def test_different_solutions_are_not_paired():
    assert paired(RIGHT) == set()
    assert not any(paired(two) for two in combinations(RIGHT, 2))


@pytest.mark.parametrize("others", [[], WRONG], ids=["alone", "among-variants"])
def test_disguised_copies_are(others):
    texts = [*RIGHT, *(disguised(text, seed) for seed, text in enumerate(RIGHT)), *others]
    assert {pair for pair in paired(texts) if max(pair) < 8} == {(n, n + 4) for n in range(4)}


def test_a_padded_copy_with_a_changed_rule_is():
    copy = RAYS.replace("not lit(X,Y)", "not lit(X,Y), X > 0") + own_rules(1) + own_rules(2)
    (pair,) = match(map(rules, [RAYS, disguised(copy, 0)]))
    assert LEAST_SHARE < pair.share < 1


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("a(X) :- b(X,Y), not c(Y), X != Y.", "p(U) :- U <> V, not q(V); r(U,V).", True),
        (":- a(X,Y), a(Y,Z), b(X).", ":- b(A), a(B,C), a(A,B).", True),
        (":- digit(X,Y,_), a(X,Y).", ":- digit(X,Y,Unused), a(X,Y).", True),
        (":~ a(X). [X@1]", ":~ b(Y).\n[Y@1]", True),
        ("a(X) :- b(X,Y).", "a(Y) :- b(X,Y).", False),
        ("a(X) :- b(X).", "a(X) :- a(X).", False),
        ("a(X) :- rows(X).", "a(X) :- cols(X).", False),
        ("a(X) :- rows(X).", "rows(X) :- a(X).", False),
        ("a(1..2).", "a(1..3).", False),
    ],
)
def test_only_spelling_is_set_aside(one, other, same):
    ((first,), (second,)) = rules(one), rules(other)
    assert (first.fingerprint == second.fingerprint) == same


def test_what_most_of_the_class_shares_does_not_count():
    texts = [RAYS + own_rules(number) for number in [0, 1, 2, 3, 4, 5, 0]]
    assert paired([*texts, RAYS, RAYS]) == {(0, 6)}


def test_the_template_does_not_count_even_in_a_tiny_class():
    texts = [RAYS + own_rules(1), RAYS + own_rules(2), RAYS, RAYS]
    assert len(paired(texts)) == 6
    assert paired(texts, template=RAYS) == set()


def test_next_to_nothing_is_no_match():
    assert paired(["", "", "{ light(1,1) }. #show light/2."] * 2) == set()


def test_many_copies_are_all_listed_but_not_in_every_pair():
    found = paired([RAYS] * 40 + [own_rules(number) for number in range(60)])
    assert {index for pair in found for index in pair} == set(range(40))
    assert len(found) <= 40 * MOST_MATCHES


def test_the_index_finds_what_comparing_every_two_finds():
    random = Random(0)
    pool = [f"a(X) :- rows(X), X < {'1+' * (n % 5)}{n}." for n in range(16)]
    classes = [[rules(" ".join(random.sample(pool, 5))) for _ in range(14)] for _ in range(20)]
    expected_any = False
    for encodings in classes:
        weights = [{rule.fingerprint: rule.weight for rule in each} for each in encodings]
        common = {r for each in weights for r in each if sum(r in w for w in weights) > 7}
        own = [{r: n for r, n in each.items() if r not in common} for each in weights]
        expected = set()
        for (i, one), (j, two) in combinations(enumerate(own), 2):
            shared = [weight for rule, weight in one.items() if rule in two]
            least = min(sum(one.values()), sum(two.values()))
            if len(shared) >= 3 and sum(shared) / least >= LEAST_SHARE:
                expected.add((i, j))
        assert {pair[:2] for pair in match(encodings)} == expected
        expected_any |= bool(expected)
    assert expected_any
