"""The address under which stored pickles look for these classes."""

from solvers.base.errors import InputError, Place

__all__ = ["InputError", "Place"]
