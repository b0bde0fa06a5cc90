"""Why an encoding meets the time or memory limit."""

from collections.abc import Iterator

from solvers.diagnosis import growth
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.parsed import Parsed
from solvers.harness.verdict import Verdict

_MOST_GUESSES = 3


def findings(parsed: Parsed, verdict: Verdict, seconds: float) -> Iterator[Finding]:
    """The rule that grounding is stuck in, or that the search is what takes long."""
    if verdict.phase == "solving":
        advice = "Guess less: choose only among what can be right, and derive the rest from that."
        guesses = list(dict.fromkeys(d.rule.span for d in parsed.definitions if d.guessed))
        remarks = [
            Remark("This rule guesses:", span, (Claim("guesses", span=span),))
            for span in guesses[:_MOST_GUESSES]
        ]
        message = "Grounding finished; it is the search that goes past the limit."
        yield Finding("search", message).plus(*remarks, Remark(advice))
    elif parsed.encoding.single_shot:
        _, rule, ended = growth.watch(parsed, seconds)
        if rule and (not ended or verdict.phase == "grounding" or verdict.stop == "memory"):
            yield growth.finding(parsed, rule)
