"""Supply Lines, which the players trace, and the End Stage's Hit for lack of one [Supply Networks]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import EAGLE, PIG, RIFLES, TANKS, US_BASE, Gulf


@pytest.mark.parametrize(
    ("formation", "is_enough"), [("movement-to-contact", True), ("travel", True), ("hasty-assault", False)]
)
def test_one_depot_feeds_a_cut_off_armored_division_only_in_the_cheap_formations(formation, is_enough):
    play = Gulf(f"{TANKS} formation={formation}", "a|Dump|depot|nation=USSR hex=2012")
    play.do("a", "set-supply", units=["Tanks"], line="cut", depots=["Dump"])
    play.at("assignment", 2)
    assert (play["Tanks"].hits, play["Dump"].lost) == (0 if is_enough else 1, is_enough)


def test_lack_of_supply_never_gives_the_last_hit_and_bars_attacks():
    play = Gulf(f"{TANKS} hits=8", RIFLES)
    play.do("a", "set-supply", units=["Tanks"], line="cut")
    with pytest.raises(Refusal, match="out of supply"):
        play.at("initiative-1").do("a", "declare-combat", target="Rifles", units=["Tanks"])
    assert play.at("assignment", 2)["Tanks"].hits == 8


def test_one_depot_spares_as_many_units_as_its_four_points_cover():
    brigades = [f"a|B{n}|ground|nation=USSR hex=2014" for n in range(3)]
    box = {("formations", "movement-to-contact", "SP, other unit"): 2}
    play = Gulf(*brigades, "a|Dump|depot|nation=USSR hex=2014", box=box)
    play.do("a", "set-supply", units=["B0", "B1", "B2"], line="cut")
    play.at("assignment", 2)
    assert sorted(play[f"B{n}"].hits for n in range(3)) == [0, 0, 1]


@pytest.mark.parametrize("size", ["battalion", "brigade"])
def test_a_cut_off_truck_does_not_eliminate_its_load(size):
    play = Gulf("a|Truck|ground|role=truck ma=8 hex=2014", f"a|Foot|ground|size={size} hex=2014").at("initiative-1")
    play.do("a", "load", units=["Foot"])
    play.do("a", "set-supply", units=["Truck"], line="cut")
    play.at("assignment", 2)
    assert (play["Truck"].hits, play["Foot"].lost, play["Foot"].hits) == (1, False, 2 if size == "brigade" else 0)


def test_the_supply_head_feeds_nobody_while_it_is_carried():
    units = ("a|Truck|ground|role=truck nation=US ma=8 hex=2014", "a|Foot|ground|nation=US hex=2014")
    play = Gulf(*units, "a|Head|supply-head|hex=2014").at("initiative-1")
    play.do("a", "load", units=["Head"])
    assert play.at("assignment", 2)["Foot"].hits == 1


@pytest.mark.parametrize(("points", "hits"), [(4, 0), (3, 1)])
def test_supply_may_be_judged_before_the_end_stages_repairs(points, hits):
    foot = "b|Foot|ground|nation=Iran hits=1 formation=reconstitution hex=3030"
    play = Gulf("b|Armor|ground|role=armor size=division nation=Iran hex=2014", foot).at("end")
    play.stock("Iran", points)
    play.do("b", "repair", units=["Foot"])
    assert play.at("assignment", 2)["Armor"].hits == hits
    assert play.at("assignment", 3)["Armor"].hits == hits + 1


@pytest.mark.parametrize(("formation", "hits"), [("movement-to-contact", 0), ("hasty-assault", 1)])
def test_points_that_go_into_a_depot_in_the_end_stage_count_once(formation, hits):
    play = Gulf(f"b|Armor|ground|role=armor size=division nation=Iran formation={formation} hex=2014").at("end")
    play.stock("Iran", 4)
    play.do("b", "build-depot", hex="2014")
    play.at("assignment", 2)
    assert (play["Armor"].hits, play["Iran Depot 1"].lost) == (hits, False)


def test_a_cut_off_airbase_passes_its_hit_to_no_air_unit_that_it_would_eliminate():
    play = Gulf(US_BASE, f"{EAGLE} hits=2", f"{PIG} hits=1")
    play.do("a", "set-supply", units=["Home"], line="cut")
    assert not play.at("assignment", 2).question("a")
    assert [play[name].hits for name in ("Home", "Eagle", "Pig")] == [1, 2, 2]
    assert play.site("2010").airfield_hits == 1
    play.at("assignment", 3)
    assert [play[name].hits for name in ("Home", "Eagle", "Pig")] == [2, 2, 2]


def test_troops_aboard_a_ship_need_no_supply_even_on_a_truck():
    ship = "a|Ship|surface|role=amph nation=US lift=division capacity=3 ma=4 hex=4555"
    play = Gulf(ship, "a|Truck|ground|role=truck nation=US ma=8 hex=4555", "a|Foot|ground|nation=US hex=4555")
    play.at("initiative-1").do("a", "load", unit="Truck", units=["Foot"])
    play.do("a", "load", unit="Ship", units=["Truck"])
    play.stock("US", 0)
    assert play.at("assignment", 2)["Foot"].hits == 0


def test_the_pakistani_corps_takes_no_hits_while_it_waits_to_intervene():
    """It is placed only then, and has no Supply Points before [Scenario 1]."""
    play = Gulf("b|Corps|ground|role=armor size=division nation=Pakistan", start="gulf-strike-1")
    assert play.at("assignment", 2)["Corps"].hits == 0
    play.do("b", "activate-nation", who="Pakistan", anyway=True)
    play.do("b", "set-supply", units=["Corps"], line="cut")
    assert play.at("assignment", 3)["Corps"].hits == 1
