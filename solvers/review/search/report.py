"""An outcome in words: as the answer to "is it proved?", and to "is it wrong anywhere?"."""

from collections.abc import Mapping
from textwrap import fill
from typing import NamedTuple

from solvers.base.style import PLAIN, Style
from solvers.base.words import listing, plural
from solvers.diagnosis.finding import WIDTH, Finding
from solvers.review.proof.decision import ProofResult
from solvers.review.search.bounds import bound, size_name
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.outcome import Outcome
from solvers.review.space import Size

_LISTED = 8  # sizes for each reason
_WITHIN = ("tiny", "random")  # the kinds of instance that have the assignment's own sizes


def proved_sizes(outcome: Outcome) -> str:
    """Words to follow "right on"."""
    assert outcome.space
    return bound(outcome.space, outcome.proved, outcome.noun, outcome.factors)


class Report(NamedTuple):
    """An outcome as `prove` or `refute` tells it. It holds nothing of the space."""

    result: ProofResult
    findings: tuple[Finding, ...] = ()
    remarks: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()  # why clingo refuses the encoding; then there is nothing else
    figures: Mapping[str, object] = {}  # the keys of `--json`, but for the text
    facts: str = ""  # of the counterexample
    solution: str = ""  # its solution file

    def text(self, style: Style = PLAIN) -> str:
        """All of it, for the terminal."""
        if self.errors:
            return "\n".join(self.errors)
        closing = "\n".join(fill(line, WIDTH) for line in self.remarks)
        return "\n\n".join(filter(None, [*(each.text(style) for each in self.findings), closing]))

    def as_json(self) -> dict[str, object]:
        """As `--json` prints it."""
        return {**self.figures, "feedback": self.text()}


def proof_report(outcome: Outcome) -> Report:
    """As the answer to "is it proved?"."""
    if outcome.errors:
        return Report(outcome.result, errors=outcome.errors)
    found = outcome.counterexample
    closing = *_proof_remarks(outcome), *_caveats(outcome)
    return _report(outcome, found, closing, proof_figures(outcome))


def refutation_report(outcome: Outcome) -> Report:
    """As the answer to "is it wrong anywhere?"."""
    if outcome.errors:
        return Report(outcome.result, errors=outcome.errors)
    compared = outcome.tried or outcome.proved or outcome.counterexample
    figures: dict[str, object] = {
        "agrees": not outcome.refuted if compared else None,
        **_counterexample_figures(outcome),
        "tried": outcome.tried,
        "proved": outcome.proved,
        "kinds": outcome.kinds,
        "unfinished": outcome.unfinished,
        "only_non_square": bool(outcome.equal_sizes.agreed),
    }
    shown = outcome.counterexample or outcome.stuck
    return _report(outcome, shown, tuple(remarks(outcome)), figures)


def _report(
    outcome: Outcome,
    shown: Counterexample | None,
    closing: tuple[str, ...],
    figures: Mapping[str, object],
) -> Report:
    report = Report(outcome.result, shown.findings() if shown else (), closing, (), figures)
    if not (found := outcome.counterexample):
        return report
    return report._replace(facts=found.facts, solution=(found.test.solution or b"").decode())


def _caveats(outcome: Outcome) -> list[str]:
    return [outcome.space.caveat] if outcome.space and outcome.space.draft else []


def _proof_remarks(outcome: Outcome) -> list[str]:
    if outcome.result == "proved":
        return [f"Proved: right on {proved_sizes(outcome)}."]
    proved = (
        f"It is proved right on {proved_sizes(outcome)}."
        if outcome.proved
        else "No size is proved."
    )
    if outcome.counterexample:
        return [f"Refuted. {proved}"]
    if outcome.withheld:
        return [f"Refuted: it is wrong on a secret {outcome.noun}, which is not shown. {proved}"]
    if not (unknown := outcome.unknown):
        return [f"Unknown: {outcome.unsettled}. {proved}"]
    lines = [f"Unknown: neither a proof of every size nor a counterexample. {proved}"]
    for why in dict.fromkeys(decision.why for decision in unknown):
        sizes = [size_name(each.size) for each in unknown if each.why == why]
        at = f" at {listing(sizes, most=_LISTED)}" if any(sizes) else ""
        lines.append(f"Not proved{at}: {why}.")
    if outcome.sampled:
        tried = plural(outcome.sampled, outcome.noun)
        lines.append(f"It agrees with the model on {tried} of those sizes, which is no proof.")
    return lines


def _counterexample_figures(outcome: Outcome) -> dict[str, object]:
    """The keys that `prove` and `refute` share."""
    found = outcome.counterexample
    return {
        "facts": found.facts if found else None,
        "missing": found.verdict.missing.examples if found else [],
        "extra": found.verdict.extra.examples if found else [],
        "duplicate": found.verdict.duplicate.examples if found else [],
    }


def proof_figures(outcome: Outcome) -> dict[str, object]:
    """What `prove` and `compare` print with `--json`, but for the text."""
    return {
        "result": outcome.result,
        "proved": outcome.proved,
        "unknown": [{"size": each.size, "why": each.why} for each in outcome.unknown],
        **_counterexample_figures(outcome),
        "unsettled": outcome.unsettled or None,
        "sampled": outcome.sampled,
    }


def remarks(outcome: Outcome) -> list[str]:
    """With a counterexample, what more is known of it. Without, what was covered."""
    return [*_remarks(outcome), *_caveats(outcome)]


def _remarks(outcome: Outcome) -> list[str]:
    if outcome.counterexample:
        return outcome.afterwords
    if outcome.withheld:
        return [
            f"Your encoding is wrong on a secret {outcome.noun}, which is not shown.",
            "No other was found that shows the fault; more time covers more.",
        ]
    own = (each for each in outcome.unknown if outcome.space and outcome.space.covers(each.size))
    hard = next((f"Not proved {_at(outcome, each.size)}: {each.why}." for each in own), "")
    unsettled = outcome.unsettled and f"Not settled: {outcome.unsettled}."
    return [*_coverage(outcome), *filter(None, [outcome.note, hard, unsettled])]


def _at(outcome: Outcome, size: Size) -> str:
    if outcome.space and outcome.space.private:
        return "at the next size" if outcome.proved else "at any size"
    return f"at {size_name(size)}"


def _coverage(outcome: Outcome) -> list[str]:
    noun, proved = outcome.noun, bool(outcome.proved)
    lines = [f"Proved right on {proved_sizes(outcome)}."] if proved else []
    # Samples of the assignment's own sizes add nothing once those are proved.
    kinds = {k: n for k, n in outcome.kinds.items() if not (outcome.complete and k in _WITHIN)}
    if kinds:
        tried = plural(sum(kinds.values()), noun)
        which = listing(f"{count:,} {kind}" for kind, count in kinds.items())
        lines.append(f"No disagreement on {tried} tried one by one: {which}.")
    if kinds.keys() - {"stored"} or (kinds and not proved):
        subject = "Those are" if proved else "That is"
        lines.append(f"{subject} a sample, and no proof; more time covers more {noun}s.")
    if not lines:
        lines = [f"No {noun} could be compared, so this says nothing of your answers."]
    if outcome.unfinished:
        lines.append(f"Your encoding met a limit on {plural(outcome.unfinished, noun)}.")
    return lines
