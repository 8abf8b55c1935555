"""Repairing units and airfields in the End Stage [Repair]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters import geography
from tests.support.gulf import EAGLE, TANKS, US_BASE, Gulf


def test_one_idle_air_unit_a_base_is_repaired_for_one_point():
    play = Gulf(US_BASE, f"{EAGLE} hits=1", f"{EAGLE} hits=1".replace("Eagle", "Other")).at("end")
    with pytest.raises(Refusal, match="one air unit"):
        play.do("a", "repair", units=["Eagle", "Other"])
    play.do("a", "repair", units=["Eagle"])
    assert (play["Eagle"].hits, play["Other"].hits, play.points("US")) == (0, 1, 39)


def test_a_reconstituting_armored_division_mends_one_hit_for_four_points_and_not_from_a_depot():
    play = Gulf(f"{TANKS} hits=7 formation=reconstitution", "a|Dump|depot|nation=USSR hex=2014").at("end")
    play.set("Tanks", line="cut")
    with pytest.raises(Refusal, match="from a source"):
        play.do("a", "repair", units=["Tanks"])
    play.set("Tanks", line="source")
    before = play.points("USSR A")
    play.do("a", "repair", units=["Tanks"])
    assert (play["Tanks"].hits, play["Tanks"].flipped, play.points("USSR A")) == (6, True, before - 4)
    with pytest.raises(Refusal, match="has been repaired"):
        play.do("a", "repair", units=["Tanks"])


def test_marines_that_have_just_landed_pay_for_a_repair():
    play = Gulf("a|Marines|ground|role=marine nation=US hits=1 formation=reconstitution hex=2010").at("end")
    play.set("Marines", beached_in=1)
    play.do("a", "repair", units=["Marines"])
    assert play.points("US") == 39


@pytest.mark.parametrize(("hex", "pool", "points"), [("N6", "USSR D", 3), ("2014", "USSR A", 4)])
def test_a_repair_needs_its_whole_cost_and_a_unit_in_supply(hex, pool, points):
    """Armor costs 4 [Repair]; a unit that could not pay for a combat is out of supply [Ground Unit Supply]."""
    box = {("formations", "reconstitution", "SP, armor division"): 5}
    play = Gulf(f"{TANKS.replace('2014', hex)} hits=1 formation=reconstitution", box=box).at("end")
    play.stock(pool, points)
    with pytest.raises(Refusal, match="cannot be repaired"):
        play.do("a", "repair", units=["Tanks"])


@pytest.mark.parametrize(("line", "is_repaired"), [("source", True), ("cut", False)])
def test_an_airfield_is_repaired_by_the_supply_line_given_in_that_end_stage(line, is_repaired):
    play = Gulf(US_BASE).at("end")
    play.run(lambda t: t.change(play.site("2010"), airfield_hits=2))
    play.do("a", "set-supply", units=["Home"], line=line)
    assert (play.at("assignment", 2).site("2010").airfield_hits == 0) == is_repaired


@pytest.mark.parametrize("foe", ["depot|hex=2015", "surface|mode=in-port hex=2015", "ewda|hex=2015"])
def test_no_ground_unit_is_repaired_beside_an_enemy_counter_of_any_kind(foe):
    """[Ground Unit Repair]"""
    play = Gulf(f"{TANKS} hits=1 formation=reconstitution", f"b|Foe|{foe}").at("end")
    with pytest.raises(Refusal, match="enemy is adjacent"):
        play.do("a", "repair", units=["Tanks"])


def test_repairs_stop_when_the_points_do_and_not_when_too_few_are_left_for_a_combat():
    division = "ground|nation=Iran size=division hits=1 formation=reconstitution"
    play = Gulf(*(f"b|D{n}|{division} hex=201{n}" for n in range(4))).at("end")
    play.stock("Iran", 3)
    play.do("b", "repair", units=["D0", "D1", "D2"])
    with pytest.raises(Refusal, match="cannot draw 1 SP"):
        play.do("b", "repair", units=["D3"])


@pytest.mark.parametrize("points", [1, 2])
def test_an_airbase_that_is_out_of_supply_repairs_neither_aircraft_nor_its_airfield(points):
    units = ("b|Base|base|nation=Iran hex=2020", "b|Jet|air|nation=Iran aa=4 capacity=3 hits=1 base=Base")
    play = Gulf(*units, box={("formations", "movement-to-contact", "SP, other unit"): 2}).at("end")
    play.run(lambda t: geography.mark(t, "2020", airfield_hits=3))
    play.stock("Iran", points)
    with nullcontext() if points == 2 else pytest.raises(Refusal, match="out of supply"):
        play.do("b", "repair", units=["Jet"])
    assert (play.at("assignment", 2).site("2020").airfield_hits == 0) == (points == 2)
