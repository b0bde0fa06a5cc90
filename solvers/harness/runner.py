"""One run of clingo, and what it printed. Call this within a worker."""

import re
from typing import Literal, NamedTuple

from solvers.base.errors import InputError
from solvers.base.text import decode
from solvers.engine import child, messages
from solvers.engine.budget import CONFLICT, GROUND_RULE, SHOWN_ATOM
from solvers.engine.faults import MachineFault, ending
from solvers.engine.output import Output, from_json, load_json
from solvers.engine.program import Program, from_text, joined, together
from solvers.harness.settings import Settings

Stop = Literal["time", "memory", "output"]
Phase = Literal["grounding", "solving"]
Blame = Literal["submission", "suite", "machine"]

_SOLVE_TIME = re.compile(rb'"Solve": ([\d.]+)')
_COUNTS = {
    re.compile(rb'"Conflicts": (\d+)'): CONFLICT,
    re.compile(rb'"Rules": {\s*"Original": (\d+)'): GROUND_RULE,
    re.compile(rb'"Atoms": (\d+)'): GROUND_RULE,
}
_SUMMARY = 10_000  # bytes, at the end of what clingo prints
# What a script prints would land in the middle of clingo's JSON.
_SILENCERS = {
    "python": "import os, sys; sys.stdout = open(os.devnull, 'w', errors='ignore'); del os, sys",
    "lua": "print = function() end",
}


class Run(NamedTuple):
    """The answer sets that clingo found, or else why there are none to judge."""

    output: Output | None
    seconds: float = 0
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    stop: Stop | None = None
    phase: Phase | None = None
    so_far: Output | None = None  # what it had found when the time ended
    blame: Blame = "submission"
    work: int = 0  # by clingo's own counts, if it was asked for `--stats` and came to an end


def refusal(program: Program, settings: Settings) -> str | None:
    """Why the program must not be given to clingo, if so."""
    if not settings.scripts and program.scripts:
        return f"{program.name}: #script is not allowed here"
    return program.fault


def assemble(encoding: Program, instance: Program, settings: Settings) -> Program:
    """All that clingo gets for one instance."""
    parts = [together(encoding, instance)]
    if settings.optimizing:
        # With the empty weak constraint, an encoding that minimises nothing has optima too.
        parts += filter(None, [settings.dummy, from_text(":~. [0]", "<dummy>")])
    return joined(parts)


def run(program: Program, models: int, settings: Settings, optima: bool = False) -> Run:
    """Find so many answer sets, or all for 0. With `optima`, so many optimal ones."""
    if cause := refusal(program, settings):
        return Run(None, errors=(cause,))
    for language in program.scripts & _SILENCERS.keys():
        silencer = from_text(f"#script ({language})\n{_SILENCERS[language]}\n#end.", program.name)
        program = joined([silencer, program])
    arguments = ["--outf=2", f"--models={min(models, 2**31 - 1)}", *settings.options]
    arguments += ["--quiet=1", "--opt-mode=optN"] if optima else []
    limits = settings.seconds, settings.output_megabytes << 20
    binary, scripts = child.find_binary(settings.clingo), bool(program.scripts)
    finished = child.execute(binary, arguments, program.text, *limits, scripts, settings.warm)
    return _read(finished, program, settings)


def _read(finished: child.Finished, program: Program, settings: Settings) -> Run:
    said = messages.split(finished.messages, program)
    warnings = (*messages.remarks(program), *(m for m in said if not messages.is_error(m)))
    result = Run(None, finished.seconds, warnings=tuple(dict.fromkeys(warnings)))
    if stop := finished.stop:
        phase = _phase(finished.output)
        cause = stop_message(stop, settings) + (f" while {phase}" if phase else "")
        so_far = _output(finished) if stop == "time" and phase == "solving" else None
        return result._replace(errors=(cause,), stop=stop, phase=phase, so_far=so_far)
    if not finished.answered:
        errors = tuple(filter(messages.is_error, said))
        return result._replace(errors=errors or (ending("clingo", finished.code),))
    if output := _output(finished):
        return result._replace(output=output, work=_work(finished.output, output))
    cause = f"{settings.clingo or 'clingo'} printed something other than clingo's JSON"
    if not program.scripts:
        raise MachineFault(cause)
    return result._replace(errors=(cause,))


def _output(finished: child.Finished) -> Output | None:
    try:
        return from_json(load_json(decode(finished.output), "clingo"), "clingo")
    except InputError:
        return None


def _work(printed: bytes, output: Output) -> int:
    counts = ((count.search(printed[-_SUMMARY:]), price) for count, price in _COUNTS.items())
    shown = sum(1 + len(witness.atoms) for witness in output.witnesses)
    return SHOWN_ATOM * shown + sum(price * int(found[1]) for found, price in counts if found)


def stop_message(stop: Stop, settings: Settings) -> str:
    """Which limit ended a run."""
    limit = {
        "time": f"{settings.seconds:g} s",
        "memory": f"{settings.megabytes} MB",
        "output": f"{settings.output_megabytes} MB",
    }
    return f"stopped by the {stop} limit of {limit[stop]}"


def _phase(output: bytes) -> Phase | None:
    """Even when it is stopped, clingo sums up how long it has been solving."""
    if solving := _SOLVE_TIME.search(output[-_SUMMARY:]):
        return "solving" if float(solving[1]) else "grounding"
    return None
