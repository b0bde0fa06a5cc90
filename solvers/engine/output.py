"""Reading what clingo prints, as JSON or as text. Needs no clingo."""

import json
import operator
import re
import sys
from contextlib import suppress
from typing import Any, NamedTuple, cast

from solvers.base.errors import InputError, Place


class Witness(NamedTuple):
    """One answer set: its shown atoms, and its costs if the program optimises."""

    atoms: tuple[str, ...]
    costs: tuple[int, ...] = ()


class Output(NamedTuple):
    """The last solve call of one run."""

    witnesses: tuple[Witness, ...]
    result: str  # SATISFIABLE, UNSATISFIABLE, OPTIMUM FOUND or UNKNOWN
    more: bool  # the search stopped before it was exhausted


def share_atoms(entry: dict[str, Any]) -> dict[str, Any]:
    """An `object_hook` that keeps one copy of each atom, however many answer sets hold it."""
    if isinstance(entry.get("Value"), list):
        with suppress(TypeError):  # `from_json` reports what is not a string
            entry["Value"] = list(map(sys.intern, entry["Value"]))
    return entry


def load_json(text: str, name: str) -> Any:
    """Any JSON document, or an error that names the place. clingo leaves control characters raw."""
    try:
        return json.loads(text, strict=False, object_hook=share_atoms)
    except json.JSONDecodeError as error:
        place = Place(name, error.lineno, error.colno)
        raise InputError(f"not valid JSON: {error.msg.lower()}", place) from None
    except (RecursionError, ValueError):
        raise InputError(
            "not valid JSON: nested too deeply, or a huge number", Place(name)
        ) from None


def from_json(document: Any, name: str) -> Output:
    """The output of `clingo --outf=2`, already loaded."""
    try:
        found = document["Call"][-1].get("Witnesses", [])
        # Core-guided optimisation lists each lower bound among the answer sets.
        answers = (w for w in found if "Value" in w or "Lower" not in w)
        witnesses = tuple(Witness(strings(w["Value"]), _costs(w)) for w in answers)
        result = document.get("Result", "SATISFIABLE" if witnesses else "UNKNOWN")
        return Output(witnesses, str(result), document.get("Models", {}).get("More") == "yes")
    except (AttributeError, LookupError, TypeError):
        cause = "not the output of clingo --outf=2: expected lists of atoms in Call[-1].Witnesses"
        raise InputError(cause, Place(name)) from None


def _costs(witness: Any) -> tuple[int, ...]:
    return tuple(map(operator.index, witness.get("Costs", ())))


def strings(value: object) -> tuple[str, ...]:
    """A JSON list of strings. Anything else is a `TypeError`."""
    if not isinstance(value, list):
        raise TypeError("expected a list of strings")
    items = tuple(cast("list[str]", value))
    "".join(items)  # the quickest way to raise on anything but strings
    return items


_ANSWER = re.compile(r"^[ \t]*Answer: \d+.*\n?((?s:.*?))(?=^[ \t]*[A-Z*]|\Z)", re.MULTILINE)
_RESULT = re.compile(r"^[ \t]*((?:UN)?SATISFIABLE|OPTIMUM FOUND|UNKNOWN)[ \t]*$", re.MULTILINE)
_MORE = re.compile(r"^[ \t]*Models[ \t]*: \d+\+", re.MULTILINE)
_ATOM = re.compile(r'-?_*[a-z][\w\']*(?:[ \t]*\((?:"[^"\n]*"|[^()"\n]|\([^()\n]*\))*\))?')


def from_text(text: str) -> Output | None:
    """clingo's usual output, or that of `--verbose=0`. None if the text is neither."""
    result = _RESULT.search(text)
    answers: list[str] = _ANSWER.findall(text)
    if not result and not answers:
        return None
    if result and not answers and "Solving..." not in text and result[1][0] != "U":
        lines = text[: result.start()].splitlines()
        answers = [line for line in lines if not line.startswith("Optimization")]
    witnesses = tuple(Witness(tuple(_ATOM.findall(answer))) for answer in answers)
    return Output(witnesses, result[1] if result else "UNKNOWN", bool(_MORE.search(text)))
