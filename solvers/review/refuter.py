"""The search for an instance on which an encoding disagrees with an assignment's model.

Proving and sampling take turns, since each finds quickly what the other finds late or never.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from math import inf

from solvers.base import activity
from solvers.base.words import plural
from solvers.engine.budget import Budget
from solvers.engine.program import Program
from solvers.engine.workers import Workers
from solvers.harness import runner
from solvers.review.ascent import Ascent
from solvers.review.assignment import Assignment
from solvers.review.audit import Audit, Limit, probes
from solvers.review.instances.identity import secret_facts
from solvers.review.refutation import Refutation
from solvers.review.repair.suspects import ranked
from solvers.review.search.counterexample import Counterexample
from solvers.review.search.sampling import Sampling
from solvers.review.search.stored import StoredRun, run_stored
from solvers.review.search.wording import bound, size_name
from solvers.review.space import Instance, spelt_size
from solvers.review.validation import vet

SECONDS = 10

_SHARE = 4  # one instance may take a quarter of the time, and so may all the stored ones
_PROOF_FIRST = 2  # times the sampler's time, until the assignment's own sizes are through
_HEAD_START = 0.3  # seconds; most faults show on the first samples, before the prover has loaded
_MOST_OF = 0.8  # the time, for one size, where there is little else to do
_SQUARES = 60


def prepared(workers: Workers, assignment: Assignment) -> frozenset[frozenset[str]]:
    """Vet the assignment, and give the facts of its secret tests."""
    vet(workers, assignment)
    return secret_facts(workers, assignment)


def refute(
    workers: Workers,
    assignment: Assignment,
    encoding: Program,
    seconds: float | None = None,
    seed: int = 0,
    most: int | None = None,
    *,
    beyond: bool = True,
    stored: bool = True,
    rank: bool = False,
    secrets: frozenset[frozenset[str]] | None = None,
) -> Refutation:
    """Search for so many seconds. Shrinking a find, and explaining it, may each take as long again.

    With `most`, compare so many instances and prove nothing: without `seconds`, the result is then
    the same on any machine. Without `beyond`, keep to the assignment's sizes, and stop once they
    are proved.
    `stored` tries the assignment's tests too. A secret one counts, but is never shown.
    With `rank`, the feedback begins with the lines that `repair` suspects.
    For many encodings, call `prepared` once and give its `secrets`.
    """
    if cause := runner.refusal(encoding, assignment.settings):
        return Refutation(None, {}, errors=(cause,), noun=assignment.noun)
    lasting = seconds or (inf if most else SECONDS)
    seconds = seconds or SECONDS
    secrets = prepared(workers, assignment) if secrets is None else secrets
    audit = Audit(workers, assignment, encoding, max(1, seconds / _SHARE), secrets)
    search = _Search(audit, seed, beyond)
    find = search.run(seconds, lasting, most)
    # They come last, since a find from the space is smaller and may always be shown.
    failed = search.stored(seconds / _SHARE) if stored and not find else StoredRun()
    find, test = find or failed.find, failed.test
    if find and find.verdict.errors:
        return Refutation(None, {}, errors=find.verdict.errors, noun=assignment.noun)
    if find:
        activity.report("explaining")
        find = audit.explained(find, test)
    if find and rank:
        tests = [test or find.test]
        find = find._replace(feedback=ranked(workers, assignment, encoding, find.feedback, tests))
    return search.with_squares(search.outcome(find), seconds / _SHARE)


class _Search:
    def __init__(self, audit: Audit, seed: int, beyond: bool) -> None:
        self._audit, self._assignment = audit, audit.assignment
        self._space, self._beyond = self._assignment.required_space(), beyond
        self._ascent = Ascent(audit, beyond)
        self._sampling = Sampling(audit, seed, beyond, self._ascent.proved)
        self._stored = 0
        self.withheld = False

    def stored(self, seconds: float) -> StoredRun:
        """The first public test that fails. A secret one is only noted."""
        run = run_stored(self._audit, self._assignment, Budget.awaited(seconds), patient=False)
        self._stored, self.withheld = run.compared, self.withheld or run.withheld
        return run

    def run(self, seconds: float, lasting: float, most: int | None) -> Counterexample | None:
        """Until the first confirmed find that may be shown."""
        sampling = self._sampling
        for suspect in self._suspects(lasting, most is None):
            if suspect:
                activity.report("shrinking a find")
                find = self._audit.shrunk(suspect, Budget.awaited(seconds))
                if find and not self._audit.may_show(find):
                    self.withheld = True
                elif find:
                    return find
            if sampling.compared.total() == most:
                break
        return None

    def _suspects(self, seconds: float, proving: bool) -> Iterator[Instance | None]:
        """A step of whichever has had less than its share of the time."""
        ascent, samples, deadline = self._ascent, iter(self._sampling), time.monotonic() + seconds
        sampling, owed = True, 0.0  # seconds that the prover is behind
        while (started := time.monotonic()) < deadline and (self._beyond or not ascent.complete):
            size = ascent.next if proving else None
            weight = _PROOF_FIRST if size is not None and self._space.covers(size) else 1
            if size is not None and (owed > _HEAD_START or not sampling):
                activity.report(f"proving {size_name(size)}")
                share = seconds / _SHARE if sampling and self._beyond else seconds * _MOST_OF
                suspect = ascent.step(Budget.awaited(max(0.1, min(share, deadline - started))))
                owed -= time.monotonic() - started
            elif not sampling:
                return
            else:
                activity.report(f"{plural(self._sampling.compared.total(), 'sample')} agree")
                taken = list(islice(samples, 1))
                sampling, suspect = bool(taken), next(iter(taken), None)
                owed += weight * (time.monotonic() - started)
            yield suspect

    def outcome(self, find: Counterexample | None) -> Refutation:
        sampling, stuck = self._sampling, None if find else self._sampling.stuck
        ascent, notes = self._ascent, [] if find else list(sampling.notes)
        hard = next((each for each in ascent.unknown if self._space.covers(each.size)), None)
        if hard and not find:
            notes.append(f"Not proved at {size_name(hard.size)}: {hard.why}.")
        if find and find.instance and not self._space.covers(find.instance.size):
            ends = spelt_size({name: high for name, (_, high) in self._space.ranges.items()})
            notes = [f"It lies past the sizes of the assignment, which end at {ends}."]
        return Refutation(
            find,
            {kind: n for kind, n in {"stored": self._stored, **sampling.compared}.items() if n},
            tuple(ascent.proved),
            ascent.complete and not (find or self.withheld),
            bound(self._space, ascent.proved, self._assignment.noun) if ascent.proved else "",
            withheld=self.withheld and not find,
            unfinished=sampling.unfinished,
            stuck=stuck and self._audit.explained(stuck),
            notes=tuple(notes if self._assignment.folder or not find else ()),
            noun=self._assignment.noun,
        )

    def with_squares(self, result: Refutation, seconds: float) -> Refutation:
        """With word of square boards, if the course sets only those and the find is none."""
        instance = result.find and result.find.instance
        if not self._assignment.square or not instance or len({*instance.size.values()}) < 2:
            return result
        deadline, agreed = time.monotonic() + seconds, 0
        with suppress(Limit):
            for square in islice(self._squares(instance), _SQUARES):
                seen = self._audit.look(square, Budget()) if square else None
                if square and seen == "wrong":
                    size = " x ".join(map(str, square.size.values()))
                    note = f"Your encoding is wrong on a square board too ({size})."
                    return result._replace(notes=(*result.notes, note))
                agreed += seen in ("right", "alike")
                if time.monotonic() > deadline:
                    break
        notes = (
            f"This fault showed only on non-square boards: {plural(agreed, 'square one')} agreed.",
            "If your assignment has only square boards, it may not count against you.",
        )
        return (
            result._replace(notes=result.notes + notes, only_non_square=True) if agreed else result
        )

    def _squares(self, instance: Instance) -> Iterator[Instance | None]:
        side = max(instance.size.values())
        sizes = [dict.fromkeys(instance.size, side)]
        yield from self._audit.call(probes.padded, instance, sizes[0])
        sizes += [size for size in self._space.sizes() if len({*size.values()}) == 1]
        yield from map(self._sampling.draw, cycle(sizes))
