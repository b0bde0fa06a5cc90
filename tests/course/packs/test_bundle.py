"""The manifest in a zip says what the teacher's did."""

from solvers.course.packs.bundle import as_toml
from solvers.review.manifest import read_manifest


def test_a_manifest_reads_back_as_it_was(tmp_path):
    keys = {
        "weights": {'größe "1".lp': 0.5, "a\\b\x7f.lp": 2},
        "sizes": {"n": [2, 5]},
        "file": "pick.lp",
        "clingo": ("--project",),
        "timeout": 1e-05,
    }
    (tmp_path / "assignment.toml").write_text(as_toml(keys), encoding="utf-8")
    assert read_manifest(tmp_path / "assignment.toml") == keys


def test_an_empty_table_is_left_out():
    assert as_toml({"file": "a.lp", "weights": {}}) == 'file = "a.lp"\n'
