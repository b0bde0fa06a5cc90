"""Gradescope's "Export submissions": `submission_ID/files`, and the names in a YAML file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

from solvers.base.errors import InputError, Place
from solvers.base.lazy import lazy
from solvers.course.platforms import archives
from solvers.course.platforms.pile import Export, Member, Pile, Submission, Upload, last_part

yaml: Any = lazy("yaml")

NAME = "Gradescope"
_METADATA = "submission_metadata.yml"


def claim(pile: Pile, entries: Sequence[str]) -> Export | None:
    """See `Platform`."""
    metadata = next((entry for entry in entries if last_part(entry) == _METADATA), None)
    file = metadata and next(pile.files(metadata), None)
    if not file or not file.open:
        return None
    with archives.reading(file.name), file.open() as stream:
        submitters = _submitters(stream, file.name)
    found: list[Submission] = []
    for entry in entries:
        name = last_part(entry)
        if name in submitters or (name.startswith("submission_") and entry != metadata):
            members = tuple(map(_member, submitters[name].values()))
            names = ", ".join(member.name for member in members) or name
            number = name.removeprefix("submission_")
            found.append(Submission(names, (Upload(entry),), NAME, number, members))
    return Export(found, [file.name, *(one.uploads[0].entry for one in found)])


def _member(fields: dict[str, str]) -> Member:
    email, number = fields.get("email", ""), fields.get("sid", "")
    return Member(fields.get("name") or email or number, number or email)


def _submitters(stream: IO[bytes], name: str) -> dict[str, dict[str, dict[str, str]]]:
    """For each submission, the fields of each person."""
    found: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    try:
        for path, value in _scalars(stream):
            if len(path) == 4 and path[1] == "submitters":
                found[path[0]][path[2]][path[3]] = value
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError("not valid YAML", Place(name, mark and mark.line + 1)) from None
    return found


def _scalars(stream: IO[bytes]) -> Iterator[tuple[list[str], str]]:
    """Each value with the keys that lead to it. With every attempt's log, the file is large."""
    path: list[str] = []
    counts: list[int] = []  # of the nodes so far in each open collection
    mappings: list[bool] = []
    for event in yaml.parse(stream, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            del path[-1], counts[-1], mappings[-1]
        elif isinstance(event, yaml.NodeEvent):
            value = getattr(event, "value", "")
            if path:
                is_key = mappings[-1] and counts[-1] % 2 == 0
                if is_key or not mappings[-1]:
                    path[-1] = value.lstrip(":") if is_key else str(counts[-1])  # Ruby's symbols
                counts[-1] += 1
                if value and not is_key:
                    yield path, value
            if isinstance(event, yaml.CollectionStartEvent):
                path.append("")
                counts.append(0)
                mappings.append(isinstance(event, yaml.MappingStartEvent))
