"""A rule that would judge an answer rightly with a longer tuple, or with one literal less.

On one small instance that holds of right rules too, so the change must be harmless on others.
"""

from collections.abc import Callable, Iterator

from clingo import Symbol

from solvers.base.words import listing
from solvers.diagnosis import syntax
from solvers.diagnosis.claim import Claim
from solvers.diagnosis.finding import Remark
from solvers.diagnosis.parsed import Parsed
from solvers.diagnosis.pinning import Pinned
from solvers.diagnosis.relaxation import Hurdle, relaxed, rewritten
from solvers.diagnosis.syntax import Node
from solvers.diagnosis.traces import Tracer

Harmless = Callable[[Hurdle, list[Node]], bool]  # whether with this body it rejects no solution


def too_strict(
    parsed: Parsed, answer: set[Symbol], hurdle: Hurdle, harmless: Harmless
) -> Remark | None:
    """The variables with which a rule would no longer reject a solution."""
    for wider, added in syntax.with_full_tuples(hurdle.body):
        text = rewritten(parsed, hurdle, wider)
        if Pinned(parsed, [text]).showing(answer) and harmless(hurdle, wider):
            return _advice(added, "let it pass", parsed.claim("admits", answer), text)
    return None


def too_lax(
    parsed: Parsed, answer: set[Symbol], tracer: Tracer, harmless: Harmless
) -> Iterator[Remark]:
    """The rule that would reject a wrong answer, and the variables that it takes."""
    for hurdle in relaxed(parsed)[1]:
        span, names = hurdle.rule.span, syntax.global_variables(hurdle.body)
        for wider, added in syntax.with_full_tuples(hurdle.body):
            hits, text = tracer.world.bindings(names, wider), rewritten(parsed, hurdle, wider)
            if hits and not Pinned(parsed, [text]).showing(answer) and harmless(hurdle, wider):
                details, claims = tracer.details(hurdle.body, hits[0], span)
                passing = tracer.claim("fails", "; ".join(map(str, hurdle.body)), hits[0], span)
                yield Remark(f"This rule lets it pass{details}:", span, (passing, *claims))
                yield _advice(added, "reject it", parsed.claim("excludes", answer), text)
                return


def too_narrow(
    parsed: Parsed, answer: set[Symbol], tracer: Tracer, harmless: Harmless
) -> Iterator[Remark]:
    """The literal that keeps a constraint from rejecting a wrong answer, if there is just one."""
    found: list[Remark] = []
    for hurdle in relaxed(parsed)[1]:
        for index, literal in enumerate(() if hurdle.is_bound else hurdle.rule.body):
            rest = [*hurdle.body[:index], *hurdle.body[index + 1 :]]
            names = syntax.global_variables(rest)
            own = {*syntax.global_variables([literal])} - {*names}
            if not rest or own.intersection(syntax.variables(*rest)):  # they would turn local
                continue
            hits = tracer.world.bindings(names, rest)
            text = rewritten(parsed, hurdle, rest) if hits else ""
            if hits and harmless(hurdle, rest) and not Pinned(parsed, [text]).showing(answer):
                lack, claims = tracer.failure(literal, hits[0], hurdle.rule)
                claims += (parsed.claim("excludes", answer)._replace(program=text),)
                sentence = f"This rule would reject it, but {lack}:"
                found.append(Remark(sentence, hurdle.rule.span, claims))
    yield from found if len(found) == 1 else ()


def _advice(added: list[str], outcome: str, claim: Claim, text: str) -> Remark:
    advice = f"With {listing(added)} before the colon too, the rule would {outcome}."
    claims = (claim._replace(program=text, values=tuple(added)),)
    return Remark(f"An aggregate counts equal tuples only once. {advice}", claims=claims)
