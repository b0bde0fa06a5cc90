"""Moodle's grading worksheet gets its grades, and is otherwise the same to the byte."""

from fractions import Fraction

import pytest

from solvers.base.errors import InputError
from solvers.course.platforms.pile import Member, Submission
from solvers.course.platforms.worksheet import read_worksheet

ENGLISH = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Feedback comments"\n'
    '"Participant 11","Zoë ""Z"" Öz",Submitted,{},24.00,"one,\ntwo"\n'
    '"Participant 12","Li Wu","No submission",,24.00,=1+1\n'
    '"Participant 13","Eva Roth",Submitted,{},24.00,'
)
GERMAN = (
    'ID,"Vollständiger Name",Bewertung,Bestwertung,"Bewertung kann geändert werden"\r\n'
    'Teilnehmer/in11,"Zoë Öz",{},"24,00",Ja\r\n'
    'Teilnehmer/in13,"Eva Roth",{},"24,00",Ja\r\n'
)
EXCEL = "Kurs 1;;\r\nID;Bewertung;Bestwertung\r\nTN11;{};24\r\n;;\r\nTN13;{};24\r\n"
SHARES = {"11": Fraction(2, 3), "13": Fraction(1, 7)}


@pytest.fixture
def sheet(tmp_path):
    def sheet(text, encoding="utf-8", columns=()):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return read_worksheet(tmp_path / "sheet.csv", columns)

    return sheet


@pytest.mark.parametrize(
    ("text", "encoding", "grades"),
    [
        (ENGLISH, "utf-8", ("16.00", "3.43")),
        (ENGLISH, "utf-16-le", ("16.00", "3.43")),
        (GERMAN, "utf-8", ('"16,00"', '"3,43"')),
        (GERMAN, "cp1252", ('"16,00"', '"3,43"')),
        (EXCEL, "utf-8", ("16,00", "3,43")),
    ],
)
def test_only_the_grades_change(sheet, text, encoding, grades):
    filled = sheet(text.format("", "1"), encoding).filled(SHARES)
    assert filled == text.format(*grades).encode(encoding)


def test_other_headings_need_their_columns(sheet):
    text = 'Identifiant,Note,Note maximale\nParticipant 11,{},"20,0"\n'
    with pytest.raises(InputError, match=r"--columns .* 1 Identifiant, 2 Note, 3 Note maximale"):
        sheet(text.format(""))
    filled = sheet(text.format(""), columns=["1", "note", "3"]).filled(SHARES)
    assert filled.decode() == text.format('"13,3"')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected Moodle's grading worksheet"),
        ("Identifier,Grade,Scale\nParticipant 1,,bad", "on a scale"),
        ("Identifier,Grade,Maximum grade\nAnna,,10", "csv:2: expected an identifier"),
        ("Identifier,Grade,Maximum grade\nParticipant 1,,ten", "csv:2: expected a number"),
        ("Identifier,Grade,Maximum grade\nParticipant 1,", "csv:2: this row has fewer cells"),
        ("Identifier,Grade,Maximum grade\nP 1,,10\nP 1,,10", "csv:3: the participant 1 has two"),
    ],
)
def test_what_is_no_worksheet_is_refused(sheet, text, cause):
    with pytest.raises(InputError, match=cause):
        sheet(text)


def ids(sheet, *entries):
    found = [Submission(name, (), "Moodle", id, (Member(name, id),)) for name, id in entries]
    return [[member.id for member in one.members] for one in sheet.enrolled(found)]


def test_a_team_is_found_by_its_name_and_never_by_its_id(sheet):
    rows = ["1,Ann Fox,R&D_1", "2,Bo Wu,R&D_1", "3,Cy Roy,Owls", "4,Di Oez,Default group"]
    text = "Identifier,Full name,Group,Grade,Maximum grade\n"
    teams = sheet(text + "".join(f"Participant {row},,10\n" for row in rows))
    entries = ("Ramp;D 1", "3"), ("Owls", "1"), ("Default group", ""), ("Gone", "2")
    assert ids(teams, *entries) == [["1", "2"], ["3"], ["4"], []]


def test_a_team_never_gets_the_mark_of_one_with_a_like_name(sheet):
    rows = ["1,Ann Fox,T_1_12", "2,Bo Wu,T_11_2", "3,Cy Roy,T 1/13", "4,Di Oez,T 11/3"]
    text = "Identifier,Full name,Group,Grade,Maximum grade\n"
    teams = sheet(text + "".join(f"Participant {row},,10\n" for row in rows))
    assert ids(teams, ("T 1 12", "7"), ("T 113", "8")) == [["1"], []]


def test_an_id_counts_only_with_its_owners_name(sheet):
    people = sheet(ENGLISH.format("", ""))
    assert ids(people, ("Zoë Öz", "11"), ("Owls", "12"), ("Al Roy", "14")) == [["11"], [], []]
    assert ids(people, ("Participant_11", "11"), ("Participant_13", "13")) == [["11"], ["13"]]
    assert ids(people, ("Owls", "12")) == [[]]
