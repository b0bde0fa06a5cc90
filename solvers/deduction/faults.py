"""Why a board has no solution, and which of a player's moves is wrong."""

import math
from collections.abc import Sequence

from solvers.base.words import listing
from solvers.core.explainer import Insight, sentence, spelt
from solvers.core.proofs import Bound, Name, Proof
from solvers.core.puzzle import Solution
from solvers.deduction import narration, search
from solvers.deduction.inquiry import Inquiry
from solvers.deduction.state import State
from solvers.deduction.switches import PATIENCE

_LONGEST_ARGUMENT = 24  # reasons; more than that convinces nobody
_MOST_RULES_TO_ARGUE = 60
_WRONG_MOVES_TRIED = 12


def conflict(case: Inquiry) -> Insight:
    """A minimal set of rules that cannot all hold, and the argument if it is short."""
    case.progress("finding the rules that conflict")
    rules, minimal = _fewest_rules(case)
    few = len(rules) <= _MOST_RULES_TO_ARGUE
    proof = search.argue(State(case.book), None, rules) if few else None
    proof = proof if proof and _is_short(proof) else None

    told = ["There is no solution."]
    if plain := case.board.puzzle.search.why_unsolvable(case.board):
        told += [sentence(plain), *(["The clues also clash as follows."] if proof else [])]
    if proof:
        told.append(narration.contradiction(case.words, proof))
    if len(rules) == 1:
        told.append("This one rule cannot hold.")
    elif minimal:
        told.append(f"These {spelt(len(rules))} rules conflict; drop any one, and the rest do not.")
    else:
        told.append(f"These {len(rules):,} rules conflict; the search for fewer was cut short.")
    return Insight(
        "conflict",
        " ".join(told),
        cells=case.cells_of(proof or Proof(None, (), (), tuple(rules))),
        rules=tuple(rules),
        supposes=narration.supposed(proof) if proof else (),
        notes=tuple(map(case.words.rule, rules)),
        proof=proof,
    )


def _fewest_rules(case: Inquiry) -> tuple[list[Name], bool]:
    """The smallest of a few conflicts, and whether it is proved minimal."""
    book, switches = case.book, case.switches
    # A chain of single rules often stays closer to the fault than clingo's first core does.
    chain = search.argue(State(book), None, book.rules, side_cases=0)
    cores = [sorted(chain.rules)] if chain else []
    for rules in (book.rules, book.rules[::-1]):
        core = switches.ask(rules, PATIENCE).core
        if core is None:
            break
        cores.append([claim for claim in core if isinstance(claim, Name)])
    best, minimal = book.rules, False
    for core in sorted(cores, key=len):
        rules, proved = switches.shrink(core)
        if not minimal or (proved and len(rules) < len(best)):
            best, minimal = sorted(rules), proved
        if not proved:
            break
    return best, minimal


def misplaced(partial: Solution) -> Insight | None:
    """A move that has no place on the board, such as a light on a wall."""
    for violation in partial.board.puzzle.violations(partial):
        if violation.kind == "misplaced":
            return Insight("wrong", sentence(violation.message), cells=violation.cells)
    return None


def completion(case: Inquiry, moves: Sequence[Bound]) -> Sequence[int] | Insight:
    """A solution that keeps the moves, or else the step that says which of them is wrong."""
    if (solution := case.survey.keep(moves)) is not None:
        return solution
    case.survey.keep(())
    book = case.book

    def kept(solution: Sequence[int]) -> list[Bound]:
        return [move for move in moves if move.admits(solution[book.index[move.unknown]])]

    closest = max(case.solutions, key=lambda solution: len(kept(solution)))
    right = kept(closest)
    wrong = sorted(set(moves).difference(right))
    if len(case.solutions) > 1:
        case.survey.settle(wrong, math.inf)
        wrong = list(filter(case.survey.impossible, wrong))
        if not wrong:
            return _clash(case, moves)
    # Of a double bridge where there should be none, the first is already wrong.
    wrong = list({move.unknown: move for move in reversed(wrong)}.values())[::-1]
    return _wrong(case, wrong, right)


def _wrong(case: Inquiry, wrong: list[Bound], right: list[Bound]) -> Insight:
    tried = (_against(case, move, right) for move in wrong[:_WRONG_MOVES_TRIED])
    proofs = filter(None, tried)
    proof = min(proofs, key=lambda proof: (proof.effort, len(proof.lines)), default=None)
    move = proof.supposed if proof and proof.supposed else wrong[0]
    verdict = f"{case.words.move(move)} is wrong"
    if not proof:
        told = [sentence(f"{verdict}: no solution has it, though that takes many steps to see")]
    elif len(proof.lines) == 1:
        told = [sentence(f"{verdict}: with it, {case.words.failure(next(proof.reasons()))}")]
    else:
        told = [sentence(verdict), "Suppose it stays.", narration.contradiction(case.words, proof)]
    if others := [case.words.move(other) for other in wrong if other != move]:
        verb = "is" if len(others) == 1 else "are"
        told.append(sentence(f"{listing(others, most=4)} {verb} wrong too"))
    return Insight(
        "wrong",
        " ".join(told),
        cells=tuple(sorted({*case.cells(move.unknown), *(case.cells_of(proof) if proof else ())})),
        rules=proof.rules if proof else (),
        supposes=narration.supposed(proof)[1:] if proof else (),
        wrong=(move, *(other for other in wrong if other != move)),
    )


def _against(case: Inquiry, move: Bound, right: list[Bound]) -> Proof | None:
    """A short argument against a move, from the moves that are right."""
    state = State(case.book)
    for other in right:
        state.assume(other)
    proof = search.refute(state, move, 0)
    if not proof:
        state.follow(state.awake(case.book.totals), 0)
        proof = search.argue(state, move, case.book.rules, side_cases=0)
    proof = proof and search.trimmed(state, proof)
    return proof if proof and _is_short(proof) else None


def _clash(case: Inquiry, moves: Sequence[Bound]) -> Insight:
    """Moves of which each is in some solution, though none has them all."""
    rules = case.book.rules
    core = case.switches.ask([*rules, *moves]).core or []
    clash, _ = case.switches.shrink([move for move in moves if move in core], rules)
    told = [sentence(f"{listing(map(case.words.move, clash))} cannot {_all(clash)} be right")]
    if proof := _against(case, clash[-1], clash[:-1]):
        told.append(narration.contradiction(case.words, proof._replace(supposed=None)))
    told.append("The board has several solutions, and each of these moves is in one of them.")
    cells = case.cells(*(move.unknown for move in clash))
    return Insight("wrong", " ".join(told), cells=cells, wrong=tuple(clash))


def _all(moves: Sequence[Bound]) -> str:
    return "both" if len(moves) == 2 else "all"


def _is_short(proof: Proof) -> bool:
    return sum(1 for _ in proof.reasons()) <= _LONGEST_ARGUMENT
