"""Moodle's "Download all submissions": `NAME_ID_assignsubmission_file`, a folder or a prefix.

From 4.1 on a team has one entry, with the group's name and id; the default group has no id. Before,
each member had a copy, named `GROUP-NAME` with the member's id. Feedback goes back under the same
ids, so a team's is addressed to the group in the one case, and to each member in the other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

from solvers.base.errors import InputError
from solvers.course.platforms import archives
from solvers.course.platforms.pile import Export, Member, Pile, Submission, Upload, last_part

NAME = "Moodle"
_ENTRY = re.compile(r"(?s)(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
_WORDS = "group|groupe|gruppe|grupo|gruppo|groep|team"
_GROUP = re.compile(rf"(?i)(?:{_WORDS})\b|[^-]*(?:{_WORDS})\W*\d")
_MORE_OF_GROUP = re.compile(r"(?:\d+|\w)-")  # as after "Team-" in "Team-7-", unlike a person's name
_COMPARED = 1 << 20  # bytes of each file


def claim(pile: Pile, entries: Sequence[str]) -> Export | None:
    """See `Platform`."""
    uploads: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    for entry in entries:
        if found := _ENTRY.match(last_part(entry)):
            uploads[found["name"], found["id"] or ""].append(Upload(entry, found["file"]))
    if not uploads:
        return None
    each = [
        Submission(name, (*own,), NAME, at, (Member(name, at),), addresses=(at,) if at else ())
        for (name, at), own in uploads.items()
    ]
    claimed = [upload.entry for own in uploads.values() for upload in own]
    if teams := _old_teams(pile, each):
        return Export(teams, claimed)
    # Either every entry is a team's or none is, and a group's id must not pass for a person's.
    if any(not one.id or _is_group(one.name) for one in each):
        each = [one._replace(members=()) for one in each]
    return Export(each, claimed)


def _is_group(name: str) -> bool:
    """Whether it is plainly a group's name, with no member's after it."""
    return bool(_GROUP.match(name)) and not re.search(r"-(?:.*\D \D|Participant|Teilnehmer)", name)


def _old_teams(pile: Pile, each: list[Submission]) -> list[Submission] | None:
    """One submission for each team, if some people share a prefix and their files."""
    hyphenated = [one for one in each if "-" in one.name and one.id]
    if len(hyphenated) < len(each):  # then "Anna-Lena" and "Anna-Maria" are no team, even if alike
        hyphenated = [one for one in hyphenated if _GROUP.match(one.name)]
    files = {one: _digest(pile, one) for one in hyphenated}
    teams = list(_split(files, hyphenated, 0))
    if not any(len(team.members) > 1 for team in teams):
        return None
    return [*teams, *(one for one in each if one not in files)]


def _split(
    files: dict[Submission, bytes], each: list[Submission], start: int
) -> Iterator[Submission]:
    """A group's name may hold hyphens too: it goes on until all who have it agree."""
    groups: dict[str, list[Submission]] = defaultdict(list)
    for one in each:
        if (end := one.name.find("-", start)) < 0:
            yield one
        else:
            groups[one.name[:end]].append(one)
    for group, mates in groups.items():
        members = tuple(Member(one.name[len(group) + 1 :], one.id) for one in mates)
        unfinished = all(_MORE_OF_GROUP.match(member.name) for member in members)
        if unfinished or len({files[one] for one in mates}) > 1:
            yield from _split(files, mates, len(group) + 1)
        else:
            ids = tuple(one.id for one in mates)
            yield Submission(group, mates[0].uploads, NAME, "", members, addresses=ids)


def _digest(pile: Pile, submission: Submission) -> bytes:
    digest = sha256()
    with suppress(InputError), archives.reading():
        for file in pile.own_files(submission):
            if file.open and not file.name.endswith("/"):
                with file.open() as stream:
                    digest.update(ascii(file.name).encode() + stream.read(_COMPARED))
    return digest.digest()
