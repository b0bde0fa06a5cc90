"""The solvers that we are measured against, each on one core, from text to decoded solutions."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice

import puzzlekit
from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

import solvers
from benchmarks.models import BridgesModel, LightModel, Model
from solvers.puzzles.light.board import LightSolution

Solver = Callable[[str, str, int], list[solvers.Solution]]  # text, puzzle, how many solutions


def _with(engine: Callable[[Model], Iterator[set[int]]]) -> Solver:
    def solve(text: str, puzzle: str, limit: int) -> list[solvers.Solution]:
        board = solvers.read(text, puzzle)
        model = LightModel(board) if puzzle == "light" else BridgesModel(board)
        return [model.decode(true) for true in islice(engine(model), limit)]

    return solve


def _minisat(model: Model) -> Iterator[set[int]]:
    with Minisat22(bootstrap_with=model.clauses) as solver:
        add, top = solver.add_clause, model.size
        for group in model.at_most_one:
            if len(group) > 12:
                ladder = CardEnc.atmost(group, 1, top_id=top, encoding=EncType.seqcounter)
                solver.append_formula(ladder.clauses)
                top = ladder.nv
            else:
                for pair in combinations([-literal for literal in group], 2):
                    add(pair)
        for group, total in model.exactly:
            for clause in combinations([-literal for literal in group], total + 1):
                add(clause)
            for clause in combinations(group, max(0, len(group) - total + 1)):
                add(clause)
        while solver.solve():
            true = {literal for literal in solver.get_model()[: model.size] if literal > 0}
            cuts = model.cuts(true)
            if not cuts:
                yield true
            solver.append_formula(cuts or [[-variable for variable in true]])


def _cp_sat(model: Model) -> Iterator[set[int]]:
    # Filling the proto directly is several times faster than building expressions.
    cp = cp_model.CpModel()
    proto = cp.proto
    for _ in range(model.size):
        proto.variables.add().domain.extend((0, 1))

    def indices(literals: list[int]) -> list[int]:
        return [literal - 1 if literal > 0 else literal for literal in literals]

    def add(clauses: list[list[int]]) -> None:
        for clause in clauses:
            proto.constraints.add().bool_or.literals.extend(indices(clause))

    add(model.clauses)
    for group in model.at_most_one:
        proto.constraints.add().at_most_one.literals.extend(indices(group))
    for group, total in model.exactly:
        linear = proto.constraints.add().linear
        linear.vars.extend(indices(group))
        linear.coeffs.extend([1] * len(group))
        linear.domain.extend((total, total))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.linearization_level = 0
    while solver.solve(cp) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        true = {index for index, value in enumerate(solver.response_proto.solution, 1) if value}
        cuts = model.cuts(true)
        if not cuts:
            yield true
        add(cuts or [[-variable for variable in true]])


def _puzzlekit(text: str, puzzle: str, limit: int) -> list[solvers.Solution]:
    """It finds one solution, and proves nothing about others."""
    result = puzzlekit.solve(text, "akari", {"num_search_workers": 1})
    rows = enumerate(result.solution_data["solution_grid"].matrix, 1)
    lights = {(r, c) for r, row in rows for c, symbol in enumerate(row, 1) if symbol == "o"}
    return [LightSolution(solvers.read(text, puzzle), frozenset(lights))]


PEERS: dict[str, Solver] = {
    "puzzlekit": _puzzlekit,
    "CP-SAT": _with(_cp_sat),
    "MiniSat": _with(_minisat),
}
