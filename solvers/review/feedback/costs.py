"""An answer that costs too much, and whether the encoding's measure is to blame."""

from collections.abc import Iterable, Iterator, Sequence

from clingo import parse_term

from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.pinning import AnswerSet, Pinned
from solvers.diagnosis.reasons import with_sources
from solvers.harness.verdict import Answer

_MOST_STATEMENTS = 3

Costs = Sequence[int]


def by_the_model(parsed: Parsed, answer: Answer, own: Costs, least: Costs) -> Remark:
    """What it costs, and what a solution does."""
    measure, mine, best = _compared(own, least)
    claims = (
        parsed.claim("costs", answer)._replace(numbers=tuple(own)),
        parsed.claim("least")._replace(numbers=tuple(least)),
    )
    superlative = "least" if measure.endswith("cost") else "best"
    return Remark(
        f"{measure.capitalize()} is {mine}, and the {superlative} is {best}.", None, claims
    )


def allowed(parsed: Parsed, answers: Iterable[Answer]) -> AnswerSet | None:
    """The first that the encoding's rules allow, at its least cost by the encoding."""
    ground = Pinned.of(parsed)
    return next(filter(None, (ground.best(set(map(parse_term, a))) for a in answers)), None)


def mismeasured(parsed: Parsed, it: AnswerSet, other: AnswerSet, noun: str) -> Iterator[Remark]:
    """The encoding allows both, and ranks them wrongly. The noun says what the other is."""
    spans = [parsed.tree.span(statement) for statement in parsed.tree.costs[:_MOST_STATEMENTS]]
    if not spans:
        return
    claims = tuple(
        parsed.claim("measures", each.shown)._replace(numbers=each.costs) for each in (it, other)
    )
    measure, mine, others = _compared(it.costs, other.costs)
    sentence = f"By your measure, {measure} is {mine}, and that of {noun} is {others}:"
    remarks = [
        Remark(
            "This is part of the measure too:" if index else sentence,
            span,
            (Claim("optimises", span=span), *(() if index else claims)),
        )
        for index, span in enumerate(spans)
    ]
    yield from with_sources(parsed, remarks)


def _compared(own: Costs, other: Costs) -> tuple[str, int, int]:
    """What tells them apart, as `its cost`, and its two numbers."""
    pairs = list(zip(own, other, strict=True)) or [(0, 0)]
    level = max(range(len(pairs)), key=lambda n: (pairs[n][0] != pairs[n][1], -n))
    mine, others = pairs[level]
    is_alone = not any(any(pair) for pair in (*pairs[:level], *pairs[level + 1 :]))
    which = "its" if is_alone else f"at priority {level + 1} of {len(pairs)}, its"
    if min(mine, others) < 0 and max(mine, others) <= 0:  # clingo minimises minus a #maximize
        return f"{which} value", -mine, -others
    return f"{which} cost", mine, others
