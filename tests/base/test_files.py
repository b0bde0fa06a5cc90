import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from solvers.base.errors import InputError
from solvers.base.files import Product, Target, write_together
from tests.support.cli import ROOT

NOTE = Product.matching("a note", r"<note>.*</note>")


@pytest.mark.parametrize("old", ["", "<note>old</note>"])
def test_a_product_replaces_its_like_or_an_empty_file(tmp_path, old):
    (tmp_path / "out").write_text(old)
    Target(tmp_path / "out", NOTE, overwrite=False).write("<note>new</note>")
    assert (tmp_path / "out").read_text() == "<note>new</note>"


@pytest.mark.parametrize("old", ["thesis", "<note>old</note> and mine"])
def test_any_other_file_needs_overwrite(tmp_path, old):
    path = tmp_path / "out"
    early = Target(path, NOTE, overwrite=False)
    path.write_text(old)
    for attempt in (lambda: Target(path, NOTE, overwrite=False), lambda: early.write("new")):
        with pytest.raises(InputError, match="--overwrite"):
            attempt()
    assert path.read_text() == old
    Target(path, NOTE, overwrite=True).write("new")
    assert path.read_text() == "new"


@pytest.mark.parametrize(
    ("name", "cause"), [("a.lp", "not replaced"), ("input", "an input"), (".", "a folder")]
)
def test_what_not_even_overwrite_replaces(tmp_path, name, cause):
    write_together({tmp_path / "a.lp": "a.", tmp_path / "input": "b."})
    with pytest.raises(InputError, match=cause):
        Target(tmp_path / name, NOTE, overwrite=True, inputs=[tmp_path / "input"])


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("calls", [1, 2])
def test_ctrl_c_leaves_none_of_the_files(tmp_path, monkeypatch, step, calls):
    real, done = getattr(Path, step), []

    def interrupted(*arguments):
        done.append(real(*arguments))
        if len(done) == calls:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_together({tmp_path / "a.json": "{}", tmp_path / "a.lp": "a."})
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_sigterm_waits_until_all_are_written(tmp_path):
    code = """
import os, pathlib, signal
from solvers.base.files import write_together
pathlib.Path.replace = lambda old, new: (os.replace(old, new), signal.raise_signal(signal.SIGTERM))
write_together({pathlib.Path("a.json"): "{}", pathlib.Path("a.lp"): "a."})
"""
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env).returncode == (
        -signal.SIGTERM
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.json", "a.lp"]
