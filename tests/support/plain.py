"""Questions put to plain clingo. It shares no code with what it checks."""

from collections import Counter
from functools import cached_property, lru_cache

import clingo
from clingo import ast
from clingo.ast import ASTType as Type

MOST = 500  # answer sets that are listed
CHOICES = (Type.Aggregate, Type.HeadAggregate, Type.Disjunction)


@lru_cache(maxsize=64)
def statements(text):
    """Each as written, with its pools."""
    found = []
    ast.parse_string(text, found.append)
    return tuple(each for each in found[1:] if each.ast_type != Type.Comment)


def is_choice(node):
    return node.ast_type == Type.Rule and node.head.ast_type in CHOICES


def has_bounds(node):
    bounded = is_choice(node) and node.head.ast_type != Type.Disjunction
    return bounded and bool(node.head.left_guard or node.head.right_guard)


def is_constraint(node):
    """Also `not p :- q.`, `X < Y :- q.` and `p :- q, not p.`"""
    if node.ast_type != Type.Rule or node.head.ast_type != Type.Literal:
        return False
    derives = node.head.atom.ast_type == Type.SymbolicAtom and not node.head.sign
    return not derives or f"not {node.head}" in map(str, node.body)


def loosened(text, keeps=lambda node: False):
    """Without the constraints and the bounds of choices, but for those that it `keeps`."""
    kept = []
    for node in statements(text):
        if has_bounds(node) and not keeps(node):
            kept.append(node.update(head=node.head.update(left_guard=None, right_guard=None)))
        elif keeps(node) or not is_constraint(node):
            kept.append(node)
    return "\n".join(map(str, kept))


def control(text, options=()):
    grounded = clingo.Control(["--warn=none", *options], logger=lambda *_: None)
    grounded.add(text)
    grounded.ground([("base", [])])
    return grounded


class Run(clingo.Observer):
    """A program on an instance. An answer is the set of what one answer set shows."""

    def __init__(self, text, instance, options=()):
        self._shown = {}
        self.control = clingo.Control(["--warn=none", *options], logger=lambda *_: None)
        self.control.register_observer(self)
        self.control.add(text)
        self.control.add(instance)
        self.control.ground([("base", [])])

    def output_atom(self, symbol, atom):
        self.output_term(symbol, [atom] if atom else [])

    def output_term(self, symbol, condition):
        self._shown.setdefault(str(symbol), []).append(list(condition))

    @cached_property
    def _literals(self):
        with self.control.backend() as backend:
            literals = {name: backend.add_atom() for name in self._shown}
            for name, literal in literals.items():
                for condition in self._shown[name]:
                    backend.add_rule([literal], condition)
        return literals

    def _models(self, assumptions, mode, most):
        solving = self.control.configuration.solve
        solving.models, solving.opt_mode, found = 0, mode, []
        with self.control.solve(assumptions, yield_=True) as handle:
            for model in handle:
                if mode != "optN" or model.optimality_proven or not model.cost:
                    found.append((frozenset(map(str, model.symbols(shown=True))), model.cost))
                if len(found) == most:
                    break
        return found

    def _pins(self, true, exactly, free=()):
        if not set(true) <= self._literals.keys():
            return None
        named = self._literals.items()
        return [
            x if a in true else -x for a, x in named if a in true or (exactly and a not in free)
        ]

    def answers(self, optimal):
        """How often it gives each, up to `MOST` in all."""
        return Counter(a for a, _ in self._models([], "optN" if optimal else "ignore", MOST))

    def times(self, answer, most=1, exactly=True, free=()):
        """How many answer sets show these atoms and, but for `free` ones, no others."""
        pins = self._pins(answer, exactly, free)
        return 0 if pins is None else len(self._models(pins, "ignore", most))

    def cost(self, answer=None):
        """The least of an answer set, or of one that shows this answer. None if there is none."""
        pins = [] if answer is None else self._pins(answer, exactly=True)
        found = [] if pins is None else self._models(pins, "optN", 1)
        return tuple(found[0][1]) if found else None

    def gives(self, answer, optimal):
        return bool(self.times(answer)) and (not optimal or self.cost(answer) == self.cost())

    def has_world(self, atoms):
        """Whether these, hidden ones included, are all the atoms of an answer set."""
        known = {str(atom.symbol): atom.symbol for atom in self.control.symbolic_atoms}
        pins = [(symbol, name in atoms) for name, symbol in known.items()]
        return set(atoms) <= known.keys() and bool(self._models(pins, "ignore", 1))
