"""One run of clingo, and what it printed. Call this within a `Worker`."""

import json
import re
from typing import Any, Literal, NamedTuple

from solvers.core.clingo_output import Output, from_json, share_atoms
from solvers.core.errors import InputError
from solvers.core.supervisor import can_fork
from solvers.harness import child, messages
from solvers.harness.program import Program, from_text, joined
from solvers.harness.settings import Settings

Stop = Literal["time", "memory", "output"]
Phase = Literal["grounding", "solving"]

_SOLVE_TIME = re.compile(rb'"Solve": ([\d.]+)')
_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError|[Cc]annot allocate memory")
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


def refusal(program: Program, settings: Settings) -> str | None:
    """Why the program must not be given to clingo, if so."""
    if not settings.scripts and program.scripts:
        return f"{program.name}: #script is not allowed here"
    return program.fault


def assemble(encoding: Program, instance: Program, settings: Settings) -> Program:
    """All that clingo gets for one instance."""
    parts = [encoding, instance]
    if settings.optimizing:
        # With the empty weak constraint, an encoding that minimises nothing has optima too.
        parts.append(settings.dummy or from_text(":~. [0]", "<dummy>"))
    return joined(parts)


def run(program: Program, models: int, settings: Settings, optima: bool = False) -> Run:
    """Find so many answer sets, or all for 0. With `optima`, so many optimal ones."""
    if cause := refusal(program, settings):
        return Run(None, errors=(cause,))
    for language in program.scripts & _SILENCERS.keys():
        silencer = from_text(f"#script ({language})\n{_SILENCERS[language]}\n#end.", program.name)
        program = joined([silencer, program])
    arguments = ["--outf=2", f"--models={min(models, 2**31 - 1)}"]
    arguments += ["--quiet=1"] if settings.optimizing else []
    arguments += ["--opt-mode=optN"] if optima else []
    return _read(_execute(program, arguments, settings), program, settings)


def _execute(program: Program, arguments: list[str], settings: Settings) -> child.Finished:
    binary = child.find_binary(settings.clingo)
    limits = settings.seconds, settings.output_megabytes << 20
    scripts = bool(program.scripts)  # they are allowed, or the program was refused before
    plain = not scripts and "#include" not in program.text
    if settings.warm and plain and binary is None and can_fork():
        finished = child.execute_warm(arguments, program.text, *limits)
        # An error is run again below, to be reported just as clingo's own command line does.
        if finished.answered or finished.stop or _OUT_OF_MEMORY.search(finished.messages):
            return finished
    return child.execute(binary, [*arguments, "--fast-exit"], program.text, *limits, scripts)


def _read(finished: child.Finished, program: Program, settings: Settings) -> Run:
    said = messages.split(finished.messages, program)
    warnings = tuple(message for message in said if not messages.is_error(message))
    result = Run(None, finished.seconds, warnings=warnings)
    stop = finished.stop
    if not stop and not finished.answered and _OUT_OF_MEMORY.search(finished.messages):
        stop = "memory"
    if stop:
        phase = _phase(finished.output)
        cause = stop_message(stop, settings) + (f" while {phase}" if phase else "")
        return result._replace(errors=(cause,), stop=stop, phase=phase)
    if not finished.answered:
        errors = tuple(filter(messages.is_error, said))
        return result._replace(errors=errors or (_death(finished.code),))
    try:
        printed = finished.output.decode(errors="replace")
        document: Any = json.loads(printed, strict=False, object_hook=share_atoms)
        return result._replace(output=from_json(document, "clingo"))
    except (ValueError, InputError):
        return result._replace(errors=("clingo printed something other than its JSON",))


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
    if solving := _SOLVE_TIME.search(output[-1000:]):
        return "solving" if float(solving[1]) else "grounding"
    return None


def _death(code: int) -> str:
    return f"clingo died of signal {-code}" if code < 0 else f"clingo exited with {code}"
