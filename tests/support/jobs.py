"""Jobs for a worker, which must find them in a module."""

import itertools

from solvers.engine.budget import SECOND


def count_up(budget):
    """One number for each second's worth of work."""
    for number in itertools.count():
        if budget.exhausted:
            return
        budget.spend(SECOND)
        yield number


def spin(budget):
    """Never ends, and counts no work."""
    while True:
        pass
