"""Every hex that a correction, a move or a file gives meets the same check."""

from dataclasses import replace

import pytest

from referee.engine.errors import Refusal
from referee.importers.forces import misplaced
from referee.importers.scenarios import shipped
from referee.rules.strike.counters.units import where
from tests.support.blind import airborne, painted
from tests.support.play import Play, scenario_of

UNITS = """side,name,type,role,hex,ma,capacity,strength
{0},Boat,submarine,,0505,30,2
{0},Tanks,ground,armor,2020,8,,4
{0},Jet,air,,2020,4,3
{1},Rifles,ground,infantry,2022,4,,4"""
MAP = {"sea": "0101-1040", "clear": "1101-4040", "coast": "1101-1140"}


@pytest.fixture(params=["red-strike", "gulf-strike"])
def title(request):
    return request.param


def game(title, **options):
    sides = Play(title).view().sides
    play = Play(title, UNITS.format(*sides), **options)
    painted(play, MAP)
    return play, sides[0]


def refused_then_overruled(play, side, action, reason, **fields):
    before = dict(play.view().things.by_id)
    with pytest.raises(Refusal, match=reason) as refusal:
        play.do(side, action, **fields)
    assert refusal.value.overridable and play.view().things.by_id == before
    play.do(side, action, anyway=True, **fields)


@pytest.mark.parametrize(
    ("unit", "hex", "reason"),
    [
        ("Boat", "2121", "it is land"),
        ("Boat", "9999", "off the map"),
        ("Tanks", "0606", "it is sea"),
        ("Tanks", "2022", "held by Rifles"),
    ],
)
@pytest.mark.parametrize("action", ["place", "restore-unit", "add-unit"])
def test_a_unit_is_not_put_where_it_cannot_be(title, action, unit, hex, reason):
    play, side = game(title, mode="blind")
    if action == "restore-unit":
        play.do(side, "remove-unit", unit=unit)
    fields = {"type": play[unit].type, "name": "New"} if action == "add-unit" else {"unit": unit}
    refused_then_overruled(play, side, action, reason, **fields, hex=hex)
    assert where(play.view(), play[fields.get("name", unit)]) == hex


def test_a_placement_is_exempt_from_reach_and_a_hidden_enemy_refuses_nothing(title):
    play, side = game(title, mode="blind", hidden_ground=True)
    for unit, hex in (("Boat", "1140"), ("Tanks", "4040"), ("Tanks", "2022")):
        play.do(side, "place", unit=unit, hex=hex)
    assert play["Tanks"].hex == "2022"


def test_the_umpires_hexes_are_checked_too(title):
    play, side = game(title, mode="blind")
    refused_then_overruled(play, "umpire", "correct-anything", "land", kind="unit", thing="Boat", **{"set:hex": "2121"})
    refused_then_overruled(play, "umpire", "plant-contact", "land", fools=side, name="Ghost", hex="2121")


def test_a_marker_is_moved_no_further_than_its_allowance():
    play, side = game("red-strike", track_sequence=False)
    airborne(play, "Jet")
    play.do(side, "move-marker", hex="2016")
    refused_then_overruled(play, side, "move-marker", "5 hexes from 2016", hex="2011")


def test_a_path_over_land_can_be_overruled(title):
    play, side = game(title, mode="blind", track_sequence=False)
    play.do(side, "place", unit="Boat", hex="1005")
    refused_then_overruled(play, side, "move-path", "cannot enter 1205", path="1305")
    assert where(play.view(), play["Boat"]) == "1305"


def test_the_readiness_check_names_a_submarine_on_land_or_off_the_map(title):
    play, side = game(title, mode="blind", practice=False)
    for hex in ("2121", "9999"):
        play.do(side, "place", unit="Boat", hex=hex, anyway=True)
        with pytest.raises(Refusal, match=f"Boat in {hex}"):
            play.do(side, "declare-ready")


def test_a_files_hexes_are_flagged_and_its_scenario_still_starts(title):
    own, enemy = Play(title).view().sides
    rows = f"""side,name,type,hex,arrives
        {own},Boat,submarine,2121
        {own},Stray,surface,9999
        {own},Tanks,ground,2020
        {enemy},Rifles,ground,2020
        {enemy},Later,ground,2020,3
        {enemy},Wet,ground,0505,3
        {own},Jet,air,0505"""
    scenario = replace(scenario_of(title, rows), extras={"map": "area: 0101-4040\nsea: 0101-1040\nclear: 1101-4040"})
    assert sorted(misplaced.faults(misplaced.bare_map(scenario, {}), scenario.units)) == [0, 1, 2, 3, 5]
    play = Play(scenario)
    assert where(play.view(), play["Stray"]) == "9999"


def test_no_shipped_scenario_has_a_misplaced_unit():
    assert not [id for id, each in shipped().items() if misplaced.faults(misplaced.bare_map(each, {}), each.units)]


def test_baltics_rows_meet_the_check_as_task_forces_and_batteries():
    rows = """side,name,type,hex,in_port
        wp,Aground,FF,2020
        wp,Berthed,FF,2121,yes
        wp,Afloat,FF,0505
        wp,Awash,battery,0606"""
    scenario = scenario_of("baltic-approaches", rows)
    scenario = replace(scenario, extras={"map": "area: 0101-4040\nsea: 0101-1040\nclear: 1101-4040"})
    assert sorted(misplaced.faults(misplaced.bare_map(scenario, {}), scenario.units)) == [0, 3]
