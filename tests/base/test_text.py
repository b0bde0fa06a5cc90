"""Bytes into text. These are the inputs on which a guessed encoding goes wrong."""

import pytest

from solvers.base.text import decode


@pytest.mark.parametrize("text", ['p("ö";"ü").', "a. % “quoted” – 5 €\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_short_program_keeps_its_letters(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_comment_pasted_from_windows_changes_no_string():
    assert decode('p("ö").'.encode() + "% Größe".encode("cp1252")) == 'p("ö").% Größe'
