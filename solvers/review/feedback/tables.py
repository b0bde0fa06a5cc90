"""The view of any problem: what speaks of cells as grids, and other atoms as lists."""

import re
from collections.abc import Collection, Iterable, Sequence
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
from solvers.diagnosis.illustration import AtomList, Figure, Illustration
from solvers.diagnosis.syntax import Signature, signature_of, spelt
from solvers.engine import lexer
from solvers.engine.control import new_control
from solvers.engine.program import Program
from solvers.review.feedback.grids import Usage

_CONSTANT = re.compile(r"#const\s+(\S+?)\s*=\s*(.*?)\s*\.$")
_GIVEN = "given"
_MOST_SIDE = 30  # rows or columns; numbers that lie farther apart are no grid
_WIDEST_VALUE = 5
_MOST_LISTED = 60
_WIDTH = 84
_LINE, _LETTER = 20, 7.9  # of a list in a picture


class _Group(NamedTuple):
    """The atoms of one predicate, in the instance or in the answer."""

    title: str
    predicate: Signature | None
    atoms: tuple[Symbol, ...]

    @property
    def has_values(self) -> bool:
        return bool(self.predicate and self.predicate[1] == 3)

    @property
    def sides(self) -> tuple[range, range] | None:
        """Those of the rectangle from 0 or 1 on, if it has one atom for each of its cells."""
        cells = set(filter(None, map(_cell, self.atoms)))
        if len(cells) < len(self.atoms):
            return None
        rows, cols = (range(min(side), max(side) + 1) for side in zip(*cells, strict=True))
        wide = all(side.start in (0, 1) and len(side) > 1 for side in (rows, cols))
        return (rows, cols) if wide and len(rows) * len(cols) == len(cells) else None

    @property
    def is_board(self) -> bool:
        """Whether the instance only says here which cells there are."""
        return self.title.startswith(_GIVEN) and not self.has_values and bool(self.sides)


class _Grid(NamedTuple):
    title: str
    rows: range
    cols: range
    values: dict[Cell, str]  # empty text for an atom that has no value
    marks: set[Cell]

    def within(self, frames: Iterable[tuple[range, range]]) -> "_Grid":
        fitting = [
            (rows, cols)
            for rows, cols in frames
            if max(len(rows), len(cols)) <= _MOST_SIDE
            and {*self.rows} <= {*rows}
            and {*self.cols} <= {*cols}
        ]
        rows, cols = max(fitting, key=lambda frame: len(frame[0]) * len(frame[1]))
        return self._replace(rows=rows, cols=cols)

    def marked(self, cells: set[Cell]) -> "_Grid":
        inside = {(row, col) for row, col in cells if row in self.rows and col in self.cols}
        return self._replace(marks=self.marks | inside)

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
            centre, size = picture.centre(at(cell)), min(18, 56 / max(1, len(value)))
            dot = picture.circle(centre, 9, fill=picture.INK)
            shapes.append(picture.label(centre, value, size, fill=picture.INK) if value else dot)
        shapes += picture.alert_marks(map(at, self.marks))
        return picture.board_picture(self.rows, self.cols, shapes, self.title)

    def titled(self) -> Picture:
        drawn = self.picture()
        width = max(drawn.width, _LETTER * len(self.title) + picture.MARGIN)
        title = _written(picture.MARGIN, drawn.height - 4, self.title, picture.LABEL)
        return Picture(width + picture.MARGIN / 2, drawn.height + 6, (*drawn.shapes, title), "")


def _list(title: str, atoms: Sequence[object], marked: Collection[object] = ()) -> AtomList:
    """Those at fault are never left out."""
    kept = [atom for n, atom in enumerate(atoms) if n < _MOST_LISTED or atom in marked]
    words = {atom: excerpt(str(atom), 70) for atom in kept}
    marks = tuple(word for atom, word in words.items() if atom in marked)
    return AtomList(title, tuple(words.values()), marks, len(atoms) - len(kept))


