"""The Naval Data Chart is read as printed [2.10]."""

import json

import pytest

from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.importers.check import check
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import read_whole
from referee.importers.scenarios import read_scenario, scenario_text
from referee.importers.spreadsheets.sheets import read_sheets
from tests.support import baltic_cards as cards
from tests.support.baltic import (
    GAME,
)
from tests.support.baltic_cards import TITLE, classes


def test_a_line_of_the_naval_data_chart_is_read_whole():
    assert classes(cards.SHIPS)["Tundra"] == {
        **{"model": "Tundra", "type": "cg", "nations": "USSR", "limit": 19, "size": "large", "target_class": "A"},
        **{"ew": "B", "ewr": "Big Ear 2 [21/11/7]", "sam": "SA-X-9c", "sam_shots": 5, "sam_loal": "L"},
        **{"sam_acquisition": 11, "sam_attack": 9, "sam_minimum": 2, "sam_long": "8-9", "sam_deck": "NA"},
        **{"sam_low": "+2", "sam_medium": "0", "sam_high": "-2", "sam_very_high": "NA"},
        **{"aaa": "Radar AAA (M) + Close Defense {5}", "ssm": "P-120", "ssm_stock": 3, "helo": True, "notes": "B, E"},
    }
    assert classes(cards.SHIPS)["Steppe"]["capabilities"] == "Minelaying"


@pytest.mark.parametrize(
    ("was", "now"),
    [
        *(("Class,", f"{heading},") for heading in ("Ship", "Type", "Name", "")),
        ("AAA1,AAA2,SSM,Ammo,Helo", "AAA.AAA1,AAA.AAA2,capabilities.SSM,capabilities.Ammo,capabilities.Helo"),
        ("AAA1,AAA2", "AAA,AAA"),
        ("8-9", "2026-08-09"),
        ("8-9", "9-Aug"),
        ("+2,0,-2", "2,+0,−2"),
        ("Heavy AAA,,", "Heavy AAA,-,"),
    ],
)
def test_other_copies_of_the_chart_read_the_same(was, now):
    assert was in cards.SHIPS
    assert classes(cards.SHIPS.replace(was, now)) == classes(cards.SHIPS)


def test_a_scenario_file_keeps_its_ships_lines():
    units = read_whole(ImportTarget.forces(TITLE), read_sheets(cards.SHIPS.encode())).units
    assert [unit["side"] for unit in units] == ["wp", "wp", "wp", "nato"]
    assert read_scenario("", scenario_text(Scenario("", GAME, "Ours", units=units)).encode()).units == units


def test_capabilities_in_one_cell_are_given_to_their_columns():
    line = classes('Class,Dmg,Capabilities\nOak (FF),9,"Exocet (4), Helo, Minelaying"')["Oak"]
    assert (line["ssm"], line["ssm_stock"], line["helo"], line["capabilities"]) == ("Exocet", 4, True, "Minelaying")


@pytest.mark.parametrize(
    ("was", "now", "named"),
    [("8-9", "9-8", "column Long.*backwards"), ("19,L", "19,XL", "column Size"), ("Med AAA", "Flak", "column AAA1")],
)
def test_a_slip_is_refused_by_its_column(was, now, named):
    with pytest.raises(Refusal, match=named):
        classes(cards.SHIPS.replace(was, now))


def test_json_is_read_by_name_or_as_a_list_and_its_faults_are_named():
    line = {"Dmg": 9, "EW": None, "AAA": {"AAA1": "Light AAA", "AAA2": "Med AAA"}, "capabilities": {"Helo": "Helo"}}
    read = {"Oak": {"model": "Oak", "type": "ff", "limit": 9, "aaa": "Light AAA + Med AAA", "helo": True}}
    named, listed = {"Oak (FF)": line}, [{"Class": "Oak (FF)", **line}]
    for file in ({"_about": "Ours", **named}, {"ships": named}, listed, {"_about": "Ours", "ships": listed}):
        assert classes(json.dumps(file)) == classes(f"```json\n{json.dumps(file)}\n```\n") == read
    for text, reason in (
        ('{"Oak (FF)": {"Dmg": 9,}}', "Line 1, character 2[34]"),
        ('{"Oak (FF)": {"Dmg": 9, "Dmg": 8}}', "“Dmg” twice"),
        ('[{"Class": "Oak (FF)"}, 7]', "Entry 2"),
        ('{"about": "nothing"}', "no records"),
        ("[" * 100_000, "nested too deeply"),
    ):
        with pytest.raises(Refusal, match=reason):
            classes(text)


def test_check_shows_every_value_of_a_class_whatever_its_nation():
    data, text = check(cards.SHIPS.replace(",UK,", ",All,").encode(), None)
    assert [unit["nations"] for unit in data["units"]] == ["USSR", "POL", "USSR, GDR", "All"]
    assert "Radar AAA (H) + Close Defense (3)\tExocet\t2" in text
