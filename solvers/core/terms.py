"""Facts with pools, intervals, arithmetic or constants.

clingo parses them. They are worked out here, since its grounder would wrap a large number in
silence and fill the memory with `1..2000000000` before anyone could object.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from clingo import SymbolType
from clingo.ast import ASTType, BinaryOperator, Sign, UnaryOperator, parse_string

from solvers.base.errors import InputError, Place
from solvers.base.limits import MAX_ASP_CELLS, MAX_INTEGER, integer, too_large
from solvers.base.text import Source
from solvers.base.words import excerpt
from solvers.engine.lexer import STRING

_Node = Any  # clingo's syntax trees have no typed attributes
_Value = int | str
_MAX_FACTS = MAX_ASP_CELLS + 10
_IGNORED = (ASTType.ShowSignature, ASTType.ShowTerm, ASTType.Defined, ASTType.Program)


def _divide(left: int, right: int) -> int:
    """clingo rounds towards zero."""
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_BINARY: dict[int, Callable[[int, int], int]] = {
    BinaryOperator.Plus: operator.add,
    BinaryOperator.Minus: operator.sub,
    BinaryOperator.Multiplication: operator.mul,
    BinaryOperator.Division: _divide,
    BinaryOperator.Modulo: lambda left, right: left - right * _divide(left, right),
    # Past 33 a power either overflows anyway or depends only on whether the exponent is odd.
    BinaryOperator.Power: lambda left, right: int(left ** min(right, 32 + right % 2)),
    BinaryOperator.And: int.__and__,
    BinaryOperator.Or: int.__or__,
    BinaryOperator.XOr: int.__xor__,
}
_UNARY: dict[int, Callable[[int], int]] = {
    UnaryOperator.Minus: operator.neg,
    UnaryOperator.Negation: operator.invert,
    UnaryOperator.Absolute: abs,
}


def expand(
    source: Source, statements: list[tuple[int, str]]
) -> Iterator[tuple[int, str, tuple[_Value, ...]]]:
    """The offset, predicate and arguments of each fact that the statements stand for."""
    parsed = [(offset, _parse(source, offset, text)) for offset, text in statements]
    constants = _constants(source, parsed)
    room = _MAX_FACTS
    for offset, statement in parsed:
        if statement.ast_type in (*_IGNORED, ASTType.Definition):
            continue
        try:
            for atom in _atoms(statement):
                arguments = [_values(argument, constants) for argument in atom.arguments]
                room -= math.prod(map(len, arguments))
                if room < 0:
                    raise _too_many()
                for values in product(*arguments):
                    yield offset, atom.name, values
        except InputError as error:
            raise InputError(error.cause, source.place(offset)) from None
        except RecursionError:
            cause = "a constant is defined by itself, or a term is nested too deeply"
            raise InputError(cause, source.place(offset)) from None


def _constants(source: Source, parsed: list[tuple[int, _Node]]) -> dict[str, _Node]:
    constants: dict[str, _Node] = {}
    for offset, statement in parsed:
        if statement.ast_type == ASTType.Definition:
            if statement.name in constants:
                cause = f"the constant {excerpt(statement.name)} is defined twice"
                raise InputError(cause, source.place(offset))
            constants[statement.name] = statement.value
    return constants


def _parse(source: Source, offset: int, text: str) -> _Node:
    def error(cause: str, index: int = 0) -> InputError:
        return InputError(cause, source.place(offset + index))

    code = re.sub(STRING, lambda string: "x" * len(string[0]), text)
    if directive := re.search(r"#(?!const|show|defined|program\s+base\s*\.)\w*", code):
        what = "#; a comment starts with %" if directive[0] == "#" else excerpt(directive[0])
        raise error(f"an instance holds only facts, not {what}", directive.start())
    # A message about half a character would crash clingo's Python logger.
    if stray := re.search(r"[^ -~\t\n]", code) or re.search("[\0\ud800-\udfff]", text):
        raise error(f"unexpected character '{excerpt(stray[0])}'", stray.start())
    if len(re.findall(r"[-+*/\\(|~^?&]|\.\.", code)) > 5000:  # clingo's parser would overflow
        raise error("this statement is past the limit of 5,000 operators and brackets")
    for numeral in re.finditer(r"\b(?:[0-9]{10,}|0[xob]\w{8,})", code):
        try:
            integer(str(int(numeral[0], 0)), Place(""))
        except ValueError:
            raise too_large(source.place(offset + numeral.start())) from None
    statements: list[_Node] = []
    messages: list[str] = []
    try:
        parse_string(text, statements.append, logger=lambda _, message: messages.append(message))
    except RuntimeError:
        found = re.match(r"<string>:(\d+):(\d+)\S* error: (.*)", messages[0] if messages else "")
        if not found:
            raise error("syntax error") from None
        before = sum(len(line) + 1 for line in text.split("\n")[: int(found[1]) - 1])
        raise error(found[3], min(before + int(found[2]) - 1, len(text))) from None
    return statements[-1]


def _atoms(statement: _Node) -> Sequence[_Node]:
    if statement.ast_type == ASTType.Rule and not statement.body:
        head = statement.head
        is_positive = head.ast_type == ASTType.Literal and head.sign == Sign.NoSign
        if is_positive and head.atom.ast_type == ASTType.SymbolicAtom:
            term = head.atom.symbol
            atoms: Sequence[_Node] = term.arguments if term.ast_type == ASTType.Pool else [term]
            if all(atom.ast_type == ASTType.Function for atom in atoms):
                return atoms
    raise InputError("an instance holds only facts, and this is a rule")


def _values(term: _Node, constants: dict[str, _Node]) -> Sequence[_Value]:
    match term.ast_type:
        case ASTType.SymbolicTerm:
            symbol = term.symbol
            if symbol.type == SymbolType.Number:
                return [symbol.number]
            text = str(symbol)
            return _values(constants[text], constants) if text in constants else [text]
        case ASTType.Pool:
            return _joined([_values(part, constants) for part in term.arguments])
        case ASTType.Interval:
            bounds = _operands([term.left, term.right], constants)
            return _joined([range(low, high + 1) for low, high in bounds])
        case ASTType.BinaryOperation:
            operands = _operands([term.left, term.right], constants)
            return [_apply(_BINARY[term.operator_type], pair) for pair in operands]
        case ASTType.UnaryOperation:
            operands = _operands([term.argument], constants)
            return [_apply(_UNARY[term.operator_type], one) for one in operands]
        case ASTType.Variable:
            raise InputError(f"{excerpt(term.name)} is a variable; constants begin in lower case")
        case _:
            raise InputError(f"{excerpt(str(term))} is neither a number nor a name")


def _joined(parts: list[Sequence[_Value]]) -> Sequence[_Value]:
    if sum(map(len, parts)) > _MAX_FACTS:
        raise _too_many()
    return [value for part in parts for value in part]


def _operands(terms: list[_Node], constants: dict[str, _Node]) -> Iterator[tuple[int, ...]]:
    choices: list[list[int]] = []
    for term in terms:
        values = _values(term, constants)
        choices.append([value for value in values if isinstance(value, int)])
        if len(choices[-1]) < len(values):
            raise InputError(f"{excerpt(str(term))} is not a number; is a #const missing?")
    if math.prod(map(len, choices)) > _MAX_FACTS:
        raise _too_many()
    return product(*choices)


def _apply(operation: Callable[..., int], operands: tuple[int, ...]) -> int:
    try:
        value = operation(*operands)
    except ZeroDivisionError:
        raise InputError("division by zero") from None
    if not -MAX_INTEGER - 1 <= value <= MAX_INTEGER:
        raise too_large(Place(""))
    return value


def _too_many() -> InputError:
    return InputError(f"these facts are past the limit of {MAX_ASP_CELLS:,} cells")
