"""What an encoding shares with its instances and its answers, as far as that is known."""

from typing import NamedTuple

from solvers.diagnosis.syntax import Signature


class Interface(NamedTuple):
    """A finding may name all of this but the `secret_inputs`."""

    inputs: frozenset[Signature] = frozenset()
    outputs: frozenset[Signature] = frozenset()
    sizes: tuple[str, ...] = ()  # the constants that instances define
    values: tuple[str, ...] = ()  # the constants that the task itself puts into answers
    complete: bool = False  # whether it is known that no instance has further inputs
    secret_inputs: frozenset[Signature] = frozenset()  # only instances not at hand have them
    needed: frozenset[Signature] = frozenset()  # the inputs that an encoding has to look at
    printed: frozenset[Signature] | None = None  # those in its wrong answers, if it has been run
    optimises: bool | None = None  # whether the task is to find an optimum; None if unknown
    other_outputs: frozenset[Signature] = frozenset()  # those that only other solutions have
