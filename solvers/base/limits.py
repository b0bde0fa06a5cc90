"""The stated limits on input. Readers apply them before they allocate anything."""

from solvers.base.errors import InputError, Place

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_ASP_CELLS = 1_000_000
MAX_LINES = 2_100_000  # the tallest board, double-spaced
MAX_INTEGER = 2**31 - 1  # clingo wraps round silently beyond this


def check_size(rows: int, cols: int, place: Place | None, most: int = MAX_ASP_CELLS) -> None:
    """Refuse a board that is empty, or has more than `most` cells."""
    if rows < 1 or cols < 1:
        raise InputError("a board needs at least one row and one column", place)
    if rows * cols > most:
        raise InputError(f"a board of {rows} x {cols} is past the limit of {most:,} cells", place)


def integer(digits: str, place: Place) -> int:
    """The value of a decimal numeral, provided that clingo can hold it."""
    significant = digits.lstrip("0") or "0"
    if len(significant) > len(str(MAX_INTEGER)) or int(significant) > MAX_INTEGER:
        raise too_large(place)
    return int(significant)


def too_large(place: Place) -> InputError:
    """The error for a number that clingo would wrap."""
    return InputError(f"this number is past the limit of clingo's integers, {MAX_INTEGER:,}", place)
