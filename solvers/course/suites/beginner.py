"""The model as a beginner might write it, to see that a large test leaves such a student time."""

from clingo.ast import ASTType, ComparisonOperator, parse_string

from solvers.diagnosis import syntax
from solvers.diagnosis.syntax import Node
from solvers.engine.program import Program

_AT_LEAST = (ComparisonOperator.Equal, ComparisonOperator.LessEqual)  # as a left guard


def as_beginner(model: Program) -> Program:
    """Each "one in every row" becomes "at most one in a row, and as many in all as there are rows".

    That is right, and common, as in `n { queen(1..n,1..n) } n`. But it sets the solver a pigeonhole
    problem, which takes for ever at sizes where the model takes no time.
    """
    nodes: list[Node] = []
    parse_string(model.text, nodes.append)
    rules = (_counted(node, n) if _is_per_row(node) else str(node) for n, node in enumerate(nodes))
    return model._replace(text="".join(f"{rule}\n" for rule in rules))


def _is_per_row(node: Node) -> bool:
    if node.ast_type != ASTType.Rule or node.head.ast_type != ASTType.Aggregate:
        return False
    plain = all(b.ast_type == ASTType.Literal and not syntax.is_aggregate(b) for b in node.body)
    guard = node.head.left_guard
    return bool(plain and node.body and guard and guard.comparison in _AT_LEAST) and (
        str(guard.term) == "1"
    )


def _counted(rule: Node, number: int) -> str:
    head, body = rule.head, list(map(str, rule.body))
    row = syntax.tuple_text(v for v in syntax.variables(*rule.body) if v in syntax.variables(head))
    most = head.left_guard if head.left_guard.comparison == ComparisonOperator.Equal else None
    most = most.update(comparison=ComparisonOperator.GreaterEqual) if most else head.right_guard
    anywhere = (
        f"{e.literal} : {', '.join([*map(str, e.condition), *body])}" for e in head.elements
    )
    return (
        f"{syntax.rule_text(head.update(left_guard=most, right_guard=None), body)}\n"
        f"_rows({number},_N) :- _N = #count {{ {row} : {', '.join(body)} }}.\n"
        f":- _rows({number},_N), not _N {{ {'; '.join(anywhere)} }}."
    )
