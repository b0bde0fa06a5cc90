"""The passes over a class: read, check, explain. Each does only what the store does not hold."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from solvers.core.words import excerpt, listing
from solvers.course import feedback
from solvers.course.grading import jobs
from solvers.course.grading.assignment import Assignment, key_of
from solvers.course.grading.jobs import Advice, Job
from solvers.course.grading.runners import Runner
from solvers.course.grading.store import Store
from solvers.course.grading.submissions import Submission, Work
from solvers.harness.judging import Verdict
from solvers.harness.program import Program


class Entry(NamedTuple):
    """A submission that has been read."""

    name: str
    moodle_id: str
    invalid: str = ""  # the reason
    work: str = ""  # its key in the store
    code: str = ""  # the same for encodings that differ only in their comments


class Grade(NamedTuple):
    """How a submission did. An invalid one has no verdicts."""

    entry: Entry
    verdicts: tuple[Verdict, ...]
    total: int

    @property
    def passed(self) -> int:
        """How many instances."""
        return sum(verdict.passed for verdict in self.verdicts)

    @property
    def verdict(self) -> Literal["pass", "fail", "invalid"]:
        """A pass needs every instance."""
        return "invalid" if self.entry.invalid else "pass" if self.passed == self.total else "fail"

    @property
    def seconds(self) -> float:
        """The time on all instances."""
        return sum(verdict.seconds for verdict in self.verdicts)

    @property
    def reason(self) -> str:
        """Why it is no pass, in one line."""
        names: dict[str, list[str]] = defaultdict(list)
        for verdict in self.verdicts:
            if verdict.status == "failure":
                names["wrong answer sets"].append(verdict.name)
            elif not verdict.passed:
                cause = f"{verdict.stop} limit" if verdict.stop else verdict.errors[0]
                names[excerpt(cause.partition("\n")[0], 100)].append(verdict.name)
        causes = (
            f"{cause} on {'every instance' if len(where) == self.total else listing(where, most=3)}"
            for cause, where in names.items()
        )
        return self.entry.invalid or "; ".join(islice(causes, 3))


class Gradebook:
    """One class on one assignment."""

    def __init__(self, assignment: Assignment, store: Store) -> None:
        self.assignment = assignment
        self.entries: list[Entry] = []
        self._store = store

    def enter(self, submission: Submission, work: Work | str) -> None:
        """Add a submission with its work, or with the reason why it has none."""
        entry = Entry(submission.name, submission.moodle_id)
        if isinstance(work, str):
            self.entries.append(entry._replace(invalid=work))
            return
        entry = entry._replace(work=key_of(work), code=key_of(work.program))
        if work.program.scripts and not self.assignment.settings.scripts:
            entry = entry._replace(invalid=f"{work.program.name}: #script is not allowed")
        if entry.work not in self._store:
            self._store.put(entry.work, work)
        self.entries.append(entry)

    def work(self, entry: Entry) -> Work | None:
        """Its encoding, if one was found."""
        return self._store.work(entry.work) if entry.work else None

    def grade(self, entry: Entry) -> Grade:
        """Its grade, once it is checked."""
        verdicts = tuple(map(self._store.verdict, self._keys(entry)))
        return Grade(entry, verdicts, len(self.assignment.tasks))

    def advice(self, grade: Grade) -> Advice:
        """What more there is to say, once it is explained."""
        job = self._follow_up(grade)
        return self._store.advice(job.key) if job else Advice()

    def claim(self, page: str) -> None:
        """Note that a page is of our making, and so ours to remove later."""
        if not self.owns(page):
            self._store.put(f"page {page}", True)

    def owns(self, page: str) -> bool:
        """Whether this run or an earlier one claimed the page."""
        return f"page {page}" in self._store

    def runs(self) -> tuple[int, int]:
        """How many runs of clingo are saved, and how many the class takes."""
        saved = sum(key in self._store for entry in self.entries for key in self._keys(entry))
        return saved, sum(len(self._keys(entry)) for entry in self.entries)

    def check(self, runner: Runner) -> Iterator[Grade]:
        """Run every submission on every instance. Gives each grade as it is known."""
        return map(self.grade, self._work_through(runner, self._checks))

    def explain(self, runner: Runner) -> Iterator[Entry]:
        """Find out why the failures fail, and try to refute the passes. Gives each entry once."""
        return self._work_through(
            runner, lambda entry: [job] if (job := self._follow_up(self.grade(entry))) else []
        )

    def _work_through(
        self, runner: Runner, jobs_of: Callable[[Entry], list[Job]]
    ) -> Iterator[Entry]:
        """Do and save the jobs that are not saved yet. Gives each entry when all of its are."""
        waiting: dict[str, list[int]] = {}  # by job; the same encoding twice is run once
        left: dict[int, int] = {}
        done: deque[int] = deque()

        def unsaved() -> Iterator[Job]:
            for index, entry in enumerate(self.entries):
                own = [job for job in jobs_of(entry) if job.key not in self._store]
                new = [job for job in own if job.key not in waiting]
                for job in own:
                    waiting.setdefault(job.key, []).append(index)
                left[index] = len(own)
                if not own:
                    done.append(index)
                yield from new

        for key, result in runner.finish(unsaved()):
            self._store.put(key, result)
            for index in waiting.pop(key):
                left[index] -= 1
                if not left[index]:
                    done.append(index)
            while done:
                yield self.entries[done.popleft()]
        yield from map(self.entries.__getitem__, done)

    def _keys(self, entry: Entry) -> list[str]:
        return [] if entry.invalid else [entry.code + task.key for task in self.assignment.tasks]

    def _encoding(self, entry: Entry) -> Program:
        return self._store.work(entry.work).program

    def _checks(self, entry: Entry) -> list[Job]:
        if entry.invalid:
            return []
        encoding = self._encoding(entry)
        pairs = zip(self._keys(entry), self.assignment.tasks, strict=True)
        return [jobs.checking_job(key, encoding, task) for key, task in pairs]

    def _follow_up(self, grade: Grade) -> Job | None:
        entry, given = grade.entry, self.assignment
        if grade.verdict == "pass" and given.puzzle:
            search = given.puzzle, given.settings, given.search_seconds
            return jobs.refuting_job(key_of(entry.code, *search), self._encoding(entry), *search)
        tasks = {task.case.name: task for task in given.tasks}
        whole = (verdict for verdict in grade.verdicts if jobs.ABRIDGED not in verdict.notes)
        if failure := feedback.smallest((tasks[verdict.name].case, verdict) for verdict in whole):
            task = tasks[failure[0].name]
            key = key_of(entry.code, task.key)
            return jobs.explaining_job(key, self._encoding(entry), task, failure[1])
        return None
