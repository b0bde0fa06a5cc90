"""The view of any problem: `p(X,Y)` and `p(X,Y,V)` over numbers as grids, other atoms as lists."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from clingo import Symbol, SymbolType, parse_term

from solvers.base.style import Style, unpainted
from solvers.base.words import excerpt
from solvers.core import picture
from solvers.core.cells import Cell
from solvers.core.picture import Picture
from solvers.core.terminal import framed
from solvers.diagnosis.illustration import Illustration
from solvers.diagnosis.syntax import signature_of, spelt
from solvers.engine import lexer
from solvers.engine.control import new_control
from solvers.engine.program import Program

_CONSTANT = re.compile(r"#const\s+(\S+?)\s*=\s*(.*?)\s*\.$")
_MOST_SIDE = 30  # rows or columns; numbers that lie farther apart are no grid
_WIDEST_VALUE = 7
_MOST_LISTED = 60
_WIDTH = 84
_LINE, _LETTER = 20, 7.9  # of a list in a picture


class _Grid(NamedTuple):
    title: str
    rows: range
    cols: range
    values: dict[Cell, str]  # empty text for an atom that has no value
    marks: set[Cell]

    def within(self, other: "_Grid") -> "_Grid":
        """Givens are easier to compare with an answer on a grid of its size."""
        inside = {*self.rows} <= {*other.rows} and {*self.cols} <= {*other.cols}
        return self._replace(rows=other.rows, cols=other.cols) if inside else self

    def text(self, style: Style) -> str:
        width = max([1, *map(len, self.values.values())])

        def drawn(cell: Cell) -> str:
            value = self.values.get(cell, style.pick("·", ".")) or style.pick("●", "*")
            if cell in self.marks:
                return style.paint(f">{value:>{width}}<", "alert")
            return f" {value:>{width}} "

        body = [(row, "".join(drawn((row, col)) for col in self.cols)) for row in self.rows]
        return f"{self.title}\n{framed(body, self.cols, width + 2, style)}"

    def picture(self) -> Picture:
        def at(cell: Cell) -> Cell:
            return cell[0] - self.rows.start + 1, cell[1] - self.cols.start + 1

        squares = [picture.square(at((row, col))) for row in self.rows for col in self.cols]
        shapes = [picture.polygons(squares, fill="none", stroke=picture.FAINT)]
        for cell, value in self.values.items():
            centre, size = picture.centre(at(cell)), min(18, 52 / max(1, len(value)))
            dot = picture.circle(centre, 9, fill=picture.INK)
            shapes.append(picture.label(centre, value, size, fill=picture.INK) if value else dot)
        shapes += picture.alert_marks(map(at, self.marks))
        drawn = picture.board_picture(self.rows, self.cols, shapes, self.title)
        width = max(drawn.width, _LETTER * len(self.title) + picture.MARGIN)
        title = _written(picture.MARGIN, drawn.height - 4, self.title, picture.LABEL)
        return Picture(width + picture.MARGIN / 2, drawn.height + 6, (*drawn.shapes, title), "")


class _List(NamedTuple):
    title: str
    atoms: list[str]
    marks: set[str]

    def lines(self) -> list[str]:
        """Those at fault are never left out, and stand between > and <."""
        kept = [a for n, a in enumerate(self.atoms) if n < _MOST_LISTED or a in self.marks]
        words = [f">{excerpt(a, 70)}<" if a in self.marks else excerpt(a, 70) for a in kept]
        words += [f"and {len(self.atoms) - len(kept):,} more"] * (len(kept) < len(self.atoms))
        line = f"{self.title}: {' '.join(words) or 'no atoms'}"
        return wrap(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)

    def text(self, style: Style) -> str:
        text = "\n".join(self.lines())
        for atom in self.marks:
            text = text.replace(f">{atom}<", style.paint(f">{atom}<", "alert"))
        return text


def facts_of(instance: Program) -> list[Symbol]:
    """The atoms that an instance states, however it writes them."""
    control = new_control(instance)
    control.ground([("base", [])])
    return [atom.symbol for atom in control.symbolic_atoms if atom.is_fact]


def constants_of(instance: Program) -> dict[str, str]:
    """The value of each `#const`, as it is written."""
    found = (_CONSTANT.match(each[0].strip()) for each in lexer.statements(instance.text))
    return {each[1]: each[2] for each in found if each}


def illustrate(
    instance: Program, answer: Sequence[str] | None, marked: Collection[str]
) -> Illustration:
    """The instance's predicates and then the answer's, with the atoms at fault marked."""
    faults = set(map(parse_term, marked))
    tables = list(_tables("given", facts_of(instance), faults))
    if constants := [f"{name}={value}" for name, value in constants_of(instance).items()]:
        tables.insert(0, _List("given #const", constants, set()))
    if answer is not None:
        tables += list(_tables("answer", map(parse_term, answer), faults)) or [
            _List("answer", [], set())
        ]
    grids = [table for table in tables if isinstance(table, _Grid)]
    grids = [grid.within(grids[-1]) for grid in grids]
    lists = [table for table in tables if isinstance(table, _List)]

    def draw(style: Style) -> str:
        given = [table.text(style) for table in lists if table.title.startswith("given")]
        shown = [table.text(style) for table in lists if not table.title.startswith("given")]
        return "\n".join([*given, *_abreast([grid.text(style) for grid in grids]), *shown])

    return Illustration.of(draw, _sheet(grids, lists).svg())


def _tables(part: str, atoms: Iterable[Symbol], faults: set[Symbol]) -> Iterator[_Grid | _List]:
    grouped: dict[str, list[Symbol]] = {}
    for atom in sorted(set(atoms)):
        grouped.setdefault(_predicate(atom), []).append(atom)
    for predicate, members in grouped.items():
        marks = {atom for atom in faults if _predicate(atom) == predicate}
        listed = _List(f"{part} {predicate}", list(map(str, members)), set(map(str, marks)))
        axes = predicate.replace("/2", "(row,col)").replace("/3", "(row,col,_)")
        yield _grid(f"{part} {axes}", members, marks) or listed


def _predicate(atom: Symbol) -> str:
    signature = signature_of(atom)
    return excerpt(spelt(signature)) if signature and atom.name else "terms"


def _grid(title: str, atoms: list[Symbol], marks: set[Symbol]) -> _Grid | None:
    cells = {atom: _cell(atom) for atom in (*atoms, *marks)}
    placed = {atom: cell for atom, cell in cells.items() if cell}
    if not placed.keys() >= set(atoms):
        return None
    rows, cols = (
        range(min(1, *side), max(side) + 1) for side in zip(*placed.values(), strict=True)
    )
    values: dict[Cell, str] = {}
    for atom in atoms:
        value = excerpt("".join(map(str, atom.arguments[2:])))
        values[placed[atom]] = ",".join(filter(None, [values.get(placed[atom]), value]))
    if max(len(rows), len(cols)) > _MOST_SIDE or max(map(len, values.values())) > _WIDEST_VALUE:
        return None
    return _Grid(title, rows, cols, values, {placed[atom] for atom in marks if atom in placed})


def _cell(atom: Symbol) -> Cell | None:
    arguments = atom.arguments if atom.type == SymbolType.Function else list[Symbol]()
    if len(arguments) in (2, 3) and all(a.type == SymbolType.Number for a in arguments[:2]):
        return arguments[0].number, arguments[1].number
    return None


def _abreast(blocks: list[str]) -> list[str]:
    """Side by side if they fit."""
    columns = [block.split("\n") for block in blocks]
    widths = [max(len(unpainted(line)) for line in lines) + 4 for lines in columns]
    if sum(widths) > _WIDTH:
        return blocks
    return [
        "".join(
            line + " " * (width - len(unpainted(line)))
            for line, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]


def _sheet(grids: list[_Grid], lists: list[_List]) -> Picture:
    """The grids side by side, and the lists below."""
    drawn = picture.beside([grid.picture() for grid in grids]) if grids else Picture(0, 0, (), "")
    lines = [line for table in lists for line in table.lines()]
    shapes = [
        _written(8, drawn.height + _LINE * number, line, picture.INK)
        for number, line in enumerate(lines, 1)
    ]
    width = max([drawn.width, 16, *(16 + _LETTER * len(line) for line in lines)])
    height = drawn.height + _LINE * (len(lines) + 0.5)
    return Picture(width, height, (*drawn.shapes, *shapes), "The instance and the answer")


def _written(x: float, y: float, text: str, colour: str) -> picture.Shape:
    return picture.shape("text", text, x=x, y=y, fill=colour, font_size=13, font_family="monospace")
