"""Solution files, read and written. The same answer sets always give the same bytes."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.text import decode
from solvers.engine.output import Witness, from_json, load_json, strings
from solvers.harness.compare import Atoms, Listing, Readings

MAX_SOLUTION_BYTES = 256 << 20  # as much as one run of clingo may print
UNPROVED = (
    "the solution file has costs, but no proved optimum; "
    "puzzlingo record -opt --overwrite writes one"
)


class Expected(NamedTuple):
    """A test's answers, and how far its solution file is to be trusted."""

    answers: Counter[Atoms]
    partial: bool = False  # there are more
    cost: tuple[int, ...] = ()
    sample: bool = False  # partial on purpose, since they are too many
    wrong: frozenset[Atoms] = frozenset()  # known to be none of them
    right: frozenset[Atoms] = frozenset()  # known to be among those that are not listed
    lone: bool = False  # one optimum, from a run that did not look for others
    maybe_lone: bool = False  # one optimum, from a run that may not have
    abridged: bool = False  # clingo found several, and printed only the last
    doubt: str | None = None  # why no encoding can be passed by this
    readings: Readings = ()  # none if the file knows of no optional requirement

    @property
    def optimal(self) -> bool:
        """Whether these are the answers of an optimisation."""
        return bool(self.cost) or any(each[0].costs for each in self.readings if each)

    @property
    def listing(self) -> Listing:
        """What `compare` needs of it."""
        own = Listing(self.answers, self.partial, self.right, self.wrong)
        return own.reading(self.readings, self.cost)

    @property
    def witnesses(self) -> tuple[Witness, ...]:
        """The `answers`, each with its cost."""
        return tuple(Witness(tuple(answer), self.cost) for answer in self.answers.elements())

    def text(self) -> str:
        """As a solution file."""
        return solution_text(self.witnesses, self.wrong if self.sample else None, self.readings)


def read_expected(data: bytes, name: str) -> Expected:
    """A solution file, as `clingo --outf=2` or `record` writes it."""
    document: Any = load_json(decode(data), name)
    output = from_json(document, name)
    witnesses = list(output.witnesses)
    if not witnesses and output.result != "UNSATISFIABLE":
        raise InputError("it lists no answer set, yet does not say UNSATISFIABLE", Place(name))
    summary = document.get("Models", {})
    expected = Expected(Counter(), output.more, readings=_readings(document, name))
    if "Wrong" in document:
        listed = [*witnesses, *chain(*expected.readings)]
        expected = expected._replace(sample=True, wrong=_wrong(document, listed, name))
    if cost := min((witness.costs for witness in witnesses if witness.costs), default=()):
        best = [witness for witness in witnesses if witness.costs == cost]
        # Asked for all optima, clingo finds the first one twice, though with -q1 it lists it once.
        single = len(best) == summary.get("Optimal") == 1
        expected = expected._replace(
            cost=cost,
            lone=single and len(witnesses) == summary.get("Number"),
            maybe_lone=single,
            doubt=UNPROVED if output.more and output.result != "OPTIMUM FOUND" else None,
        )
        witnesses = best[1:] if len(best) - 1 == summary.get("Optimal") != 0 else best
    elif "Solver" in document and len(document["Call"]) == len(witnesses) == 1:
        expected = expected._replace(abridged=summary.get("Number", 1) != 1)
    return expected._replace(answers=Counter(frozenset(each.atoms) for each in witnesses))


def _readings(document: Any, name: str) -> Readings:
    try:
        calls = ({"Call": [each]} for each in document.get("Optional", ()))
        return tuple(from_json(call, name).witnesses for call in calls)
    except (InputError, TypeError):
        raise InputError("its list Optional is not as record writes it", Place(name)) from None


def _wrong(document: Any, witnesses: list[Witness], name: str) -> frozenset[Atoms]:
    try:
        flips = ((int(each["Near"]), strings(each["Flip"])) for each in document["Wrong"])
        return frozenset(frozenset(witnesses[i].atoms) ^ frozenset(atoms) for i, atoms in flips)
    except (LookupError, TypeError, ValueError):
        raise InputError("its list Wrong is not as record writes it", Place(name)) from None


def natural(text: str) -> list[str | int]:
    """A key that sorts `p(9)` before `p(10)`."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]{1,18})", text))]


def solution_text(
    witnesses: Iterable[Witness], wrong: Collection[Atoms] | None = None, readings: Readings = ()
) -> str:
    """Answer sets in the shape of `clingo --outf=2`, one to a line.

    With `wrong` they are a sample, and those follow, each as its difference from one of them.
    """
    found = _in_order(witnesses)
    further = [_in_order(_added(each, found)) for each in readings]
    answers = [list(each.atoms) for each in chain(found, *further)]
    optimal = any(witness.costs for witness in found)
    result = "OPTIMUM FOUND" if optimal else "SATISFIABLE" if found else "UNSATISFIABLE"
    optional = f'  "Optional": [{", ".join(map(_call, further))}],\n' if readings else ""
    others = "" if wrong is None else f'  "Wrong": [{_lines(_differences(wrong, answers))}],\n'
    return (
        f'{{\n  "Call": [{_call(found)}],\n{optional}{others}'
        f'  "Result": "{result}",\n'
        f'  "Models": {{"Number": {len(found)}, "More": "{"yes" if others else "no"}"}}\n}}\n'
    )


def _added(reading: Sequence[Witness], own: Sequence[Witness]) -> Iterator[Witness]:
    """Its answers but for the model's own. Cheaper optima stay together, to be given whole."""
    known = {(frozenset(each.atoms), each.costs) for each in own}
    return (each for each in reading if (frozenset(each.atoms), each.costs) not in known)


def _in_order(witnesses: Iterable[Witness]) -> list[Witness]:
    found = list(witnesses)
    atoms = sorted(
        {atom for witness in found for atom in witness.atoms}, key=lambda a: (natural(a), a)
    )
    rank = {atom: index for index, atom in enumerate(atoms)}
    ordered = sorted((sorted({rank[atom] for atom in w.atoms}), w.costs) for w in found)
    return [Witness(tuple(atoms[index] for index in ranks), costs) for ranks, costs in ordered]


def _call(witnesses: Iterable[Witness]) -> str:
    entries = ({"Value": a, "Costs": costs} if costs else {"Value": a} for a, costs in witnesses)
    return f'{{"Witnesses": [{_lines(entries)}]}}'


def _differences(wrong: Collection[Atoms], answers: list[list[str]]) -> list[dict[str, object]]:
    right = list(map(frozenset, answers))
    nearest = (min((len(w ^ r), i, w) for i, r in enumerate(right)) for w in wrong)
    flips = sorted((index, sorted(answer ^ right[index])) for _, index, answer in nearest)
    return [{"Near": index, "Flip": atoms} for index, atoms in flips]


def _lines(entries: Iterable[object]) -> str:
    lines = ",".join("\n    " + json.dumps(entry) for entry in entries)
    return lines and lines + "\n  "
