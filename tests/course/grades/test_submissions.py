"""Finding each student's encoding, and refusing what must not be followed."""

import sys
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from solvers.base.errors import InputError
from solvers.course.grades.submissions import Wanted, read_all
from solvers.course.platforms.layout import survey
from solvers.engine.workers import Workers
from tests.support.classes import WRONG, zipped
from tests.support.suites import PICK, write


def link_entry(name):
    entry = ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def patched(data, offset, value):
    """A zip with other bytes in the directory's record of its one file."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


ONE = zipped({"pick.lp": PICK})
FOUND = {
    "loose": {"loose.lp": PICK},
    "nested": {"nested/a/b/asp/pick.lp": PICK, "nested/a/instances/n1.lp": "n(7)."},
    "capitals": {"capitals.ZIP": zipped({"asp\\Pick.LP": PICK})},
    "mac": {"mac.zip": zipped({"__MACOSX/pick.lp": "?", "._pick.lp": "?", "./pick.lp": PICK})},
    "windows": {"windows/pick.lp": f"% Größe\n{PICK}".replace("\n", "\r\n").encode("utf-16")},
    "twice": {"twice/pick.lp": PICK, "twice/old/pick.lp": f"% a copy\n{PICK}"},
    "deep": {"deep.zip": zipped({"inner.zip": ONE})},
    "parts": {"parts/p/asp/pick.lp": '#include "asp/../R.lp".', "parts/p/r.lp": PICK},
    "Zoë Öz": {"Zoe\u0308 Öz_12_assignsubmission_file/upload.zip": ONE},
    "flat": {
        "flat_13_assignsubmission_file_pick.lp": '#include "rules.lp".',
        "flat_13_assignsubmission_file_rules.lp": PICK,
        "flat_13_assignsubmission_onlinetext/onlinetext.html": "hello",
    },
    "same_14": {"same_14_assignsubmission_file_/pick.lp": PICK},
    "same_15": {"same_15_assignsubmission_file_/pick.lp": PICK},
    "both.lp": {"both.lp": PICK},
    "both.zip": {"both.zip": ONE},
}
INVALID = {
    "misnamed": ({"misnamed/mine.lp": PICK}, "there is no pick.lp; it holds mine.lp"),
    "essay.pdf": ({"essay.pdf": "?"}, "there is no pick.lp"),
    "hollow": ({"hollow.zip": zipped({})}, "it is empty"),
    "differ": ({"differ/pick.lp": PICK, "differ/b/pick.lp": WRONG}, "pick.lp and b/pick.lp"),
    "double": ({"double.zip": zipped([("pick.lp", PICK), ("pick.lp", WRONG)])}, "name twice"),
    "cut": ({"cut.zip": ONE[:40]}, "cut.zip: the zip is damaged"),
    "garbled": ({"garbled.zip": patched(ONE, 16, b"0000")}, "pick.lp: the zip is damaged"),
    "locked": ({"locked.zip": patched(ONE, 8, b"\1")}, "password"),
    "bzip": ({"bzip.zip": zipped({"pick.lp": PICK}, ZIP_BZIP2)}, "Deflate"),
    "large": ({"large.zip": patched(ONE, 24, (201 << 20).to_bytes(4, "little"))}, "200 MiB"),
    "many": ({"many.zip": zipped({str(n): "" for n in range(10_001)}, 0)}, "10,000 files"),
    "dolls": (
        {"dolls.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": ONE})})})},
        "nested",
    ),
    "up": ({"up.zip": zipped({"../pick.lp": PICK})}, "leads out of its zip"),
    "root": ({"root.zip": zipped({"/pick.lp": PICK})}, "leads out of its zip"),
    "linked": ({"linked.zip": zipped([(link_entry("pick.lp"), "../loose.lp")])}, "not followed"),
    "peek": ({"peek/pick.lp": '#include "../loose.lp".'}, "outside the submission"),
    "sibling": ({"sibling.lp": '#include "loose.lp".'}, "outside the submission"),
    "joined": ({"joined/pick.lp": '#include "class/loose.lp" #include "pick.lp". .'}, "final dot"),
}
CLASS = {
    name: content
    for files in [*FOUND.values(), *(files for files, _ in INVALID.values())]
    for name, content in files.items()
} | {".DS_Store": "", "__MACOSX/._loose.lp": ""}


def contents(pile, submissions):
    with Workers(1) as workers:
        return list(read_all(workers, pile, submissions, Wanted("pick.lp")))


def read(path):
    pile, submissions, _ = survey(path, "pick.lp")
    works = (each.submitted or each.invalid for each in contents(pile, submissions))
    return {each.name: work for each, work in zip(submissions, works, strict=True)}


@pytest.fixture(scope="module", params=["folder", "zip", "wrapped"])
def works(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    if request.param == "folder":
        return read(write(folder, CLASS))
    prefix = "export/" if request.param == "wrapped" else ""
    archive = zipped({prefix + name: content for name, content in CLASS.items()})
    return read(write(folder, {"all.zip": archive}) / "all.zip")


def test_no_submission_is_dropped_or_made_up(works):
    assert sorted(works) == sorted([*FOUND, *INVALID])


def test_the_encoding_is_found_wherever_it_is(works):
    for name in FOUND:
        assert not isinstance(works[name], str), (name, works[name])
        assert PICK in works[name].program.text, name


def test_an_invalid_submission_has_its_reason(works):
    for name, (_, reason) in INVALID.items():
        assert reason in works[name], name


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_links_on_disk_are_not_followed(tmp_path):
    write(tmp_path, {"model/pick.lp": PICK, "class/b/pick.lp": '#include "to/pick.lp".'})
    (tmp_path / "class/a").symlink_to(tmp_path / "model")
    (tmp_path / "class/b/to").symlink_to(tmp_path / "model")
    (tmp_path / "class/c.lp").symlink_to(tmp_path / "model/pick.lp")
    (tmp_path / "class/empty").mkdir()
    works = read(tmp_path / "class")
    assert [type(works[name]) for name in ("a", "b", "c", "empty")] == [str] * 4
    assert str(tmp_path) not in "".join(works.values())


def test_an_entry_that_leaves_the_class_zip_is_reported(tmp_path):
    write(tmp_path, {"all.zip": zipped({"a.lp": PICK, "../b.lp": PICK, "c/../d/pick.lp": PICK})})
    works = read(tmp_path / "all.zip")
    assert {name: isinstance(work, str) for name, work in works.items()} == {
        "a": False,
        "../b": True,
        "c": True,
    }


def test_a_damaged_download_is_not_held_against_a_student(tmp_path):
    export = zipped({"a.lp": PICK + "%spoilt", "b.zip": ONE + b"spoilt", "c.zip": "?"}, ZIP_STORED)
    write(tmp_path, {"all.zip": export.replace(b"spoilt", b"SPOILT")})
    pile, submissions, _ = survey(tmp_path / "all.zip", "pick.lp")
    a, b, c = contents(pile, submissions)
    assert a.unread == b.unread == "all.zip: the zip is damaged, or is no zip; download it again"
    assert (bool(a.invalid), bool(b.invalid), bool(c.invalid)) == (False, False, True)


def test_a_lone_students_folder_is_not_taken_for_the_class(tmp_path):
    write(tmp_path, {"group-07/pick.lp": PICK, "group-07/extra.lp": ""})
    assert list(read(tmp_path)) == ["group-07"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "no such"), ("a.lp", "a folder or a zip"), ("a.zip", "damaged"), ("e", "no submis")],
)
def test_what_is_no_class_is_refused(tmp_path, name, cause):
    write(tmp_path, {"a.lp": PICK, "a.zip": "?", "e/.DS_Store": ""})
    with pytest.raises(InputError, match=cause):
        survey(tmp_path / name, "pick.lp")
