"""What a model demands, in the words of its `% Test:` and `% Generate:` comments."""

import re
from collections.abc import Iterator

from solvers.engine import lexer
from solvers.engine.program import Program
from solvers.review.assignment import Requirement

_LABEL = re.compile(r"(?m)^(Test|Generate|Define|Display|Speed|Optimi[sz]e)\s*:", re.IGNORECASE)
_NAMING = ("test", "generate")
_SENTENCE_END = re.compile(r"(?<!\.)(?<!\be\.g)(?<!\bi\.e)\.(?:\s|$)")
# A comment's line that is no longer the sentence: a rule that is switched off, or another remark.
_ASIDE = re.compile(r"\n(?:\n|[A-Z]\w*:\s|[{#]|.*:[-~]|-?\w+\(.*\)\.$)", re.MULTILINE)
# A constraint, a choice or a disjunction. Any other rule only defines.
_DEMAND = re.compile(r":-|#false|not\b|(?!#m|#show|:~)[^:]*\{|[^:#]*\)\s*[;|]")


def requirements_of(model: Program) -> tuple[Requirement, ...]:
    """In the order of the model.

    A comment holds to the next labelled one, or to a blank line after a constraint or a choice.
    """
    found: list[Requirement] = []
    label, words, first, met = "", "", 0, False
    for comment, lines, code in _statements(model):
        if heading := next(reversed(list(_LABEL.finditer(comment))), None):
            label, first, met = heading[1].lower(), lines.start, False
            words = _SENTENCE_END.split(_ASIDE.split(comment[heading.end() :])[0])[0]
        elif met and "\n\n" in comment:
            label = ""
        demands = bool(_DEMAND.match(code))
        if label in _NAMING and words.strip() and (demands or not met):
            if found and found[-1].lines.start == first:
                found.pop()
            found.append(Requirement(" ".join(words.split()), range(first, lines.stop)))
        elif demands and label != "speed":
            found.append(Requirement(f"requirement {len(found) + 1}", lines))
        met = met or demands
    return tuple(found)


def _statements(model: Program) -> Iterator[tuple[str, range, str]]:
    """The comments and blank lines above each statement, its lines, and its code."""
    text, comments = lexer.masked(model.text), dict[int, str]()
    for comment in model.comments:
        for number, line in enumerate(comment.text.split("\n"), comment.line):
            comments[number] = line.strip("%* \t")
    done, last = 0, 0  # the offset and the line at which the statement before ended
    for statement in lexer.statements(text):
        code = statement[0].strip()
        first = max(last, 1) + text.count("\n", done, statement.end()) - code.count("\n")
        above = "".join(f"{comments.get(number, '')}\n" for number in range(last + 1, first))
        done, last = statement.end(), first + code.count("\n")
        yield f"\n{above}", range(first, last + 1), code
