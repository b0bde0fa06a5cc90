"""Checking an explanation with clingo alone, from the rules and bounds that each step names."""

import re
from contextlib import contextmanager

import clingo

from solvers.engine.program import shipped_path


class Judge:
    """The named rules of a board, all switched off until a step names them."""

    def __init__(self, board):
        self.control = clingo.Control(["--warn=none"])
        self.control.load(str(shipped_path(f"explain/{board.puzzle.stem}.lp")))
        self.control.add(board.puzzle.schema.facts(board))
        self.control.ground()
        atoms = self.control.symbolic_atoms
        self.switches = {str(a.symbol.arguments[0]): a.literal for a in atoms.by_signature("on", 1)}
        self.levels = {str(a.symbol): a.literal for a in atoms.by_signature("reaches", 2)}
        for switch in self.switches.values():
            self.control.assign_external(switch, False)

    def literal(self, bound):
        unknown, sign, value = re.fullmatch(r"(.*)([<>])=(\d+)", str(bound)).groups()
        if sign == ">":
            return self.levels[f"reaches({unknown},{value})"]
        return -self.levels[f"reaches({unknown},{int(value) + 1})"]

    @contextmanager
    def only(self, rules):
        for rule in rules:
            self.control.assign_external(self.switches[str(rule)], True)
        yield
        for rule in rules:
            self.control.assign_external(self.switches[str(rule)], False)

    def possible(self, rules, literals=()):
        with self.only(rules):
            return self.control.solve(list(literals)).satisfiable

    def forces(self, rules, givens, bounds):
        known = [self.literal(given) for given in givens]
        return self.possible(rules, known) and not any(
            self.possible(rules, [*known, -self.literal(bound)]) for bound in bounds
        )


def assert_sound(board, steps):
    """Each step follows from its own rules, and takes only what earlier steps decided."""
    judge, decided = Judge(board), set()
    for step in steps:
        if step.kind != "deduction":
            continue
        assert step.decides and set(step.givens) <= decided, step.reason
        assert judge.forces(step.rules + step.evident, step.givens, step.decides), step.reason
        assert judge.forces(step.rules, step.givens, step.forces), step.reason
        decided.update(step.decides)
