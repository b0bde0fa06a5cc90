"""Takes each submission through its jobs. Only what the store does not hold is done."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from sys import intern

from solvers.course.grades import jobs
from solvers.course.grades.advice import Advice, Failure, advise
from solvers.course.grades.earlier_verdicts import EarlierVerdicts
from solvers.course.grades.every_instance import SearchResult, search_space
from solvers.course.grades.exam import Exam
from solvers.course.grades.grade import Entry, Grade
from solvers.course.grades.job_queue import JobQueue
from solvers.course.grades.jobs import Executor, Job, NoResult
from solvers.course.grades.keys import key_of
from solvers.course.grades.marks import EVERY_INSTANCE
from solvers.course.grades.store import Store
from solvers.course.grades.submissions import Contents, Submitted
from solvers.course.grades.tasks import Task
from solvers.course.platforms.pile import Submission
from solvers.engine import lexer
from solvers.harness.verdict import Verdict
from solvers.review.feedback import explanation


class Gradebook:
    """One class on one assignment."""

    def __init__(self, exam: Exam, store: Store) -> None:
        self.exam = exam
        self.entries: list[Entry] = []
        self._store = store
        self._earlier = EarlierVerdicts(store, exam.tasks)
        self._trial = exam.trial
        self._no_results: dict[str, NoResult] = {}  # by job, for this run alone

    def enter(self, submission: Submission, contents: Contents) -> None:
        """Add a submission with what was found in it."""
        entry = Entry(submission._replace(uploads=()), contents.invalid, contents.note)
        if contents.unread:
            entry = entry._replace(code=key_of("unread", submission.name))
            no_result = NoResult("machine", f"{submission.name}: {contents.unread}")
            self._no_results.update((entry.code + task.key, no_result) for task in self.exam.tasks)
        if submitted := contents.submitted:
            program = submitted.program
            code = key_of(program.name, program.text, program.origins, program.fault)
            key = key_of(code, submitted.sources, submitted.rules)
            entry = entry._replace(submitted=key, code=code)
            if program.scripts and not self.exam.allows_scripts:
                entry = entry._replace(invalid=f"{program.name}: #script is not allowed")
            if key not in self._store:
                self._store.put(key, submitted._replace(program=program._replace(comments=())))
            for task, verdict in self._earlier.verdicts(program):
                if code + task.key not in self._store:
                    self._store.put(code + task.key, verdict)
        self.entries.append(entry)

    def submitted(self, entry: Entry) -> Submitted | None:
        """Its encoding, if one was found."""
        return self._store.get(entry.submitted, Submitted) if entry.submitted else None

    def runs(self) -> tuple[int, int]:
        """How many runs of clingo are saved, and how many the class takes."""
        codes = [entry.code for entry in self.entries if not entry.invalid]
        saved = sum(code + task.key in self._store for code in codes for task in self.exam.tasks)
        return saved, len(codes) * len(self.exam.tasks)

    def no_results(self) -> Counter[NoResult]:
        """What kept jobs from a result, and how many."""
        return Counter(self._no_results.values())

    def grade(self, entry: Entry) -> Grade:
        """Its grade, as far as its jobs are done."""
        if entry.invalid:
            return Grade(entry, self.exam.scheme)
        stuck = self._stuck(entry)
        verdicts: list[Verdict] = []
        no_results: list[tuple[str, NoResult]] = []
        for task in self.exam.tasks:
            if stuck and task not in self._trial:
                cause = f"not run: it met the {stuck.stop} limit on the smallest instances"
                verdicts.append(
                    Verdict(task.test.name, stuck.status, errors=(cause,), stop=stuck.stop)
                )
            elif verdict := self._verdict(entry, task):
                verdicts.append(verdict)
            elif no_result := self._no_results.get(entry.code + task.key):
                no_results.append((task.test.name, no_result))
        grade = Grade(
            entry, self.exam.scheme, (*verdicts,), (*no_results,), None, self.exam.trivial
        )
        if not (job := self._search(grade)):
            return grade
        if saved := self._store.get(job.key, SearchResult):
            return grade._replace(search=saved)
        if (
            job.key in self._no_results
            and EVERY_INSTANCE in self.exam.scheme.worth
            and not grade.refuting
        ):
            return grade._replace(
                no_results=(*no_results, (EVERY_INSTANCE, self._no_results[job.key]))
            )
        return grade

    def advice(self, grade: Grade) -> Advice:
        """What more there is to say, once its jobs are done."""
        job = self._advice(grade)
        return (job and self._store.get(job.key, Advice)) or Advice()

    def work_through(
        self, executor: Executor, after_each: Callable[[], None] = lambda: None
    ) -> Iterator[Grade]:
        """Do and save the jobs that are not saved yet. Gives each grade when all of its are."""

        def record(key: str, result: object) -> None:
            self._record(key, result)
            after_each()

        def next_jobs(index: int) -> list[Job]:
            return self._next_jobs(self.entries[index])

        for index in JobQueue(len(self.entries), next_jobs).run(executor, record):
            yield self.grade(self.entries[index])

    def _record(self, key: str, result: object) -> None:
        if isinstance(result, NoResult):
            self._no_results[key] = result._replace(cause=intern(result.cause))
        else:
            self._store.put(key, result)

    def _is_open(self, key: str) -> bool:
        return key not in self._no_results and key not in self._store

    def _next_jobs(self, entry: Entry) -> list[Job]:
        """Those of the first stage that is not done. Each depends on the results before it."""
        if entry.invalid:
            return []
        if checks := self._checks(entry, self._trial) or (
            not self._stuck(entry) and self._checks(entry, self.exam.tasks)
        ):
            return checks
        grade = self.grade(entry)
        for stage in (self._search, self._advice):
            if (job := stage(grade)) and self._is_open(job.key):
                return [job]
        return []

    def _verdict(self, entry: Entry, task: Task) -> Verdict | None:
        return self._store.get(entry.code + task.key, Verdict)

    def _stuck(self, entry: Entry) -> Verdict | None:
        """The verdict on the smallest instance, if the encoding is given up."""
        verdicts = [self._verdict(entry, task) for task in self._trial]
        endless = all(verdict and verdict.stop in ("time", "memory") for verdict in verdicts)
        return verdicts[0] if verdicts and endless else None

    def _saved(self, entry: Entry) -> Submitted:
        submitted = self.submitted(entry)
        assert submitted, "only an encoding has jobs"
        return submitted

    def _checks(self, entry: Entry, tasks: Sequence[Task]) -> list[Job]:
        if not (todo := [task for task in tasks if self._is_open(entry.code + task.key)]):
            return []
        encoding = self._saved(entry).program
        return [Job(entry.code + task.key, jobs.check, encoding, (task,)) for task in todo]

    def _search(self, grade: Grade) -> Job | None:
        """Where no instance shows a fault, or only a secret one does."""
        exam = self.exam
        if not exam.searched or not grade.verdicts or self._stuck(grade.entry):
            return None
        secret = {task.test.name for task in exam.tasks if task.secret}
        if any(verdict.name not in secret for verdict in grade.refuting):
            return None
        if EVERY_INSTANCE not in exam.scheme.worth and grade.passed < grade.total:
            return None
        encoding = self._saved(grade.entry).program
        # Neither the name of the file nor its layout can change the result.
        tokens = " ".join(token[0] for token in lexer.tokens(encoding.text))
        limits = exam.allowances.search, exam.beyond, exam.secrets
        key = key_of("search", tokens, exam.key, *limits)
        return Job(key, search_space, encoding, (exam.searched, exam.sample, *limits))

    def _advice(self, grade: Grade) -> Job | None:
        """On the smallest public instance that is wrong, else a counterexample, else a timeout."""
        entry, exam = grade.entry, self.exam
        found = grade.search and grade.search.failure
        public = {task.test.name: task.test for task in exam.tasks if not task.secret}
        whole = (verdict for verdict in grade.verdicts if jobs.ABRIDGED not in verdict.notes)
        pair = explanation.smallest(
            (public[each.name], each) for each in whole if each.name in public
        )
        failure = found or (pair and Failure(*pair))
        assignment = exam.searched if found else exam.explaining
        # Without -a there are no requirements to name, and grading stays as quick as the harness.
        seconds = exam.allowances.repair if exam.assignment.name and (grade.wrong or found) else 0
        if not (failure or seconds):
            return None
        submitted = self._saved(entry)
        about = failure and (failure.test.name, failure.test.instance)
        # It gets no secret test, so nothing that it says can come from one.
        keys = [task.key for task in exam.tasks if not task.secret]
        key = key_of("advice", entry.submitted, exam.key, keys, about, seconds)
        arguments = assignment, failure, list(public.values()), submitted.sources, seconds
        return Job(key, advise, submitted.program, arguments)
