"""Each platform's export gives one row for each student or team."""

import pytest

from solvers.base.errors import InputError
from solvers.course.grades.intake import crowded
from solvers.course.grades.submissions import Wanted, contents_of
from solvers.course.platforms.layout import survey
from tests.support.classes import WRONG, zipped
from tests.support.suites import PICK, write

PARTS = '#include "rules.lp".'


@pytest.fixture(params=["folder", "zip", "wrapped"])
def read(request, tmp_path):
    """Reads a class, and gives each name with its submission and contents."""
    prefix = "Downloads/week 3/" if request.param == "wrapped" else ""

    def read(files, depth=None, any_name=False):
        files = {prefix + name: content for name, content in files.items()}
        if request.param == "folder":
            path = write(tmp_path, files)
        else:
            path = write(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
        pile, submissions, _ = survey(path, "pick.lp", depth and depth + prefix.count("/"))
        wanted = Wanted("pick.lp", any_name)
        return {one.name: (one, contents_of(pile, one, wanted)) for one in submissions}

    read.wrappers = prefix.count("/")
    return read


def summary(rows):
    """The platform, the id, and which encoding was found."""

    def found(contents):
        if not contents.submitted:
            return "invalid"
        return "wrong" if "pick(2)" in contents.submitted.program.text else "right"

    return {name: (one.platform, one.id, found(contents)) for name, (one, contents) in rows.items()}


def members(rows):
    return {name: dict(one.members) for name, (one, _) in rows.items()}


def test_canvas(read):
    rows = read(
        {
            "meieranna_101_9001_pick.lp": PARTS,
            "meieranna_101_9002_rules-2.lp": PICK,
            "özali_LATE_102_9003_pick-1.lp": WRONG,
            "twice_103_9999_pick.lp": WRONG,
            "twice_103_10000_pick-1.lp": PICK,
            "numbered_104_9005_pick.lp": '#include "part-1.lp". #include "part-2.lp".',
            "numbered_104_9006_part-1.lp": PICK,
            "numbered_104_9007_part-2.lp": ":- pick(2).",
            "essayist_105_text.html": "",
            "group7_106_9008_upload-1.zip": zipped({"pick.lp": PICK}),
            "team_8_107_9010_pick.lp": PICK,
            "LATE_anon_aB3x9_9009_pick.lp": PICK,
        }
    )
    assert summary(rows) == {
        "meieranna": ("Canvas", "101", "right"),
        "özali": ("Canvas", "102", "wrong"),
        "twice": ("Canvas", "103", "wrong"),
        "numbered": ("Canvas", "104", "wrong"),
        "essayist": ("Canvas", "105", "invalid"),
        "group7": ("Canvas", "106", "right"),
        "team_8": ("Canvas", "107", "right"),
        "anon_aB3x9": ("Canvas", "aB3x9", "right"),
    }
    assert [name for name, (one, _) in rows.items() if one.late] == ["anon_aB3x9", "özali"]
    assert rows["özali"][1].note == "graded pick-1.lp as pick.lp"


@pytest.mark.parametrize("word", ["Abgaben", "Travaux remis"])
def test_ilias(read, word):
    rows = read(
        {
            f"Blatt 1/{word}/Meier_Anna_ameier_311/pick.lp": PARTS,
            f"Blatt 1/{word}/Meier_Anna_ameier_311/rules.lp": PICK,
            f"Blatt 1/{word}/Oez_Ali_aoez_312/Verspaetete Abgabe - pick.lp": WRONG,
            f"Blatt 1/{word}/Roth_Eva_eroth_313/pick.lp": WRONG,
            f"Blatt 1/{word}/Roth_Eva_eroth_313/pick (2).lp": PICK,
            f"Blatt 1/{word}/Wu_Li_lwu_314/essay.pdf": "",
            f"Blatt 1/{word}/__ahin_Can_csahin_315/pick.lp": PICK,
            f"Blatt 1/{word}/Fox_Jo_jo_fox_316/pick.lp": PICK,
            "Blatt 1/Blatt 1.xlsx": "",
            "Blatt 1/Feedback_files/Meier_Anna_ameier_311/pick.lp": WRONG,
        }
    )
    assert summary(rows) == {
        "Anna Meier": ("ILIAS", "311", "right"),
        "Ali Oez": ("ILIAS", "312", "wrong"),
        "Eva Roth": ("ILIAS", "313", "right"),
        "Li Wu": ("ILIAS", "314", "invalid"),
        "__ahin_Can_csahin": ("ILIAS", "315", "right"),
        "Fox_Jo_jo_fox": ("ILIAS", "316", "right"),
    }
    assert rows["Ali Oez"][0].late


def test_on_canvas_the_exact_name_wins_in_an_include_too(read):
    files = {"ann_1_11_pick.lp": PARTS, "ann_1_12_Rules.lp": PICK, "ann_1_13_rules-2.lp": WRONG}
    assert summary(read(files)) == {"ann": ("Canvas", "1", "right")}


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"picklp.sec": PICK}, "right"),
        ({"PickLP.sec": '#include "my.rules.asp".', "myrulesasp.sec": PICK}, "right"),
        ({"picklp.sec": PARTS, "ruleslp.sec": WRONG, "ruleslp (2).sec": PICK}, "right"),
        ({"picklp.sec": WRONG, "Late Submission - picklp (2).sec": PICK}, "right"),
        ({"picklp.sec": WRONG, "Late Submission - picklp.sec": PICK}, "right"),
        ({"picklp.sec": WRONG, "pick (2)lp.sec": PICK}, "right"),
        ({"workzip.sec": zipped({"pick.lp": PICK})}, "right"),
        ({"unpacked/picklp.sec": PICK}, "right"),
        ({"minelp.sec": PICK}, "invalid"),
    ],
)
def test_names_that_ilias_has_secured(read, files, found):
    rows = read({f"Sheet/Submissions/Wu_Li_lw_2/{name}": text for name, text in files.items()})
    assert summary(rows) == {"Li Wu": ("ILIAS", "2", found)}


