"""clingo's warnings and errors, at the user's own files and lines."""

import re

from solvers.core.words import excerpt
from solvers.harness.program import END_OF_FILE, Program

_START = re.compile(r"^(?=\S+:\d+:\d+\S*: (?:info|warning|error):|\*\*\* |<\w+>: )", re.MULTILINE)
_LOCATION = re.compile(r"(?<![\w.])(?:-|<string>|<block>):(\d+):(\d+)(?:-(?:(\d+):)?\d+)?")
# The warning is about the number of models that the harness asks for, not about the encoding.
_SUMMARY = re.compile(
    r"\*\*\* (?:Info|Warn.*#models not 0|ERROR.*(?:parsing failed|grounding stopped|too many mess))"
)
_MOST_LINES = 12


def split(printed: str, program: Program) -> list[str]:
    """Each message in what clingo printed on standard error, without its closing remarks."""
    messages = (message.strip() for message in _START.split(printed))
    return [located(m, program) for m in messages if m and not _SUMMARY.match(m)]


def is_error(message: str) -> bool:
    """Whether a message is more than a warning."""
    return not re.search(r": (?:info|warning):|^\*\*\* Warn", message.partition("\n")[0])


def located(message: str, program: Program) -> str:
    """One message of clingo about the program's text, as one about its files."""
    message = re.sub(r"#Anon\d+", "_", message)
    head, *rest = message.replace("[#inc_base];", "").replace(":-[#inc_base]", "").split("\n")
    if (at := _LOCATION.match(head)) and re.search(r": error: (?:syntax|lexer)", head):
        return _syntax_error(program, int(at[1]), int(at[2]), head[at.end() :])
    if at and rest and head.endswith("unsafe variables in:"):  # clingo quotes it as rewritten
        written = program.text.split("\n")[int(at[1]) - 1 : int(at[3] or at[1])]
        rest[0] = "  " + " ".join(" ".join(written).split())
    lines = [head, *rest] if len(rest) <= _MOST_LINES else [head, *rest[-_MOST_LINES:]]
    text = "\n".join(line[:300] for line in lines)
    return _LOCATION.sub(lambda at: str(program.place(int(at[1]), int(at[2]))), text)


def _syntax_error(program: Program, number: int, column: int, cause: str) -> str:
    """The error with its line, and with the line before if that is the likelier culprit."""
    lines = program.text.split("\n")
    line = lines[min(number, len(lines)) - 1].expandtabs(1)
    place = program.place(number, column)
    if line == END_OF_FILE:
        last = excerpt(lines[number - 2].strip(), 90)
        cause = "error: syntax error, the file ends inside a rule; is the final dot missing?"
        return f"{program.place(number)}: {cause}\n  {last}"
    start = max(0, column - 70)
    quoted = [f"  {line[start : start + 100].rstrip()}", f"  {'^':>{column - start}}"]
    before = next((i for i in range(number - 1, 0, -1) if lines[i - 1].strip()), None)
    if before and not line[: column - 1].strip() and lines[before - 1].rstrip()[-1] not in ".,;]-":
        quoted.append(f"  is a dot or a comma missing at the end of {program.place(before)}?")
    return "\n".join([f"{place}{cause}", *quoted])