def _lines(listed: AtomList) -> list[str]:
    """Those at fault stand between > and <."""
    words = [f">{atom}<" if atom in listed.marks else atom for atom in listed.atoms]
    words += [f"and {listed.more:,} more"] * bool(listed.more)
    line = f"{listed.title}: {' '.join(words) or 'no atoms'}"
    return wrap(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _text(listed: AtomList, style: Style) -> str:
    text = "\n".join(_lines(listed))
    for atom in listed.marks:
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
    instance: Program, answer: Sequence[str] | None, marked: Collection[str], usage: Usage
) -> Illustration:
    """The instance's predicates and then the answer's, with the atoms at fault marked."""
    faults = set(map(parse_term, marked))
    given, shown = facts_of(instance), list(map(parse_term, answer or ()))
    groups = [*_groups(_GIVEN, given), *_groups("answer", shown)]
    grids = _grids(groups, faults, usage)
    lists = [_listed(group, faults, usage) for group in groups if group not in grids]
    if constants := [f"{name}={value}" for name, value in constants_of(instance).items()]:
        lists.insert(0, _list(f"{_GIVEN} #const", constants))
    if answer is not None and not answer:
        lists.append(_list("answer", []))
    drawn = {group.predicate for group in grids}
    if lacking := sorted(a for a in faults - {*given, *shown} if signature_of(a) not in drawn):
        lists.append(_list("not in the answer", lacking, faults))

    def draw(style: Style) -> str:
        above = [_text(each, style) for each in lists if each.title.startswith(_GIVEN)]
        below = [_text(each, style) for each in lists if not each.title.startswith(_GIVEN)]
        return "\n".join([*above, *_abreast([grid.text(style) for grid in grids.values()]), *below])

    figures = tuple(Figure(grid.picture().svg(), grid.title) for grid in grids.values())
    whole = Illustration.of(draw, _sheet(list(grids.values()), lists).svg())
    return whole._replace(figures=figures, lists=tuple(lists))


def _groups(part: str, atoms: Iterable[Symbol]) -> list[_Group]:
    grouped: dict[str, list[Symbol]] = {}
    for atom in sorted(set(atoms)):
        grouped.setdefault(f"{part} {_predicate(atom)}", []).append(atom)
    return [_Group(title, signature_of(each[0]), tuple(each)) for title, each in grouped.items()]


def _listed(group: _Group, faults: set[Symbol], usage: Usage) -> AtomList:
    """A route in the order of its steps, and a plain board by its sides."""
    atoms = group.atoms
    if group.predicate in usage.routes:
        movers = 0 if group.predicate in usage.cells else 1  # as in `at(Robot,Node,T)`
        atoms = sorted(atoms, key=lambda atom: [*atom.arguments[:movers], atom.arguments[2]])
    elif (sides := group.sides) and group.is_board:
        spans = ",".join(f"{side[0]}..{side[-1]}" for side in sides)
        atoms = [f"{str(atoms[0]).partition('(')[0]}({spans})", *sorted(faults & {*atoms})]
    return _list(group.title, atoms, faults)


def _grids(groups: list[_Group], faults: set[Symbol], usage: Usage) -> dict[_Group, _Grid]:
    """Each is as large as the largest rectangle round it, so that they can be compared."""
    full = {each.predicate for each in groups if each.sides and each.has_values} - usage.routes
    kin = (each for group in usage.kin if group & full for each in group if each[1] == 3)
    cells = {*usage.cells, *full, *kin} - usage.routes
    found = {
        group: grid
        for group in groups
        if group.predicate in cells and not group.is_board and (grid := _grid(group, faults))
    }
    frames = [each.sides for each in groups if each.sides and each.predicate in cells]
    frames += [(grid.rows, grid.cols) for grid in found.values()]
    boards = (each for each in groups if each.is_board and each.predicate in cells)
    places = {cell for each in boards for atom in faults & {*each.atoms} if (cell := _cell(atom))}
    return {group: grid.within(frames).marked(places) for group, grid in found.items()}


def _predicate(atom: Symbol) -> str:
    signature = signature_of(atom)
    return excerpt(spelt(signature)) if signature and atom.name else "terms"


def _grid(group: _Group, faults: set[Symbol]) -> _Grid | None:
    atoms, marks = group.atoms, {a for a in faults if signature_of(a) == group.predicate}
    title = group.title.replace("/2", "(row,col)").replace("/3", "(row,col,_)")
    cells = {atom: _cell(atom) for atom in (*atoms, *marks)}
    placed = {atom: cell for atom, cell in cells.items() if cell}
    lone = len(cells) == 1 and title.startswith(_GIVEN) and not group.has_values  # a start, say
    if lone or not placed.keys() >= set(atoms):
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


def _sheet(grids: list[_Grid], lists: list[AtomList]) -> Picture:
    """The grids side by side, and the lists below."""
    drawn = picture.beside([grid.titled() for grid in grids]) if grids else Picture(0, 0, (), "")
    lines = [line for table in lists for line in _lines(table)]
    shapes = [
        _written(8, drawn.height + _LINE * number, line, picture.INK)
        for number, line in enumerate(lines, 1)
    ]
    width = max([drawn.width, 16, *(16 + _LETTER * len(line) for line in lines)])
    height = drawn.height + _LINE * (len(lines) + 0.5)
    return Picture(width, height, (*drawn.shapes, *shapes), "The instance and the answer")


def _written(x: float, y: float, text: str, colour: str) -> picture.Shape:
    return picture.shape("text", text, x=x, y=y, fill=colour, font_size=13, font_family="monospace")
