"""A program's answers on an instance: all of them, or a sample if they are too many."""

from collections import Counter, defaultdict
from random import Random

from solvers.base.errors import InputError
from solvers.engine.output import Output
from solvers.harness.command_line import CommandLine, each_once
from solvers.harness.compare import Atoms
from solvers.harness.expected import Expected

_FEW = 100  # answers to ask for at first, to learn how long they are
_MOST_LISTED = 10_000
_MOST_NEAR = 600  # answers that are one step from a right one
_BASES = 4  # right answers from which to take those steps
_LISTED_ATOMS, _SAMPLED_ATOMS = 1_000_000, 100_000  # long answers make for fewer of them


def sample_size(answer: Atoms, most: int = 50) -> int:
    """How many answers like this one are worth checking one by one."""
    return max(3, min(most, _SAMPLED_ATOMS // max(1, len(answer))))


def everything(solver: CommandLine) -> Expected:
    """Every answer, as often as the program gives it."""
    return _listing(_plain(solver, solver.first(0)))


def survey(solver: CommandLine, most: int | None, at_least: int = 0) -> Expected:
    """Each answer once, or past `most` a sample. 0 is no limit.

    With None the limit is what is cheap to list, and no less than `at_least`.
    """
    limit = most or max(at_least, _FEW)
    output = _plain(solver, solver.first(limit + 1))
    if len(output.witnesses) > limit and not most:
        cheap = min(_MOST_LISTED, _LISTED_ATOMS // max(1, len(output.witnesses[0].atoms)))
        limit = 0 if most == 0 else max(limit, cheap)
    output = output._replace(witnesses=each_once(output.witnesses))
    if output.more and not 0 < limit < len(output.witnesses):
        output = solver.distinct(limit and limit + 1)
    if not 0 < limit < len(output.witnesses):
        return _listing(output)
    size = sample_size(frozenset(output.witnesses[0].atoms))
    witnesses = each_once([*solver.scattered(size), *output.witnesses[:size]])[:limit]
    sample = [frozenset(witness.atoms) for witness in witnesses]
    near = _near(sample)
    wrong = frozenset(near - solver.accepted(near))
    return Expected(Counter(sample), True, witnesses[0].costs, sample=True, wrong=wrong)


def _plain(solver: CommandLine, output: Output) -> Output:
    if not solver.settings.optimizing and any(witness.costs for witness in output.witnesses):
        advice = 'add -opt, or in an assignment answers = "optimal"'
        raise InputError(f"{solver.program.name} optimises: {advice}")
    return output


def _listing(output: Output) -> Expected:
    if output.more or output.result == "UNKNOWN":
        raise InputError("the search did not finish")
    answers = Counter(frozenset(witness.atoms) for witness in output.witnesses)
    return Expected(answers, cost=output.witnesses[0].costs if answers else ())


def _near(sample: list[Atoms]) -> set[Atoms]:
    """Answers with an atom more, an atom less, or another last argument in one atom."""
    atoms = sorted(frozenset[str]().union(*sample))
    alike: dict[str, list[str]] = defaultdict(list)
    for atom in atoms:
        alike[_stem(atom)].append(atom)
    random = Random(0)
    steps: list[tuple[Atoms, tuple[str, ...]]] = []
    for answer in sample[:_BASES]:
        steps += ((answer, (atom,)) for atom in atoms)
        for atom in sorted(answer):
            others = random.sample(alike[_stem(atom)], min(5, len(alike[_stem(atom)])))
            steps += ((answer, (atom, other)) for other in others if other not in answer)
    chosen = random.sample(steps, min(len(steps), sample_size(sample[0], _MOST_NEAR)))
    return {answer.symmetric_difference(flipped) for answer, flipped in chosen}


def _stem(atom: str) -> str:
    return atom[: max(atom.rfind(","), atom.find("("), 0)]
