"""Mutants of an encoding, and those of them that no stored instance tells from the original."""

import json

import clingo
from clingo import ast
from clingo.ast import ASTType
from clingo.ast import ComparisonOperator as Op

from solvers.base.errors import Stopped
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from tests.support.cli import ROOT

# Guards are read as `TERM OP aggregate`. Each of these holds in fewer cases, or in more.
_NARROWER = {
    Op.NotEqual: (Op.LessThan, Op.GreaterThan),
    Op.LessEqual: (Op.LessThan,),
    Op.GreaterEqual: (Op.GreaterThan,),
}
_WIDER = {Op.Equal: (Op.LessEqual, Op.GreaterEqual)}
_AGGREGATES = (ASTType.Aggregate, ASTType.BodyAggregate)


def stored_cases(stem):
    """Each instance's text and its sorted answer sets, smallest first."""
    cases = []
    for path in (ROOT / "instances" / stem).glob("*.lp"):
        output = json.loads((ROOT / "solutions" / stem / f"{path.stem}.json").read_text())
        answers = sorted(sorted(w["Value"]) for w in output["Call"][-1].get("Witnesses", []))
        cases.append((path.read_text(), answers))
    return sorted(cases, key=lambda case: (len(case[0]) + len(str(case[1])), case[0]))


def survivors(stem, more_cases=()):
    """The mutants that pass every instance. Rules in a `% Speed` paragraph are left alone."""
    cases = [*stored_cases(stem.removeprefix("tuned/")), *more_cases]
    with Workers() as workers:

        def passes(program):
            try:
                failed = workers.run(_first_failure, program, cases, limits=Limits(60, 2000))
            except Stopped:
                return False
            if failed is not None:  # the next mutant is likely to fail on the same instance
                cases.insert(0, cases.pop(failed))
            return failed is None

        original, mutants = _mutants(ROOT / "asp" / f"{stem}.lp")
        assert passes(original), "the encoding itself fails"
        assert cases and mutants
        return [change for change, program in mutants if passes(program)]


def _first_failure(program, cases):
    for index, (facts, expected) in enumerate(cases):
        control = clingo.Control([f"--models={len(expected) + 1}"], logger=lambda *_: None)
        control.add(f"{program}\n{facts}")
        control.ground()
        with control.solve(yield_=True) as models:
            found = sorted(sorted(map(str, model.symbols(shown=True))) for model in models)
        if found != expected:
            return index
    return None


def _mutants(path):
    statements = []
    ast.parse_files([str(path)], statements.append)
    statements = [s for s in statements if s.ast_type != ASTType.Comment]
    texts = list(map(str, statements))
    mutants = []
    for index, statement in enumerate(statements):
        if statement.ast_type in (ASTType.Rule, ASTType.ShowTerm) and not _for_speed(statement):
            for variant in ["", *map(str, _weakened(statement))]:
                change = f"{statement}  ->  {variant or 'dropped'}"
                mutants.append((change, "\n".join([*texts[:index], variant, *texts[index + 1 :]])))
    return "\n".join(texts), mutants


def _for_speed(statement):
    begin = statement.location.begin
    with open(begin.filename) as file:  # noqa: PTH123
        above = "".join(file.readlines()[: begin.line - 1])
    return any(line.startswith("% Speed") for line in above.split("\n\n")[-1].splitlines())


def _weakened(rule):
    """A choice with a looser bound, or a constraint that applies in fewer cases."""
    if rule.ast_type != ASTType.Rule:
        return
    head = rule.head
    if head.ast_type == ASTType.Aggregate and head.left_guard:
        for wider in _WIDER.get(head.left_guard.comparison, ()):
            yield rule.update(head=head.update(left_guard=head.left_guard.update(comparison=wider)))
    if str(head) == "#false":
        for index, literal in enumerate(rule.body):
            for atom in _narrowed(literal) if literal.ast_type == ASTType.Literal else ():
                body = list(rule.body)
                body[index] = literal.update(atom=atom)
                yield rule.update(body=body)


def _narrowed(literal):
    atom = literal.atom
    if atom.ast_type == ASTType.Comparison:
        for guard in _narrowed_guards(atom.guards[0], +1):
            yield atom.update(guards=[guard, *atom.guards[1:]])
    elif atom.ast_type in _AGGREGATES and atom.left_guard:
        for guard in _narrowed_guards(atom.left_guard, -1):
            yield atom.update(left_guard=guard)
        elements = list(atom.elements)
        for index in range(len(elements)):
            yield atom.update(elements=elements[:index] + elements[index + 1 :])


def _narrowed_guards(guard, side):
    """`side` is +1 where the guard's term stands on the right, and -1 where on the left."""
    if guard.term.ast_type == ASTType.SymbolicTerm and not str(guard.term).isdigit():
        return  # a name has no neighbours in an order that means anything
    for narrower in _NARROWER.get(guard.comparison, ()):
        yield guard.update(comparison=narrower)
    if step := {Op.GreaterThan: side, Op.LessThan: -side}.get(guard.comparison):
        place = guard.term.location
        shift = ast.SymbolicTerm(place, clingo.Number(step))
        yield guard.update(
            term=ast.BinaryOperation(place, ast.BinaryOperator.Plus, guard.term, shift)
        )
