"""Where the class lies within a folder or zip, and who handed in what."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from solvers.base.errors import InputError, Place
from solvers.base.words import printable
from solvers.course.platforms import archives, canvas, gradescope, ilias, moodle
from solvers.course.platforms.names import composed, folded, has_suffix, stands_for
from solvers.course.platforms.pile import Pile, Platform, Submission, Upload, forget_zip, last_part

_PLATFORMS: tuple[Platform, ...] = (moodle, gradescope, ilias, canvas)


class Roster(NamedTuple):
    """The class."""

    pile: Pile
    submissions: list[Submission]  # in name order; no two have the same name
    ignored: tuple[str, ...] = ()  # what lies beside the folder of the class


def survey(path: Path, wanted: str, depth: int | None = None) -> Roster:
    """`wanted` is the file that each must hold. With `depth`, they lie that many folders down."""
    if not path.exists():
        raise InputError("no such folder or zip", Place(str(path)))
    if not path.is_dir() and path.suffix.lower() != ".zip":
        raise InputError("expected a folder or a zip of submissions", Place(str(path)))
    pile = Pile(path)
    try:
        if depth:
            roster = Roster(pile, _rows(pile, list(_at_depth(pile, "", depth)), [moodle]))
        else:
            roster = _class_in(pile, "", folded(wanted)) or Roster(
                pile, _rows(pile, pile.entries())
            )
    finally:
        forget_zip()
    if not roster.submissions:
        raise InputError("there are no submissions in it", Place(str(path)))
    return roster._replace(submissions=_told_apart(roster.submissions))


def _at_depth(pile: Pile, folder: str, depth: int) -> Iterator[str]:
    for entry in pile.entries(folder):
        yield from (
            _at_depth(pile, entry, depth - 1) if depth > 1 and pile.is_folder(entry) else [entry]
        )


def _class_in(pile: Pile, folder: str, wanted: str) -> Roster | None:
    """None if the folder looks like one student's, rather than a class or a wrapper of one."""
    entries = pile.entries(folder)
    rows = _rows(pile, entries, _PLATFORMS)
    if any(row.platform for row in rows):
        return Roster(pile, rows)
    if folder and any(stands_for(last_part(entry), wanted) for entry in entries):
        return None
    holders = [entry for entry in entries if _holds_work(pile, entry, wanted)]
    if len(holders) > 1:
        return Roster(pile, rows)
    inner = holders or [entry for entry in entries if pile.is_folder(entry)]
    if len(inner) != 1 or not pile.is_folder(inner[0]) or folder.count("/") >= archives.MAX_DEPTH:
        return None
    roster = _class_in(pile, inner[0], wanted)
    beside = [entry for entry in entries if entry != inner[0]]
    if roster and any(map(pile.is_folder, beside)) and not roster.submissions[0].platform:
        return None  # the folders beside it may be students' too
    return roster and roster._replace(ignored=(*beside, *roster.ignored))


def _holds_work(pile: Pile, entry: str, wanted: str) -> bool:
    if not pile.is_folder(entry):
        return folded(entry).endswith((".lp", ".zip")) or folded(last_part(entry)) == wanted
    try:
        with archives.reading():
            names = (last_part(file.name) for file in pile.files(entry))
            return any(stands_for(name, wanted) or has_suffix(name, "zip") for name in names)
    except InputError:  # its row will say why it cannot be read
        return True


def _rows(pile: Pile, entries: list[str], platforms: Sequence[Platform] = ()) -> list[Submission]:
    """What the first platform that knows these entries sees, and a row for each of the rest."""
    claim = next(filter(None, (platform.claim(pile, entries) for platform in platforms)), None)
    claimed = set(claim.entries if claim else ())
    return (claim.submissions if claim else []) + [
        Submission(re.sub(r"(?i)(?<=.)\.(lp|zip)$", "", last_part(entry)), (Upload(entry),))
        for entry in entries
        if entry not in claimed
    ]


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Namesakes get their id, or else their path."""
    namesakes = Counter(composed(one.name) for one in submissions)
    parents = {one.uploads[0].entry.rpartition("/")[0] for one in submissions}
    top = f"{parents.pop()}/" if len(parents) == 1 else ""

    def name(one: Submission) -> str:
        if namesakes[composed(one.name)] == 1:
            return one.name
        return f"{one.name}_{one.id}" if one.id else one.uploads[0].entry.removeprefix(top)

    named = [one._replace(name=printable(composed(name(one)))) for one in submissions]
    return sorted(named, key=lambda one: (folded(one.name), one))
