"""Air modes, Sortie Rates and what an airbase needs to launch [Air Unit Modes; Airbases; Sortie Rate]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters import geography
from tests.support.gulf import CARRIER, EAGLE, PIG, RIFLES, US_BASE, Gulf


@pytest.mark.parametrize(("nation", "sorties"), [("US", 3), ("USSR", 2), ("Iran", 1)])
def test_sortie_rates_and_one_mission_a_stage(nation, sorties):
    play, flown = Gulf(*(line.replace("=US", f"={nation}") for line in (US_BASE, PIG))), 0
    for phase in ("initiative-1", "initiative-2", "initiative-3"):
        while play.at(phase).fields("a", "launch")["units"].choices:
            play.fly("a", "Pig")
            play.do("a", "land")
            flown += 1
    assert flown == sorties


def test_an_airbase_assigns_modes_to_three_units_and_cannot_fly_from_a_zone_of_control():
    play = Gulf(US_BASE, *(PIG.replace("Pig", f"Pig {n}") for n in range(4)), "b|Tanks|ground|role=armor hex=2011")
    assert play["Pig 3"].mode == "unassigned"
    with pytest.raises(Refusal, match="Too many"):
        play.do("a", "assign-air-modes", interception=[], idle=[])
    with pytest.raises(Refusal, match="Zone of Control"):
        play.at("initiative-1").fly("a", "Pig 0")


def test_an_air_unit_flies_only_from_a_base_of_its_own_nation():
    play = Gulf("a|Field|base|nation=Iran", "a|Fencer|air|nation=USSR b=5 base=Field").at("initiative-1")
    with pytest.raises(Refusal, match="its own nation"):
        play.do("a", "launch", unready=["Fencer"])


@pytest.mark.parametrize(("hits", "sorties"), [(4, 3), (5, 2), (6, 1)])
def test_a_crippled_carrier_generates_fewer_sorties(hits, sorties):
    play = Gulf(f"{CARRIER} hits={hits}", PIG.replace("Home", "CV-63"))
    assert missions.air_bases.sortie_rate(play.view(), play["Pig"]) == sorties


@pytest.mark.parametrize("jet", ["Jet|air|model=F-15", "F-15 1|air|"])
def test_a_carrier_launches_only_the_types_that_it_can_take(jet):
    """[Aircraft Carriers]"""
    play = Gulf(CARRIER, f"a|{jet} nation=US b=5 capacity=3 base=CV-63").at("initiative-1")
    with pytest.raises(Refusal, match="cannot fly from CV-63"):
        play.do("a", "launch", mission="strike", units=[], unready=[jet.split("|")[0]])


def test_a_neutrals_air_units_are_always_in_interception_mode():
    """[Scenario 2]"""
    units = ("b|Field|base|nation=Kuwait hex=1244", "b|Mirage|air|nation=Kuwait aa=5 capacity=3 base=Field")
    play = Gulf(*units, start="gulf-strike-2")
    assert play["Mirage"].mode == "interception"
    play.do("b", "assign-air-modes", interception=[])
    assert play["Mirage"].mode == "interception"


def test_an_air_unit_flies_only_from_a_carrier_of_its_own_nation():
    play = Gulf(CARRIER, "a|Cobra|helicopter|nation=Iran b=3 capacity=2 mode=offensive base=CV-63").at("initiative-1")
    with pytest.raises(Refusal, match="its own nation"):
        play.do("a", "launch", mission="strike", unready=["Cobra"])


def test_aircraft_on_the_map_fly_again_from_an_airbase_that_arrives_in_their_hex():
    """[Airbases]"""
    play = Gulf(US_BASE, EAGLE, "a|Relief|base|nation=US hex=2012 arrives=2").at("initiative-1")
    play.fly("a", "Eagle", mission="ferry")
    play.do("a", "land", airfield="2012")
    play.at("assignment", 2).do("a", "reinforce")
    play.do("a", "assign-air-modes", idle=[])
    play.at("initiative-1").fly("a", "Eagle")
    assert play["Eagle"].base == play["Relief"].id


def test_aircraft_whose_airbase_is_carried_off_are_taken_in_by_another_in_the_hex():
    """[Airbases]"""
    truck = "a|Truck|ground|role=truck nation=US ma=8 hex=2010"
    play = Gulf(US_BASE, US_BASE.replace("Home", "Annex"), EAGLE, truck).at("initiative-1")
    play.do("a", "load", unit="Truck", units=["Home"])
    assert play.at("assignment", 2)["Eagle"].base == play["Annex"].id


HERCULES = "a|Hercules|air|model=C-130 role=transport nation=US capacity=3 ma=9 base=Home"


def airlift(play, load, hex):
    play.fly("a", "Hercules", mission="transport", load=[load], to=hex)
    play.do("a", "unload", how="airfield")
    play.do("a", "land")


def test_an_air_unit_keeps_its_mode_for_the_turn_when_an_airbase_reaches_it():
    """[Air Unit Modes]"""
    play = Gulf(US_BASE, US_BASE.replace("Home", "Annex"), EAGLE, HERCULES).at("initiative-1")
    play.fly("a", "Eagle", mission="ferry")
    play.do("a", "land", airfield="2014")
    airlift(play, "Annex", "2014")
    play.at("initiative-2").fly("a", "Eagle")
    assert play["Eagle"].base == play["Annex"].id


def test_an_air_unit_that_had_no_airbase_when_modes_were_assigned_has_none():
    """[Airbases]"""
    play = Gulf(US_BASE, US_BASE.replace("Home", "Annex"), EAGLE, HERCULES).at("initiative-1")
    play.fly("a", "Eagle", mission="ferry")
    play.do("a", "land", airfield="2014")
    airlift(play.at("initiative-1", 2), "Annex", "2014")
    assert (play["Eagle"].base, play["Eagle"].mode) == (play["Annex"].id, "unassigned")


def test_an_interceptor_stays_on_alert_when_its_airbase_is_carried_off_and_another_is_there():
    """[Air Unit Modes; Airbases]"""
    truck = "a|Truck|ground|role=truck nation=US ma=8 hex=2010"
    play = Gulf(US_BASE, US_BASE.replace("Home", "Annex"), f"{EAGLE} mode=interception", truck).at("initiative-1")
    play.do("a", "load", unit="Truck", units=["Home"])
    assert (play["Eagle"].base, play["Eagle"].mode) == (play["Annex"].id, "interception")


def test_an_av8b_flies_in_the_same_turn_from_a_depot_that_replaces_its_own():
    """[Mobile Supply Points]"""
    harriers = [PIG.replace("F-111", "AV-8B").replace("Pig", name) for name in ("Pig", "Sow")]
    depots = ("a|Dump|depot|nation=US hex=2012", "a|Spare|depot|nation=US hex=2010")
    play = Gulf(US_BASE, *harriers, HERCULES, *depots, mobile_supply=True).at("initiative-1")
    play.fly("a", "Pig", "Sow", mission="ferry")
    play.do("a", "land", base="Dump")
    play.at("initiative-1", 2).fly("a", "Pig")
    play.do("a", "land", base="Home")
    airlift(play, "Spare", "2012")
    play.fly("a", "Sow")
    assert play["Spare"].lost


BASELESS = "a|Pig|air|nation=US b=8 capacity=3 ma=4 hex=2014"


def test_an_airbase_that_the_app_lacks_does_not_launch_from_a_zone_of_control():
    """[Zones of Control]"""
    play = Gulf(BASELESS, RIFLES).at("initiative-1")
    with pytest.raises(Refusal, match="Zone of Control"):
        play.fly("a", "Pig")
    play = Gulf(BASELESS.removesuffix(" hex=2014"), RIFLES).at("initiative-1")
    with pytest.raises(Refusal, match="Zone of Control"):
        play.fly("a", "Pig", hex="2014")


def test_an_airbase_that_the_app_lacks_needs_an_airfield_in_use():
    """[Hits]"""
    play = Gulf(BASELESS).at("initiative-1")
    marker = play.fly("a", "Pig", to="2012")
    play.run(lambda t: geography.mark(t, "2014", airfield_hits=3))
    with pytest.raises(Refusal, match="out of use"):
        play.do("a", "land", marker=marker)
    play = Gulf(BASELESS).at("initiative-1")
    play.run(lambda t: geography.mark(t, "2014", airfield_hits=3))
    with pytest.raises(Refusal, match="out of use"):
        play.do("a", "launch", mission="strike", unready=["Pig"])


def test_an_airbase_that_the_app_lacks_repairs_its_air_unit():
    """[Repair]"""
    play = Gulf(f"{BASELESS} hits=1").at("end")
    play.do("a", "repair", units=["Pig"])
    assert play["Pig"].hits == 0


def test_an_airbase_that_the_app_lacks_repairs_its_airfield():
    """[Repair]"""
    play = Gulf(BASELESS, US_BASE).at("end")
    play.run(lambda t: geography.mark(t, "2014", airfield_hits=3))
    assert play.at("assignment", 2).site("2014").airfield_hits == 0
