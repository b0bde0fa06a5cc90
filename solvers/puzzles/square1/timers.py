"""The scrambles in what csTimer writes: a time list, a session as CSV, or all sessions as JSON."""

import csv
import re

from solvers.base.text import Line, Source

_CLOCK = r"(?:[0-9]+:){0,2}[0-9]+\.[0-9]{2,3}"
_TIME = rf"\(?(?:DNF(?:\({_CLOCK}\))?|{_CLOCK}\+?)(?:=[0-9:.+]+)?(?:\[.*?\])?\)?(?:\[.*?\])?"
_TIMED = re.compile(rf"(?m)^[ \t]*(?:[0-9]+[.)][ \t]+)?{_TIME}[ \t]+([^@\n]*)")
_IN_JSON = re.compile(r'\[\s*\[\s*-?[0-9][-0-9,\s]*\]\s*,\s*"([^"]*)"')
_MOVES = re.compile(r"[0-9]\s*,\s*-?[0-9]")


def scrambles(source: Source) -> list[Line]:
    """Each Square-1 scramble, indented to keep its column. Other events are left out."""
    text = source.text
    if "/" not in text:
        return []
    if heading := re.search(r'(?im)^"?No\."?([;,\t]).*\bScramble\b', text[:2000]):
        return [line for line in _in_table(source, heading) if _MOVES.search(line.text)]
    in_json = re.match(r'\s*\{\s*"', text)
    lines: list[Line] = []
    number, done = source.first_line, 0
    for found in (_IN_JSON if in_json else _TIMED).finditer(text):
        number, done = number + text.count("\n", done, found.start()), found.start()
        if _MOVES.search(found[1]):
            indent = "" if in_json else " " * (found.start(1) - done)
            lines.append(Line(number, indent + found[1].replace("\\/", "/")))
    return lines


def _in_table(source: Source, heading: re.Match[str]) -> list[Line]:
    first = source.place(heading.start()).line or 1
    rows = csv.reader(source.text[heading.start() :].split("\n"), delimiter=heading[1])
    try:
        column = [name.strip().lower() for name in next(rows)].index("scramble")
        return [Line(first + rows.line_num - 1, row[column]) for row in rows if len(row) > column]
    except (csv.Error, ValueError):
        raise source.error("expected a table with the column Scramble", first) from None
