"""What a sentence asserts, as plain data that anyone can put to clingo. Needs no clingo."""

from typing import Literal, NamedTuple

ClaimKind = Literal[
    # Of an answer. It is in `atoms`, and `subject` has the words of a requirement.
    "breaks",  # the encoding gives it, and it breaks that requirement
    # Of a change. The encoding as it leaves it is in `program`.
    "passes",  # it agrees with the model on the instance, and the encoding does not
    "restores",  # it gives the solution in `atoms`, and the encoding does not
]


class Claim(NamedTuple):
    """The evidence for one sentence. It is never shown, for it may hold rules of the model."""

    kind: ClaimKind
    instance: str = ""
    atoms: tuple[str, ...] = ()
    subject: str = ""
    program: str = ""
