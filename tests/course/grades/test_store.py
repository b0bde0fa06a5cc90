"""Results are stored by the names of their fields, and earlier formats are carried over."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solvers.base.errors import InputError
from solvers.course.grades import store
from solvers.course.grades.advice import Advice
from solvers.course.grades.records import plain, restored
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.illustration import AtomList, Illustration
from solvers.diagnosis.span import Span
from solvers.harness.verdict import Answers, Verdict
from solvers.review.repair.report import Repair

HERE = Path(__file__).parent
EARLIER = [HERE / "first_release", HERE / "second_release/out"]


def rows(folder, query):
    with closing(sqlite3.connect(folder / store.FILE_NAME, isolation_level=None)) as database:
        return database.execute(query).fetchall()


def test_a_record_comes_back_as_it_was(tmp_path):
    drawing = Illustration("a", "b", "c", "d", lists=(AtomList("answer", ("p",)),))
    finding = Finding("extra", "Wrong.", (Remark("Here:", Span("e.lp", 3)), Remark("So.")), drawing)
    advice = Advice("a.lp", (finding,), Repair("located", (finding,), unmet=("one",)))
    with store.opened(tmp_path) as saved:
        saved.put("key", advice)
    with store.opened(tmp_path) as saved:
        assert (saved.get("key", Advice), saved.get("other", Advice)) == (advice, None)
        assert saved.get("key", Advice).findings[0].evidence[0].span.line == 3
    assert json.loads(rows(tmp_path, "SELECT value FROM results")[0][0])["instance"] == "a.lp"


def test_fields_may_be_added_dropped_and_put_in_another_order():
    verdict = Verdict("a.lp", "failure", extra=Answers(1, (("p",),)))
    written = dict(reversed(plain(verdict).items())) | {"gone": 1}
    del written["work"]
    assert restored(Verdict, written) == verdict


@pytest.mark.parametrize("release", EARLIER, ids=["1", "2"])
def test_every_row_of_an_earlier_format_is_carried_over(tmp_path, release):
    shutil.copy(release / store.FILE_NAME, tmp_path)
    before = dict(rows(tmp_path, "SELECT key, value FROM saved"))
    verdicts = {key: json.loads(value) for key, value in before.items() if len(key) == 64}
    for _ in range(2):
        with store.opened(tmp_path) as saved:
            assert all(key in saved for key in before)
            for key, fields in verdicts.items():
                assert json.loads(json.dumps(saved.get(key, Verdict)))[: len(fields)] == fields
                assert saved.get(key, Verdict).work == 0  # it was never counted
    assert len(verdicts) >= 8
    assert rows(tmp_path, "PRAGMA user_version") == [(3,)]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    shutil.copy(EARLIER[1] / store.FILE_NAME, tmp_path)
    rows(tmp_path, f"INSERT INTO saved VALUES ('{'0' * 64}', '[1]')")
    before = rows(tmp_path, "SELECT * FROM saved")
    with pytest.raises(InputError, match="damaged"), store.opened(tmp_path):
        pass
    assert rows(tmp_path, "SELECT * FROM saved") == before


def test_a_later_format_is_refused(tmp_path):
    with store.opened(tmp_path):
        pass
    rows(tmp_path, "PRAGMA user_version = 4")
    with pytest.raises(InputError, match="a later release"), store.opened(tmp_path):
        pass
