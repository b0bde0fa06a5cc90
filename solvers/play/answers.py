"""Answers as people and programs give them: a filled grid, atoms, or clingo's output."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from clingo import Symbol, parse_term

from solvers.base.errors import InputError, Place
from solvers.base.limits import integer
from solvers.base.text import Source
from solvers.base.words import excerpt
from solvers.core.facts import all_facts
from solvers.core.puzzle import Board, Solution
from solvers.core.terminal import drawings
from solvers.engine import output
from solvers.engine.lexer import blanked

_ATOM = r'[a-z]\w*[ \t]*\((?:"[^"\n]*"|[^()"\n]|\([^()\n]*\))*\)'
_NO_SOLUTION = r"(?m)^[ \t]*(?:(There is no solution)|Undecided: )"  # as `solve` says it


class GivenAnswers(NamedTuple):
    """The answers in one text. There are none only if a solver said so."""

    solutions: list[Solution]
    unsatisfiable: bool = False


def read_answers(board: Board, source: Source) -> GivenAnswers:
    """Every answer that a text gives to the board, right or wrong."""
    if printed := _solver_output(source):
        found = [decode(board, witness.atoms, Place(source.name)) for witness in printed.witnesses]
        return GivenAnswers(found, printed.result == "UNSATISFIABLE")
    if drawn := drawings(source.text):
        if verdict := re.search(_NO_SOLUTION, source.text):  # the drawing is the bare board
            return GivenAnswers([], bool(verdict[1]))
        return GivenAnswers(
            [board.puzzle.read_solution(board, Source(d, source.name)) for d in drawn]
        )
    if (atoms := _listed_atoms(source)) is not None:
        return GivenAnswers([decode(board, atoms, Place(source.name))])
    return GivenAnswers([board.puzzle.read_solution(board, source)])


def decode(board: Board, atoms: Iterable[object], place: Place | None = None) -> Solution:
    """The answer that atoms describe. Each is a string, a clingo symbol or a clorm fact."""
    try:
        return board.puzzle.schema.decode(board, [_symbol(str(atom)) for atom in atoms])
    except InputError as error:
        raise InputError(error.cause, place) from None


def _symbol(text: str) -> Symbol:
    for numeral in re.findall(r"[0-9]{10,}", text):
        integer(numeral, Place(""))
    # Arithmetic could wrap round, and clingo cannot report an error inside a wide character.
    if re.fullmatch(r'(?a)-?[a-z_]\w*(?:\s*\((?:[\w\s,()]|-(?=\d)|"[ !#-\[\]-~]*")*\))?', text):
        try:
            if len(text) < 1000:
                return parse_term(text, logger=lambda code, message: None)
        except RuntimeError:
            pass
    raise InputError(f"{excerpt(text)} is not an atom")


def _solver_output(source: Source) -> output.Output | None:
    text = source.text.strip()
    if not re.match(r'\{\s*"', text):
        return output.from_text(source.text)
    document: Any = output.load_json(source.text, source.name)
    if "solutions" not in document:
        return output.from_json(document, source.name)
    try:  # the output of `solve --json`
        listed = cast(list[object], document["solutions"])
        found = tuple(output.Witness(output.strings(atoms)) for atoms in listed)
    except TypeError:
        raise source.error('"solutions" must be a list of lists of atoms') from None
    result = "UNSATISFIABLE" if document.get("status") == "none" else "UNKNOWN"
    return output.Output(found, result, not document.get("complete"))


def _listed_atoms(source: Source) -> list[str] | None:
    """Atoms written as facts, or with spaces, commas or the brackets of a list between them."""
    code = blanked(source.text, source.name, first_line=source.first_line)
    if code.strip(" \t\n[]{}") == "":
        return []
    if not re.match(r"""[\s\[{'"]*[a-z]\w+[ \t]*\(""", code):
        return None
    if re.search(r"\)\s*\.\s*$", code) and not re.search(r"\)[\s,]*[a-z]", code):
        return list(map(str, all_facts(source)))
    atoms: list[str] = []
    for match in re.finditer(rf"""({_ATOM})|[^\s,.;\[\]{{}}'"]+""", code):
        if not match[1]:
            raise InputError(f"{excerpt(match[0])} is not an atom", source.place(match.start()))
        atoms.append(match[1])
    return atoms
