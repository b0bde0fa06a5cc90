"""The questions that clingo's command line can answer about one program on one instance.

Each takes a run or a few, so ask them within a worker. When optimising, an answer is an optimum.
"""

import re
from collections.abc import Iterable

from solvers.engine import lexer
from solvers.engine.output import Output, Witness
from solvers.engine.program import Program
from solvers.harness import pins, runner
from solvers.harness.compare import Atoms
from solvers.harness.settings import Settings

_PROJECT = "--project"
# A limit on conflicts, unlike one on time, gives the same answers on every machine.
_AT_RANDOM = ("--sign-def=rnd", "--restart-on-model", "--enum-mode=record", "--solve-limit=20000")


class Unanswered(Exception):
    """A run that ended in an error or at a limit."""

    def __init__(self, run: runner.Run) -> None:
        super().__init__(run)
        self.run = run


def each_once(witnesses: Iterable[Witness]) -> tuple[Witness, ...]:
    """The first with each set of shown atoms."""
    first: dict[Atoms, Witness] = {}
    for witness in witnesses:
        first.setdefault(frozenset(witness.atoms), witness)
    return tuple(first.values())


class CommandLine:
    """A program and an instance. Every question may raise `Unanswered`."""

    def __init__(self, encoding: Program, instance: Program, settings: Settings) -> None:
        self.program = runner.assemble(encoding, instance, settings)
        self._parts = encoding, instance
        self.seconds = 0.0  # of the longest run, since the limit holds for each
        self.work = 0  # of all runs
        self.warnings: tuple[str, ...] | None = None  # of the first run
        self.ran_out = False  # `first` made do with what it had
        self.settings = settings
        self._projection = settings.options_named(_PROJECT)
        self._optimum: Output | None = None

    def first(self, most: int, in_time: bool = False) -> Output:
        """So many answer sets, or all for 0, as clingo lists them.

        With `in_time`, those found when the time ends will do, if there are any.
        """
        optimizing = self.settings.optimizing
        if optimizing and self._projection and self.program.single_shot:
            return self._listed(most, self._projection)  # projected, clingo can miss the optimum
        try:
            output = self._run(self.program, most, self._projection, optimizing)
        except Unanswered as stop:
            found = stop.run.so_far if in_time and self.program.single_shot else None
            if not found or not found.witnesses or (optimizing and found.result != "OPTIMUM FOUND"):
                raise
            output, self.ran_out = found._replace(more=True), True
        self._optimum = output._replace(witnesses=output.witnesses[:1])
        return output

    def distinct(self, most: int) -> Output:
        """So many answers that differ in their shown atoms, or all for 0."""
        # clingo's projection overlooks what begins with an underscore.
        overlooked = any(name[0] == "_" for name in lexer.shown_names(self.program.text))
        projects = not overlooked and pins.listed_signatures(self.program) is not None
        projection = self._projection or (f"{_PROJECT}=show",) * projects
        asked = most
        while True:
            output = self._listed(asked, projection)
            found = each_once(output.witnesses)
            if len(found) >= most or len(output.witnesses) < asked:
                return output._replace(witnesses=found)
            asked *= 10

    def scattered(self, most: int) -> tuple[Witness, ...]:
        """Up to so many answers from all over. The first ones that clingo lists are much alike."""
        if not self.program.single_shot:  # it would take a search that gave up for a failed step
            return ()
        return each_once(self._listed(most, _AT_RANDOM).witnesses)

    def accepted(self, answers: Iterable[Atoms], any_cost: bool = False) -> set[Atoms]:
        """Those of these that the program has, found without listing its others."""
        wanted = set(answers)
        odd = {atom for atom in frozenset[str]().union(*wanted) if not pins.is_term(atom)}
        candidates = sorted((answer for answer in wanted if not answer & odd), key=sorted)
        if not candidates:
            return set()
        if not self.program.single_shot:
            return self._sought(set(candidates), any_cost)
        listed, prefix = pins.listed_signatures(self.program), pins.unused_prefix(self.program)
        signatures = _signatures(candidates) if listed is None else listed
        while True:
            program = pins.pinned(self.program, candidates, signatures)
            output = self._listed(len(candidates), (_PROJECT,), any_cost, program)
            found = {
                frozenset(atom for atom in witness.atoms if not atom.startswith(prefix))
                for witness in output.witnesses
            }
            # With no #show, which predicates a program has is learnt from its answers.
            if listed is not None or _signatures(found) <= signatures:
                return found & wanted
            signatures |= _signatures(found)

    def _sought(self, answers: set[Atoms], any_cost: bool) -> set[Atoms]:
        """A program that is grounded in steps cannot be pinned, so list ever more answers."""
        asked = 10 * len(answers)
        while True:
            witnesses = self._listed(asked, (), any_cost).witnesses
            found = answers & {frozenset(witness.atoms) for witness in witnesses}
            if found == answers or len(witnesses) < asked:
                return found
            asked *= 10

    def _listed(
        self,
        most: int,
        options: tuple[str, ...],
        any_cost: bool = False,
        program: Program | None = None,
    ) -> Output:
        """Plain enumeration, in which no answer set is passed over for a cheaper one."""
        program = program or self.program
        if any_cost or not self.settings.optimizing:
            return self._run(program, most, ("--opt-mode=ignore", *options), False)
        if not program.single_shot:
            return self._run(program, most, (), True)
        self._optimum = self._optimum or self._run(self.program, 1, (), True)
        if self._optimum.result != "OPTIMUM FOUND":
            return self._optimum
        bound = ",".join(map(str, self._optimum.witnesses[0].costs))
        output = self._run(program, most, (f"--opt-mode=enum,{bound}", *options), False)
        return output._replace(result="OPTIMUM FOUND") if output.witnesses else output

    def _run(self, program: Program, most: int, options: tuple[str, ...], optima: bool) -> Output:
        options = (*options, "--stats")
        kept = self.settings.options_but(_PROJECT, *(option.split("=")[0] for option in options))
        settings = self.settings._replace(options=(*kept, *options))
        run = runner.run(program, most, settings, optima)
        self.seconds = max(self.seconds, run.seconds)
        self.work += run.work
        self.warnings = run.warnings if self.warnings is None else self.warnings
        if run.output is None:
            raise Unanswered(run._replace(blame="suite") if self._is_the_instances(run) else run)
        # A script can end the search early, and then this is all that the program gives.
        return run.output._replace(more=run.output.more and len(run.output.witnesses) >= most)

    def _is_the_instances(self, run: runner.Run) -> bool:
        """Whether an error that names none of the encoding's files lies in the instance."""
        said = "\n".join(run.errors)
        own, given = (
            any(re.search(rf"(?<![^\s\"]){re.escape(name)}:", said) for name in part.files)
            for part in self._parts
        )
        return given and not own and not run.stop


def _signatures(answers: Iterable[Atoms]) -> set[str]:
    return set(filter(None, map(lexer.signature, frozenset[str]().union(*answers))))
