"""What a comparison came to, as plain data and in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill

from solvers.base.style import PLAIN, Style
from solvers.base.words import listing, plural, printable
from solvers.diagnosis.finding import WIDTH, Finding, Remark
from solvers.harness.answer_mode import AnswerMode
from solvers.harness.expected import natural
from solvers.review.dimension import Dimension
from solvers.review.peers.request import Question
from solvers.review.proof.decision import ProofResult
from solvers.review.search.bounds import size_name
from solvers.review.search.outcome import Outcome
from solvers.review.search.report import proof_figures
from solvers.review.space import Size

_LISTED = 20  # values, sizes or files
_LONGEST = 2000  # characters of an instance or an answer
_SAME = {
    AnswerMode.ALL: "{0} and {1} give the same answers",
    AnswerMode.ALL_OPTIMAL: "{0} and {1} give the same optimal answers",
    AnswerMode.SOME: "{1} gives only answers of {0}, and one whenever {0} has one",
    AnswerMode.OPTIMAL: "{1} gives only optimal answers of {0}, and one whenever {0} has one",
}


@dataclass(frozen=True)
class Comparison:
    """`missing` are answers that only the first program has, and `extra` only the second."""

    question: Question
    outcome: Outcome
    reached: int | None  # the size up to which they are proved to agree
    reasons: tuple[Remark, ...] = ()  # why the one lacks the answer
    differs_on: str = ""  # a given instance
    partly: tuple[str, ...] = ()  # those on which only some answers were compared
    narrowly: int | None = None  # as `reached`, for the narrow range
    outside: str | None = None  # an instance on which they differ, but which no size has

    @property
    def result(self) -> ProofResult:
        return self.outcome.result

    @property
    def proved(self) -> list[Size]:
        return self.outcome.proved

    @property
    def facts(self) -> str | None:
        """The instance on which they differ."""
        return found.facts if (found := self.outcome.counterexample) else None

    @property
    def missing(self) -> tuple[tuple[str, ...], ...]:
        return found.verdict.missing.examples if (found := self.outcome.counterexample) else ()

    @property
    def extra(self) -> tuple[tuple[str, ...], ...]:
        return found.verdict.extra.examples if (found := self.outcome.counterexample) else ()

    def as_json(self) -> dict[str, object]:
        """With the keys of `prove`."""
        return {**proof_figures(self.outcome), "feedback": self.text()}

    def text(self, style: Style = PLAIN) -> str:
        """The verdict, then what was compared and ranged over."""
        paragraphs = [finding.text(style) for finding in self._findings()]
        for lines in (self._verdict(), self._scope(), self._kind()):
            paragraphs.append("\n".join(map(_filled, lines)))
        return "\n\n".join(filter(None, paragraphs))

    def __str__(self) -> str:
        return self.text()

    @property
    def _names(self) -> tuple[str, str]:
        return self.question.first.name, self.question.second.name

    def _findings(self) -> Iterator[Finding]:
        if self.facts is None:
            return
        both, facts = " and ".join(self._names), _one_line(self.facts)
        if facts:
            yield Finding("counterexample", f"{both} differ on this instance:", (Remark(facts),))
        else:
            yield Finding("counterexample", f"{both} differ with no facts given.")
        has, lacks = self._names if self.missing else self._names[::-1]
        noun = "optimal answer" if self.question.mode.optimizing else "answer"
        message = f"{has} has this {noun}, and {lacks} does not:"
        atoms = sorted((*self.missing, *self.extra)[0], key=natural)
        listed = Remark(_cut(" ".join(atoms)) or "(no atoms)")
        yield Finding("missing" if self.missing else "extra", message, (listed, *self.reasons))

    def _verdict(self) -> Iterator[str]:
        outcome, same = self.outcome, _SAME[self.question.mode].format(*self._names)
        if self.result == "refuted":
            also = f" Of the given instances, they differ on {self.differs_on}."
            if not self.differs_on:
                also = " If that instance is not a legal one, rule it out with --assume."
            yield f"Refuted.{also if self.question.whole.inputs or self.facts else ''}"
            return
        if self.result == "proved" and self.question.same_rules:
            yield f"Proved: {same} on every instance, since they have the same rules."
        elif self.result == "proved":
            yield f"Proved: {same}{self._where()}."
        else:
            yield f"Unknown: {outcome.unsettled or 'neither a proof nor a difference was found'}."
            if self.reached is not None and not outcome.unsettled:
                yield f"It is proved that {same}{self._where()}."
        yield from filter(None, [outcome.note if self.result == "proved" else ""])
        yield from self._coverage()

    def _coverage(self) -> Iterator[str]:
        """What is known besides the sizes that are proved."""
        outcome = self.outcome
        for why in dict.fromkeys(each.why for each in outcome.unknown):
            sizes = [size_name(each.size) for each in outcome.unknown if each.why == why]
            at = f" at {listing(sizes, most=4)}" if any(sizes) else ""
            yield f"Not proved{at}: {self._named(why)}."
        if self.narrowly is not None and self.reached is None and not outcome.unsettled:
            yield (
                "They agree wherever the facts are the programs' own input atoms, with numbers "
                f"from 0 to {self.narrowly} for the variables."
            )
        if self.outside is not None:
            yield f"Outside what was ranged over they differ, as on: {_one_line(self.outside)}"
        if outcome.sampled:
            yield f"They agree on {plural(outcome.sampled, 'further instance')}, which is no proof."
        if stored := outcome.compared["stored"]:
            yield f"They agree on {plural(stored, 'given instance')}."
        if self.partly:
            yield f"On {listing(self.partly, most=_LISTED)} only some of the answers were compared."

    def _named(self, why: str) -> str:
        first, second = self._names
        why = why.replace("the encoding takes", "one of them takes")
        return why.replace("the model", first).replace("the encoding", second)

    def _where(self) -> str:
        whole = self.question.whole
        kind = "" if whole.kind is None else " of the guessed kind"
        every = f"{'' if self.question.mode.wants_all else ','} on every instance{kind}"
        if any(each.low < each.most for each in whole.dimensions.values()):
            return f"{every} up to size {self.reached}"
        return every if whole.inputs else ""

    def _scope(self) -> Iterator[str]:
        question = self.question
        yield f"Compared: {question.outputs or 'only whether there is an answer'}."
        yield f"Ranged over: {self._range()}."
        yield from question.notes
        instance = (found := self.outcome.counterexample) and found.instance
        for name in question.whole.space.constants if instance else ():
            if instance and name not in instance.size:
                yield f"Here the placeholder {name} is no number, and stands for itself."

    def _range(self) -> str:
        """With no proof to describe, the sizes are left open."""
        whole, parts = self.question.whole, list[str]()
        step = None if self.result == "refuted" else self.reached
        spans = {name: _span(each, step) for name, each in whole.dimensions.items()}
        if whole.kind is not None:
            sizes = listing(f"{name} {span}" for name, span in spans.items())
            parts.append("instances like the given ones" + (f", with {sizes}" if sizes else ""))
        elif whole.inputs:
            parts.append(f"any facts of {listing(whole.inputs)}")
            for name in (name for name, each in whole.dimensions.items() if each.nested):
                further = [str(value) for value in whole.values if not _is_counted(value, step)]
                parts[0] += f" over the numbers {spans[name]}"
                parts[0] += f", and over {listing(further, most=_LISTED)}" * bool(further)
                parts[0] += f", also within {listing(whole.functions)}" * bool(whole.functions)
        if whole.kind is None:
            parts += (f"the constant {name} {spans[name]}" for name in whole.space.constants)
        if assumed := [name for name in whole.space.program.files if not name.startswith("<")]:
            parts.append(f"as far as {listing(assumed)} {'allow' if assumed[1:] else 'allows'}")
        return "; ".join(parts) or "nothing, since the programs have no inputs"

    def _kind(self) -> Iterator[str]:
        if kind := self.question.whole.kind:
            yield "Their kind is a guess. It keeps what all given instances have in common:"
            yield from (f"- {words}" for words in kind)


def _span(dimension: Dimension, step: int | None) -> str:
    if dimension.low == dimension.most:
        return f"at {dimension.low}"
    return f"from {dimension.low} " + (
        "upwards" if step is None else f"to {dimension.span(step)[1]}"
    )


def _is_counted(value: object, step: int | None) -> bool:
    return isinstance(value, int) and 0 <= value <= (value if step is None else step)


def _one_line(facts: str) -> str:
    return _cut(facts.strip().replace("\n", " "))


def _cut(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    return f"{text[:_LONGEST].rpartition(' ')[0]} ... (--json has all of it)"


def _filled(line: str) -> str:
    indent = "  " * line.startswith("- ")
    return fill(
        printable(line),
        WIDTH,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