def test_secured_names_in_a_team_and_under_any_name(read):
    files = {
        "Team 7/Meier_Anna_am_1/picklp.sec": PARTS,
        "Team 7/Oez_Ali_ao_2/ruleslp.sec": PICK,
        "Team 8/Roth_Eva_er_3/picklp.sec": PICK,
        "Team 8/Wu_Li_lw_4/picklp.sec": WRONG,
        "Team 9/Fox_Jo_jf_5/minelp.sec": WRONG,
        "Team 9/Fox_Jo_jf_5/minelp (2).sec": PICK,
    }
    rows = read({f"Sheet/Abgaben/{name}": text for name, text in files.items()}, any_name=True)
    assert [each[2] for each in summary(rows).values()] == ["right", "invalid", "right"]


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"pick (1).lp": PICK}, "right"),
        ({"pick(2).lp": PARTS, "rules (1).lp": PICK}, "right"),
        ({"pick (1).lp": WRONG, "final/pick.lp": PICK}, "right"),
        ({"pick.lp": PARTS, "rules.lp": PICK, "rules (1).lp": WRONG}, "right"),
        ({"pick (1).lp": WRONG, "pick (2).lp": PICK}, "invalid"),
    ],
)
def test_a_numbered_copy_counts_where_it_is_alone(read, files, found):
    rows = read({f"Li Wu_2_assignsubmission_file/{name}": text for name, text in files.items()})
    assert summary(rows) == {"Li Wu": ("Moodle", "2", found)}


def test_work_that_was_put_into_an_ilias_export_by_hand_is_a_row_of_its_own(read):
    folders = "Meier_Anna_am_1", "Wu_Li_lw_2", "by mail"
    rows = read({f"Sheet/Submissions/{folder}/pick.lp": PICK for folder in folders})
    assert {name: one.id for name, (one, _) in rows.items()} == {
        "Anna Meier": "1",
        "Li Wu": "2",
        "by mail": "",
    }


def test_ilias_teams(read):
    rows = read(
        {
            "Sheet/Submissions/Team 7/Meier_Anna_am_1/pick.lp": PARTS,
            "Sheet/Submissions/Team 7/Oez_Ali_ao_2/rules.lp": PICK,
            "Sheet/Submissions/Team 8/Roth_Eva_er_3/pick.lp": PICK,
            "Sheet/Submissions/Team 8/Wu_Li_lw_4/pick.lp": WRONG,
        }
    )
    assert summary(rows) == {"Team 7": ("ILIAS", "7", "right"), "Team 8": ("ILIAS", "8", "invalid")}
    assert members(rows)["Team 7"] == {"Anna Meier": "1", "Ali Oez": "2"}


METADATA = """---
submission_11:
  :submitters:
  - :name: "Zo\\u00eb O'Neil"
    :sid: '007'
    :email: zoe@example.org
  :created_at: 2024-04-26 17:34:00.861687000 Z
  :results:
    output: |-
      submission_99:
        :submitters:
  :history:
  - :submitters:
    - :name: An earlier partner
submission_12:
  :submitters:
  - &mate
    :name: Ali
    :sid:
    :email: ali@example.org
  - {":name": 'No: Name', ":sid": 12}
  :status: !ruby/symbol processed
"""


def test_gradescope(read):
    files = {"submission_metadata.yml": METADATA, "submission_11/pick.lp": PICK}
    files |= {"submission_12/a/pick.lp": WRONG, "submission_13/pick.lp": PICK}
    rows = read({f"assignment_5_export/{name}": text for name, text in files.items()})
    assert summary(rows) == {
        "Zoë O'Neil": ("Gradescope", "11", "right"),
        "Ali, No: Name": ("Gradescope", "12", "wrong"),
        "submission_13": ("Gradescope", "13", "right"),
    }
    assert members(rows)["Zoë O'Neil"] == {"Zoë O'Neil": "007"}
    assert members(rows)["Ali, No: Name"] == {"Ali": "ali@example.org", "No: Name": "12"}


