"""However a run ends, no process is left."""

import signal
import sys
from xml.etree import ElementTree

import pytest

from tests.support.suites import (
    ENDLESS_GROUNDING,
    PATIENCE,
    PICK,
    descendants,
    is_running,
    pick_suite,
    started,
    wait_until,
    write,
)

FLAGS = ("test", "-e", "pick.lp", "-j", 1)


@pytest.fixture(params=["", "1"], ids=["fork", "no-fork"])
def env(request):
    return {"PUZZLINGO_NO_FORK": request.param}


@pytest.fixture
def project(tmp_path):
    """The first instance passes. The second says that it has begun, and never ends."""
    endless = "#script (python)\nopen('begun', 'w').close()\n#end.\n" + ENDLESS_GROUNDING
    return write(pick_suite(tmp_path), {"pick.lp": PICK, "instances/n2.lp": endless})


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_during_grounding(project, env, name):
    with started(*FLAGS, "--junit", "report.xml", cwd=project, env=env) as process:
        assert process.stdout.readline().startswith("n1.lp: success")
        wait_until((project / "begun").exists)
        family = descendants(process)
        assert len(family) >= 2  # a worker, and clingo
        process.send_signal(getattr(signal, name))
        out, err = process.communicate(timeout=PATIENCE)
    wait_until(lambda: not any(map(is_running, family)))
    assert "SUCCESS" not in out
    if name == "SIGINT":
        assert (process.returncode, err) == (130, "interrupted\n")
        suite = ElementTree.parse(project / "report.xml").find("testsuite")
        assert [[fault.tag for fault in case] for case in suite] == [[], ["skipped"]]


def test_a_timeout_during_grounding(project, env):
    (project / "instances/n1.lp").unlink()
    family = set()
    with started(*FLAGS, "-t", 0.6, cwd=project, env=env) as process:
        wait_until(lambda: family.update(descendants(process)) or process.poll() is not None)
        assert process.stdout.read().startswith("n2.lp: timeout")
    assert process.returncode == 1
    assert family
    wait_until(lambda: not any(map(is_running, family)))
