"""Answers as people and programs give them: a filled grid, atoms, or clingo's output."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from solvers.core import clingo_output
from solvers.core.errors import InputError, Place
from solvers.core.facts import all_facts
from solvers.core.limits import integer
from solvers.core.puzzle import Board, Solution
from solvers.core.terminal import drawings
from solvers.core.text import Source
from solvers.core.words import excerpt

if TYPE_CHECKING:
    from clingo import Symbol

_ATOM = r'[a-z]\w*[ \t]*\((?:"[^"\n]*"|[^()"\n]|\([^()\n]*\))*\)'
_NO_SOLUTION = r"(?m)^[ \t]*(?:(There is no solution)|Undecided: )"  # as `solve` says it


class Answers(NamedTuple):
    """The answers in one text. There are none only if a solver said so."""

    solutions: list[Solution]
    unsatisfiable: bool = False


def read_answers(board: Board, source: Source) -> Answers:
    """Every answer that a text gives to the board, right or wrong."""
    output = _solver_output(source)
    if output:
        found = [decode(board, witness.atoms, Place(source.name)) for witness in output.witnesses]
        return Answers(found, output.result == "UNSATISFIABLE")
    if drawn := drawings(source.text):
        if verdict := re.search(_NO_SOLUTION, source.text):  # the drawing is the bare board
            return Answers([], bool(verdict[1]))
        return Answers([board.puzzle.read_solution(board, Source(d, source.name)) for d in drawn])
    if (atoms := _listed_atoms(source)) is not None:
        return Answers([decode(board, atoms, Place(source.name))])
    return Answers([board.puzzle.read_solution(board, source)])


def decode(board: Board, atoms: Iterable[object], place: Place | None = None) -> Solution:
    """The answer that atoms describe. Each is a string, a clingo symbol or a clorm fact."""
    try:
        return board.puzzle.decode(board, [_symbol(str(atom)) for atom in atoms])
    except InputError as error:
        raise InputError(error.cause, place) from None


def _symbol(text: str) -> "Symbol":
    from clingo import parse_term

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


def _solver_output(source: Source) -> clingo_output.Output | None:
    text = source.text.strip()
    if not re.match(r'\{\s*"', text):
        return clingo_output.from_text(source.text)
    document: Any = clingo_output.load_json(source.text, source.name)
    if "solutions" not in document:
        return clingo_output.from_json(document, source.name)
    try:  # the output of `solve --json`
        listed = cast(list[object], document["solutions"])
        found = tuple(clingo_output.Witness(clingo_output.strings(atoms)) for atoms in listed)
    except TypeError:
        raise source.error('"solutions" must be a list of lists of atoms') from None
    result = "UNSATISFIABLE" if document.get("status") == "none" else "UNKNOWN"
    return clingo_output.Output(found, result, not document.get("complete"))


def _listed_atoms(source: Source) -> list[str] | None:
    """Atoms written as facts, or with spaces, commas or the brackets of a list between them."""
    code = re.sub(r"%.*", lambda comment: " " * len(comment[0]), source.text)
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