def test_broken_metadata_is_an_error_with_its_line(read):
    with pytest.raises(InputError, match=r"submission_metadata\.yml:2: not valid YAML"):
        read({"submission_metadata.yml": "a: b\n c: d: e", "submission_1/pick.lp": PICK})


def moodle(texts):
    return {f"{name}_assignsubmission_file_/pick.lp": text for name, text in texts.items()}


def test_old_moodle_teams_have_one_row(read):
    texts = {"Team-1-Anna-Lena Meier_11": PICK, "Team-1-Anna-Maria Roth_12": PICK}
    texts |= {"Team-1-Li Wu_13": PICK, "Team-2-Ali Oez_14": PICK}
    texts |= {"Red-Eva Roth-Wu_15": WRONG, "Red-Jo Fox_16": WRONG, "Default group-Al Roy_17": PICK}
    assert members(read(moodle(texts))) == {
        "Team-1": {"Anna-Lena Meier": "11", "Anna-Maria Roth": "12", "Li Wu": "13"},
        "Team-2": {"Ali Oez": "14"},
        "Red": {"Eva Roth-Wu": "15", "Jo Fox": "16"},
        "Default group": {"Al Roy": "17"},
    }


def test_feedback_goes_back_under_the_ids_of_the_export(read):
    rows = read(moodle({"Red-Eva Roth_15": PICK, "Red-Jo Fox_16": PICK}))
    assert rows["Red"][0].addresses == ("15", "16")


def test_people_who_copy_are_no_team(read):
    rows = read(moodle({"Anna-Lena Meier_1": PICK, "Anna-Maria Roth_2": PICK, "Li Wu_3": WRONG}))
    assert [one.id for one, _ in rows.values()] == ["1", "2", "3"]


@pytest.mark.parametrize("other", ["Standard-Gruppe", "Group 2_8"])
def test_a_groups_id_is_no_participants(read, other):
    rows = read(moodle({"Owls_7": PICK, other: WRONG}))
    assert members(rows) == {"Owls": {}, other.removesuffix("_8"): {}}
    assert summary(rows)["Owls"] == ("Moodle", "7", "right")
    assert not any(one.addresses for one, _ in rows.values())


@pytest.mark.parametrize("path", ["{}_assignsubmission_file/pick.lp", "{}_assignsubmission_file_p"])
@pytest.mark.parametrize("names", [("Night Owls_7", "Red Foxes_8"), ("Lab-A_7", "Lab-B_8")])
def test_an_export_that_may_be_of_teams_names_no_person(read, path, names):
    rows = read({path.format(name): PICK for name in names})
    assert [(one.id, one.members, one.addresses) for one, _ in rows.values()] == [
        ("7", (), ()),
        ("8", (), ()),
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["smith_2024_01_pick.lp", "jones_2024_01_pick.lp"],
        ["asp_ws_group_7/pick.lp", "asp_ws_group_8/pick.lp"],
        ["submission_1/pick.lp", "submission_2/pick.lp"],
    ],
)
def test_names_that_only_look_like_a_platforms_stay_whole(read, names):
    rows = summary(read(dict.fromkeys(names, PICK)))
    assert rows == {name.split("/")[0].removesuffix(".lp"): ("", "", "right") for name in names}


def test_an_unknown_layout_names_the_depth_that_settles_it(read):
    files = {"monday/ann/pick.lp": PICK, "monday/bo/pick.lp": WRONG, "friday/ann/pick.lp": PICK}
    one, contents = read(files)["monday"]
    assert contents.invalid
    assert crowded(one, contents.several).endswith(f"give --depth {2 + read.wrappers}")
    rows = read(files, depth=2)
    assert [name[-6:] for name in rows if name != "bo"] == ["ay/ann"] * 2
    assert summary(rows)["bo"] == ("", "", "wrong")


def test_a_damaged_zip_costs_only_what_is_in_it(read):
    rows = read({"ann/pick.lp": PICK, "ann/old.zip": "junk", "bo/pick.zip": "junk"})
    assert summary(rows) == {"ann": ("", "", "right"), "bo": ("", "", "invalid")}
    assert rows["ann"][1].note == "old.zip: the zip is damaged, or is no zip"
    assert rows["bo"][1].invalid == "pick.zip: the zip is damaged, or is no zip"


def test_a_lone_file_of_another_name_is_graded_on_request(read):
    files = {"ann/mine.lp": PICK, "bo/a.lp": PICK, "bo/b.lp": WRONG, "cy/pick.lp": PICK}
    files |= {"di/main.lp": PARTS, "di/rules.lp": WRONG, "di/n1.lp": "n(1).", "ed/pick.lp": PICK}
    assert summary(read(files))["ann"][2] == "invalid"
    rows = read(files, any_name=True)
    found = [each[2] for each in summary(rows).values()]
    assert found == ["right", "invalid", "right", "wrong", "right"]
    assert rows["ann"][1].note == "graded mine.lp as pick.lp"
