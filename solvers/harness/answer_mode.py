"""What "right" means."""

from enum import Enum


class AnswerMode(Enum):
    """Its values are those of `answers` in an `assignment.toml`."""

    ALL = "all"
    SOME = "some"
    OPTIMAL = "optimal"
    ALL_OPTIMAL = "all-optimal"

    @classmethod
    def of(cls, optimizing: bool, wants_all: bool) -> "AnswerMode":
        """The one with these two properties."""
        if optimizing:
            return cls.ALL_OPTIMAL if wants_all else cls.OPTIMAL
        return cls.ALL if wants_all else cls.SOME

    @property
    def optimizing(self) -> bool:
        """Whether only optimal answer sets count."""
        return self in (AnswerMode.OPTIMAL, AnswerMode.ALL_OPTIMAL)

    @property
    def wants_all(self) -> bool:
        """Whether each right answer must be given, and once. Otherwise any of them will do."""
        return self in (AnswerMode.ALL, AnswerMode.ALL_OPTIMAL)
