"""The right and wrong encodings in tests/encodings, and changes to them."""

import os

from solvers.diagnosis.statement import statements_of
from solvers.engine.program import from_text, load
from solvers.review.repair.mutants import mutants
from tests.support.cli import ROOT

EVERY_MUTANT = os.environ.get("PUZZLINGO_MUTANTS") == "all"  # slow tests otherwise take a sample
ENCODINGS = ROOT / "tests" / "encodings"
RAYS = (ENCODINGS / "light-right" / "rays.lp").read_text(encoding="utf-8")


def stored(name):
    """One of the files, such as `light-wrong/at_least`."""
    return load(ENCODINGS / f"{name}.lp")


def changed(old, new, text=RAYS):
    """A right Light Up encoding with one piece replaced."""
    assert old in text
    return text.replace(old, new)


def program(text):
    """A text as the file mine.lp."""
    return from_text(text, "mine.lp")


def blamed(findings):
    """The line of each rule that the findings quote."""
    return [each.span.line for finding in findings for each in finding.evidence if each.span]


def said(feedback):
    """The text on one line."""
    return " ".join(feedback.text().split())


def mutated(text, random):
    """Without end. Each is made of one rule alone, since to list them all takes seconds."""
    rules = [each.whole for each in statements_of(text) if each.is_rule and not each.is_fact]
    while rule := random.choice(rules):
        mutant = random.choice(mutants(program(rule.text)))
        yield text[: rule.start] + mutant.program.text + text[rule.end :]
