import pytest

from solvers.base.errors import InputError
from solvers.engine import lexer
from solvers.engine.program import from_text, load, together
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


def test_comments_keep_their_lines_in_the_text_and_their_places(tmp_path):
    write(
        tmp_path, {"a.lp": '% one\n#include "b.lp".\nc. % three\n\n% end', "b.lp": "b. %* two *%"}
    )
    program = load(tmp_path / "a.lp", within=tmp_path)
    lines = program.text.split("\n")
    assert [(c.text, lines[c.line - 1].strip(), str(c.place)) for c in program.comments] == [
        ("% one", "", "a.lp:1:1"),
        ("%* two *%", "b.", "b.lp:1:4"),
        ("% three", "c.", "a.lp:3:4"),
        ("% end", "#program base.", "a.lp:5:1"),
    ]


def test_a_file_that_two_programs_include_is_read_once(tmp_path):
    both = '#include "k.lp". #include "own.lp".'
    files = {"a/k.lp": "#const k=2.", "b/k.lp": "#const k=2.", "a/own.lp": "a.", "b/own.lp": "b."}
    write(tmp_path, {**files, "a/e.lp": both, "b/i.lp": both + "\nlast."})
    program = together(load(tmp_path / "a/e.lp"), load(tmp_path / "b/i.lp"))
    lines = program.text.split("\n")
    assert [lines.count(line) for line in ("#const k=2.", "a.", "b.")] == [1, 1, 1]
    assert str(program.place(lines.index("last.") + 1)).endswith("i.lp:2")


def test_only_outside_strings_do_odd_spaces_become_plain():
    assert from_text('p(\xa0"\xa0\u200b"\u200b).', "a").text.startswith('p( "\xa0\u200b").')


def test_letters_of_an_old_windows_file_stay_apart(tmp_path):
    write(tmp_path, {"a.lp": 'p("ö";"ü").'.encode("cp1252")})
    assert load(tmp_path / "a.lp").text.startswith('p("ö";"ü").')


def test_statements_end_where_clingo_ends_them():
    listed = ['p(1..2,".").', ':~ a. [1,"]"]', "#script (python)\na.b\n#end.", "#show.", "a :-"]
    assert [found[0] for found in lexer.statements(" ".join(listed))] == listed


def test_blanking_keeps_every_offset():
    assert lexer.blanked('a("%"). %* x\n*% b. % y', "a") == 'a("%").     \n   b.    '
    with pytest.raises(InputError, match="a:7:3: this comment is never closed"):
        lexer.blanked("a.%*", "a", first_line=7)


@pytest.mark.parametrize("text", ['#include $"model.lp".', '#include"model.lp"#x.'])
def test_a_sign_that_clingo_passes_over_hides_no_include(text, tmp_path):
    (tmp_path / "a.lp").write_text(text)
    with pytest.raises(InputError, match=r"a\.lp:1: expected #include"):
        load(tmp_path / "a.lp", within=tmp_path)
