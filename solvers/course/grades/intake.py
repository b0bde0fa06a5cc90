"""Whether a class was read as its teacher meant. A misread one must not turn into zeros."""

import re
from collections import Counter
from collections.abc import Sequence
from posixpath import commonpath

from solvers.base.errors import InputError, Place
from solvers.base.words import excerpt, listing, plural
from solvers.course.grades.grade import Entry
from solvers.course.platforms.pile import Submission

Crowd = tuple[Submission, tuple[str, ...]]  # a row, and the different encodings in it

_REMEDIES = {  # by words that a reason has
    "there is no ": "name the file with --name, take any name with --any-name, or give --depth",
    "there are several ": "if they are different people's, give --depth",
    "#script is not allowed": "--allow-scripts runs it, with all your rights",
    "outside the submission": "each submission must hold all that it includes",
    "which is not followed": "put the files themselves in place of the links",
    "zip": "unpack the zips, and give their folder",
}


def crowded(submission: Submission, several: tuple[str, ...]) -> str:
    """What to tell the teacher of a row that may be a whole class."""
    entry = submission.uploads[0].entry
    said = f"{submission.name} holds different encodings: {listing(map(excerpt, several), most=3)}"
    shared = commonpath(several)
    if ".zip/" in f"{shared}/".lower():
        return f"{said}; if they are different people's, unpack the zip first"
    depth = entry.count("/") + 2 + (shared.count("/") + 1 if shared else 0)
    return f"{said}; if they are different people's, give --depth {depth}"


def require_told_apart(crowds: Sequence[Crowd], rows: int, place: Place) -> None:
    """Refuse a class whose only row, or half of whose rows, may be folders of people."""
    nested = [crowd for crowd in crowds if rows == 1 or all("/" in name for name in crowd[1])]
    if 2 * len(nested) >= rows:
        one, several = nested[0]
        depth = one.uploads[0].entry.count("/") + 1
        raise InputError(f"{crowded(one, several)}; if not, give --depth {depth}", place)


def require_some_valid(entries: Sequence[Entry], place: Place) -> None:
    """Refuse a class in which everyone would get no points for the form of their work."""
    if not all(entry.invalid for entry in entries):
        return
    kind, count = Counter(_kind(entry.invalid) for entry in entries).most_common(1)[0]
    first = next(entry for entry in entries if _kind(entry.invalid) == kind)
    others = f" and {plural(count - 1, 'other')}" if count > 1 else ""
    remedy = _REMEDIES.get(kind, "check that this is the export as it was downloaded")
    cause = f"no submission is valid. For {first.name}{others}: {first.invalid}; {remedy}"
    raise InputError(cause, place)


def _kind(reason: str) -> str:
    cause = re.sub(r"^\S+: ", "", reason)  # without the file
    return next((words for words in _REMEDIES if words in cause), cause)
