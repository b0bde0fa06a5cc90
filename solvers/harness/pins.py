"""Rules that hold a program to one of some given answers. As text, any clingo runs them."""

import re
from collections.abc import Iterable, Sequence

from solvers.engine import lexer
from solvers.engine.program import Program, from_text, joined
from solvers.harness.compare import Atoms

_LEAF = rf"(?a){lexer.STRING}|-?(?:0|[1-9]\d*)|#sup|#inf|(?P<name>-?(?!not\b){lexer.NAME})"
_COMPOUND = r"n\([nt](?:,[nt])*\)|-?\((?:[nt](?:,[nt])*,?)?\)"


def is_term(atom: str) -> bool:
    """Whether it can stand in a program as itself. A script can show any text at all."""
    shape, changes = re.sub(_LEAF, lambda leaf: "n" if leaf["name"] else "t", atom), 1
    while changes:
        shape, changes = re.subn(_COMPOUND, "t", shape)
    return shape in ("n", "t")


def unused_prefix(program: Program) -> str:
    """What the names of the added predicates begin with."""
    prefix = "pin_"
    while prefix in program.text:
        prefix += "_"
    return prefix


def listed_signatures(program: Program) -> set[str] | None:
    """The predicates that it shows whole, or None if it shows every atom."""
    shows = [show for show in lexer.shows(program.text) if not (show["term"] or "").strip()]
    named = (show for show in shows if show["name"])
    found = {f"{''.join(show['name'].split())}/{int(show['arity'], 0)}" for show in named}
    return found if shows else None


def pinned(program: Program, answers: Sequence[Atoms], signatures: Iterable[str]) -> Program:
    """The program, left with the answer sets that agree with one of `answers`.

    They agree on the atoms of these predicates and on all that `#show TERM : BODY` shows.
    Under `--project`, one answer set is left for each.
    """
    p = unused_prefix(program)
    common = frozenset[str].intersection(*answers)
    rules = [
        f"{{ {p}answer(1..{len(answers)}) }} = 1.",
        f"#project {p}answer/1.",
        f"{p}wanted(T) :- {p}answer(A), {p}has(A,T).",
        f":- {p}wanted(T), not {p}shown(T).",
        f":- {p}shown(T), not {p}wanted(T).",
        *(f"{p}wanted({atom})." for atom in sorted(common)),
    ]
    for number, answer in enumerate(answers, 1):
        rules += (f"{p}has({number},{atom})." for atom in sorted(answer - common))
    for name, arity in (signature.split("/") for signature in sorted(signatures)):
        atom = f"{name}({','.join(f'X{i}' for i in range(int(arity)))})"
        rules.append(f"{p}shown({atom}) :- {atom}.")
    prepared = _without_projection(_with_shown_terms(program, p))
    return joined([prepared, from_text(" ".join(rules), "<answers>")])


def _with_shown_terms(program: Program, prefix: str) -> Program:
    """Each rule goes on the line of its `#show`, and so into the same `#program` part."""
    pieces: list[str] = []
    done = 0
    for show in lexer.shows(program.text):
        if (show["term"] or "").strip():
            rule = f" {prefix}shown({show['term']}) :- {show['body'] or ''}."
            pieces += program.text[done : show.end()], rule.replace("\n", " ")
            done = show.end()
    return program._replace(text="".join([*pieces, program.text[done:]]))


def _without_projection(program: Program) -> Program:
    text = program.text
    for statement in lexer.statements(text) if "#project" in text else ():
        if statement[0].startswith("#project"):
            start, end = statement.span()
            text = text[:start] + re.sub(".", " ", statement[0]) + text[end:]
    return program._replace(text=text)
