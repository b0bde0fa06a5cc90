"""Questions put to plain clingo. It shares no code with what it checks."""

import re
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
    return not derives or (f"not {node.head}" in map(str, node.body) and ".." not in str(node.head))


def loosened(text, keeps=lambda node: False):
    """Without the constraints and the bounds of choices, but for those that it `keeps`."""
    kept = []
    for node in statements(text):
        for part in [node] if keeps(node) else node.unpool():
            if has_bounds(part) and not keeps(node):
                kept.append(part.update(head=part.head.update(left_guard=None, right_guard=None)))
            elif keeps(node) or not is_constraint(part):
                kept.append(part)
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


def heads(node):
    """Each term that a statement derives or shows, with its own condition."""
    if node.ast_type == Type.ShowTerm:
        yield node.term, []
    elif is_choice(node):
        for element in node.head.elements:
            inner = element.condition if node.head.ast_type == Type.HeadAggregate else element
            if inner.literal.atom.ast_type == Type.SymbolicAtom and not inner.literal.sign:
                yield inner.literal.atom.symbol, list(inner.condition)
    elif node.ast_type == Type.Rule and not is_constraint(node):
        yield node.head.atom.symbol, []


def predicate(term):
    """`p/2`, or `-p/2`."""
    if term.ast_type == Type.UnaryOperation:
        return f"-{predicate(term.argument)}"
    return f"{str(term).partition('(')[0]}/{len(getattr(term, 'arguments', ()))}"


def aggregates(node):
    """Each of a rule as it would stand in a body, without bounds, and the rest of the body."""
    body = list(getattr(node, "body", ()))
    for literal in body:
        if literal.ast_type == Type.Literal and "elements" in literal.atom.child_keys:
            rest = [str(other) for other in body if other is not literal and other != literal]
            yield literal.atom.update(left_guard=None, right_guard=None), rest
    if has_bounds(node):
        head = node.head.update(left_guard=None, right_guard=None)
        if head.ast_type == Type.HeadAggregate:
            inner = ((each.terms, each.condition) for each in head.elements)
            elements = [ast.BodyAggregateElement(t, [c.literal, *c.condition]) for t, c in inner]
            head = ast.BodyAggregate(head.location, None, head.function, elements, None)
        yield head, list(map(str, body))


class World:
    """These atoms are true, and no others."""

    def __init__(self, atoms, constants, options):
        self.atoms, self.constants, self._options = set(atoms), constants, options

    def _with(self, rule):
        """Only the facts that the rule may speak of, since there can be very many."""
        names = {*re.findall(r"[\w']+", rule)}
        facts = (f"{atom}." for atom in self.atoms if atom.partition("(")[0].lstrip("-") in names)
        return control("".join([self.constants, *facts, rule]), self._options)

    def _found(self, rule):
        grounded = self._with(rule)
        return [x.symbol.arguments[0] for x in grounded.symbolic_atoms.by_signature("__found", 1)]

    def satisfies(self, *literals):
        return bool(self._found(f"__found(0) :- {'; '.join(literals)}."))

    def derives(self, node, atom, values):
        tests = ([f"{term} = {atom}", *map(str, own), *values] for term, own in heads(node))
        elements = "; ".join(f"__found(0) : {', '.join(each)}" for each in tests)
        return bool(self._found(f"{{ {elements} }} :- {_body(node)}."))

    def violates(self, node, values=()):
        grounded = self._with(f"{node.head} :- {_body(node, *values)}.")
        others = (x.symbol for x in grounded.symbolic_atoms if str(x.symbol) not in self.atoms)
        return grounded.solve([(symbol, False) for symbol in others]).unsatisfiable

    def violations(self, node):
        """For how many values of its variables."""
        outer = [x for x in node.body if x.ast_type == Type.Literal]
        text = re.sub(r'\{.*?\}|".*?"', "", " ".join(map(str, outer)))
        names = sorted({*re.findall(r"\b[A-Z][\w']*", text)})
        rows = self._found(f"__found(row({','.join(names)})) :- {_body(node)}.")
        bindings = (map("{}={}".format, names, row.arguments) for row in rows)
        return sum(self.violates(node, binding) for binding in bindings)

    def tuples(self, aggregate, values):
        rules = (
            f"__found(row({','.join(map(str, e.terms))})) :- "
            f"{'; '.join(['#true', *map(str, e.condition), *values])}."
            for e in aggregate.elements
        )
        return {f"({','.join(map(str, row.arguments))})" for row in self._found("".join(rules))}


def _body(node, *more):
    return "; ".join(["#true", *map(str, node.body), *more])
