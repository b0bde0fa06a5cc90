"""What Gradescope gives an autograder, and the limits on one test that fit into it."""

import math
from typing import NamedTuple

from solvers.base.errors import InputError
from solvers.base.words import plural
from solvers.harness.settings import Settings

_USABLE = 0.9  # of the processor time; the rest is a margin
_FIXED_SECONDS = 10 + 20 + 5  # to start, for the test `every instance`, and for a repair
_SECONDS_A_TEST = 0.25  # to start clingo, to stop it and to write the results so far
_FURTHER_TIMEOUTS = 3 + 1  # in `every instance`, and for the feedback
_MODEL_FACTOR = 3  # it also judges answers, and that machine may be slower than this one
_OWN_MEGABYTES = 256  # of the processes round clingo
_LEAST_SECONDS, _LEAST_MEGABYTES = 1, 128

RAISE = "raise them in the autograder's settings, and tell pack with --minutes, --cores or --memory"


class Container(NamedTuple):
    """The autograder's settings, by default Gradescope's own."""

    minutes: float = 10
    cores: float = 0.5
    megabytes: int = 768

    def __str__(self) -> str:
        return f"{self.minutes:g} minutes, {self.cores:g} CPU and {self.megabytes} MB"

    def fitted(self, settings: Settings, tests: int, model_seconds: float) -> Settings:
        """The settings, with limits so low that an encoding may meet them on every test."""
        usable = _USABLE * 60 * self.minutes * min(self.cores, 1)  # tests run one at a time
        # In steps, so that two packs of one folder seldom differ.
        model = 10 * math.ceil(_MODEL_FACTOR * model_seconds / 10)
        left = usable - _FIXED_SECONDS - model - _SECONDS_A_TEST * tests
        seconds = min(settings.seconds, left / (tests + _FURTHER_TIMEOUTS))
        megabytes = min(settings.megabytes, self.megabytes - _OWN_MEGABYTES)
        if seconds < min(settings.seconds, _LEAST_SECONDS):
            raise InputError(f"{self} leave too little time for {plural(tests, 'test')}; {RAISE}")
        if megabytes < min(settings.megabytes, _LEAST_MEGABYTES):
            raise InputError(f"{self} leave too little memory for clingo; {RAISE}")
        whole = seconds if seconds == settings.seconds else math.floor(seconds)
        return settings._replace(seconds=whole, megabytes=megabytes)
