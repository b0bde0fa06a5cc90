"""The address under which stored pickles look for these classes."""

from solvers.core.schema import Cols, Rows

__all__ = ["Cols", "Rows"]
