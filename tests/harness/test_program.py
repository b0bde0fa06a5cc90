import pytest

from solvers.core.errors import InputError
from solvers.harness.program import load
from tests.support.suites import write


def test_an_included_line_is_traced_to_its_file(tmp_path):
    write(tmp_path, {"a.lp": 'a.\n#include "in/b.lp".\nc.', "in/b.lp": '#include "../a.lp".\n\nb.'})
    program = load(tmp_path / "a.lp", within=tmp_path)
    lines = program.text.split("\n")
    places = [str(program.place(lines.index(fact) + 1)) for fact in ("a.", "b.", "c.")]
    assert places == ["a.lp:1", "in/b.lp:3", "a.lp:3"]
    assert lines.count("a.") == 1


def test_a_missing_include_is_a_fault_at_its_line(tmp_path):
    write(tmp_path, {"a.lp": '% #include "x.lp".\n#include "b.lp".'})
    assert load(tmp_path / "a.lp").fault.endswith('a.lp:2: the included file "b.lp" does not exist')


@pytest.mark.parametrize(
    "text",
    [
        '#include "../outside.lp".',
        '#include %* note *% "../outside.lp"\n.',
        '#include "{outside}".',
        '#include "{outside}" #include "dot.lp".',
        '#include "{outside}" #include "a.lp". .',
    ],
)
def test_an_include_cannot_leave_its_folder(tmp_path, text):
    text = text.format(outside=(tmp_path / "outside.lp").as_posix())
    write(tmp_path, {"outside.lp": "x.", "own/a.lp": text, "own/dot.lp": "."})
    with pytest.raises(InputError, match=r"a\.lp:1: "):
        load(tmp_path / "own/a.lp", within=tmp_path / "own")
