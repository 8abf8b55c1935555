"""No part of a card is lost without a word. Every value here is invented."""

import pytest

from referee.engine.errors import Refusal
from referee.importers.charts.entering import Target, as_card, place, suited_sheets
from referee.importers.check import check
from referee.importers.spreadsheets.sheets import read_text
from referee.rules.aids import charts_to_copy
from tests.importers.charts.test_as_printed import BALTIC, GULF, RED, cells, line, pasted
from tests.importers.fixtures import workbook

TRACK, DETECTION = (charts_to_copy(GULF)[id] for id in ("combat-track", "detection"))
SHIPS = "Class,Dmg,Size,Tgt,SSM\nTundra (CG),19,L,A,{}"
SSMS = "SSM,Rng,Min,Spd,Size\nExocet,11,1,5,S"


@pytest.mark.parametrize(
    "card",
    [
        "Box,0,1,2,3\nHits,1,1,2,2\n\nBox,4,5,6\nHits,3,3,4",
        "Box,0,1,2,3\nHits,1,1,2,2\n,4,5,6\n,3,3,4",
        "0,1,2,3\n1,1,2,2\n4,5,6\n3,3,4",
        "Hits,1,1,2,2\nBox,0,1,2,3\nHits,3,3,4\nBox,4,5,6",
        "Box,Hits,Box,Hits\n0,1,4,3\n1,1,5,3\n2,2,6,4\n3,2,,",
        "0,1,2,3,4,5,6\n1 Hit,1 Hit,2 Hits,2 Hits,3 Hits,3 Hits,4 Hits",
    ],
)
def test_a_track_goes_in_whole(card):
    assert line(TRACK, card, "air-naval")[:8] == [1, 1, 2, 2, 3, 3, 4, None]


def test_a_table_goes_on_below():
    card = "Die,1-3,1-2\n1,4/0,3/0\n2,3/1,2/1\nDie,0,2-1\n1,1/1,0/2\n2,1/2,0/3"
    found = cells(charts_to_copy(GULF)["assault-results"], card)
    assert [found["2", column] for column in ("1-3", "1-2", "0", "2-1")] == ["3/1", "2/1", "1/2", "0/3"]


def test_a_table_goes_on_to_the_right():
    card = "Roll,Attacker,Defender,Roll,Attacker,Defender\n3,3R,0,5,1,2\n4,2,1,6,0,3R"
    found = cells(charts_to_copy(RED)["ground-results"], card)
    assert [found[roll, "defender"] for roll in "3456"] == ["0", "1", "2", "3R"]


def test_rows_above_the_header_are_named():
    placing = pasted(TRACK, "Turn,1,2,3,4\nBox,0,1,2,3,4\nHits,1,1,2,2,3")
    assert placing.notes == ["Row 1, above the header, went unread."]


def test_a_second_header_cannot_be_left_out():
    target = Target.of(DETECTION)
    target.down.said["Range"] = ""
    placing = place(target, read_text("Range,0,1,2\nUS air v air,7,6,5\nRange,3,4,5\nOther air v air,4,3,2"))
    assert "Row 3, column B: another table starts here" in placing.wrong_headings[0]


@pytest.mark.parametrize("second", ["SSM,Min,Rng,Spd,Size\n3M80,2,9,5,L", "SSM,Rng,Min,Spd,Size,EW\n3M80,9,2,5,L,A"])
def test_two_missile_tables_with_other_headings_are_refused(second):
    with pytest.raises(Refusal, match="one at a time"):
        as_card(BALTIC, BALTIC.charts["ssm"], read_text(f"{SSMS}\n{second}"))


def test_detection_under_a_unit_and_its_targets():
    found = cells(DETECTION, "Unit,Detection,0,1,2\nSurface Naval Unit/Other,Air,8,7,6\n,Submarine,5,4,")
    assert (found["Other surface v air", "2"], found["Other surface v submarine", "1"]) == (6, 4)


@pytest.mark.parametrize("second", [("", ""), ("1-5", "1")])
def test_detection_printed_as_the_rolls_that_detect(second):
    found = cells(DETECTION, "Range,0,1\nUS air v air,1-7,{}\nOther air v air,1-6,{}".format(*second))
    assert (found["US air v air", "0"], found["Other air v air", "0"]) == (7, 6)


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("3M44 (6)", {"ssm_stock": 6}),
        ("3M44 x6 Helo", {"ssm_stock": 6, "helo": True}),
        ("3M44 + P-120", {"capabilities": "P-120"}),
    ],
)
def test_a_packed_ssm_column_loses_nothing(cell, kept):
    (ship,) = check(SHIPS.format(cell).encode(), BALTIC)[0]["units"]
    assert ship.items() >= {"ssm": "3M44", **kept}.items()


def test_check_tells_of_every_sheet():
    targets = read_text("Target Class,EWR,SAM,Hull\nA,1,2-5,6+\nB,1,,2+")
    data, _ = check(workbook(read_text(SHIPS.format("3M44")), read_text(SSMS), targets, [["To buy: dice"]]), None)
    assert [unit["name"] for unit in data["units"]] == ["Tundra"]
    assert {each["sheet"]: each["chart"] for each in data["other_sheets"]} == {
        "Sheet 2": "ssm",
        "Sheet 3": "sub-target",
    }
    assert data["unread_sheets"] == ["Sheet 4"]


def test_a_workbook_gives_the_missile_sheets_and_not_that_of_the_ships():
    ships = "Class,Dmg,Size,Tgt,EW,Min,Shots,Acq,Atk,SSM\nOak (CG),19,L,A,B,1,8,9,5,3M44\nElm (DD),9,M,B,A,0,4,7,3,3M44"
    sheets = {"Ships": ships, "NATO": SSMS, "WP": "SSM,Rng,Min,Spd,Size\n3M44,40,3,5,L\n3M80,9,2,5,L"}
    target = Target.of(charts_to_copy(BALTIC)["ssm"])
    assert suited_sheets(BALTIC, target, {name: read_text(text) for name, text in sheets.items()}) == ["WP", "NATO"]
