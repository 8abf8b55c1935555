"""Bringing units into a game: set-up, reinforcements, and adding and correcting a unit."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import CARRIER, EAGLE, TANKS, US_BASE, Gulf
from tests.support.gulf_positions import border, painted, ready


def test_council_ships_start_scenario_1_in_port():
    play = Gulf("b|Dhow|surface|nation=Oman hex=4458", "b|DD|surface|nation=US hex=S22", start="gulf-strike-1")
    assert (play["Dhow"].in_port, play["DD"].in_port) == (True, False)


def test_reinforcements_wait_in_secret_and_a_b52_flies_once_a_turn_from_the_east_edge():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    assert not play.knows("b", "CVN-68")
    play.fly("a", "Stratofortress 1", hex="Z16")
    play.do("a", "land")
    assert "Stratofortress 1" not in str(play.at("initiative-2").fields("a", "launch")["units"].choices)
    play.at("assignment", 3).do("a", "reinforce")
    assert (play["Tomcat 3"].base, play.marker("CVN-68").hex) == (play["CVN-68"].id, "T20")


def test_a_reinforcement_enters_its_hex_in_movement_to_contact_and_within_the_stacking_limit():
    """[Formations; Stacking; Supply Networks]"""
    late = TANKS.replace("Tanks", "Late") + " formation=hasty-assault arrives=2"
    play = Gulf(TANKS, late, "b|Dump|depot|nation=Iran hex=2020").at("assignment", 2)
    with pytest.raises(Refusal, match="6 brigades"):
        play.do("a", "reinforce")
    play.do("a", "reinforce", hex="2020")
    assert (play["Late"].formation, play["Dump"].lost) == ("movement-to-contact", True)


def test_special_forces_have_four_movement_points():
    """[Special Forces]"""
    assert Gulf("b|Rangers|ground|role=special-forces")["Rangers"].ma == 4


def test_an_air_reinforcement_whose_airbase_is_lost_comes_to_another():
    """[Reinforcements]"""
    play = Gulf(US_BASE, f"{EAGLE} arrives=2", "a|Spare|base|nation=US hex=2012").at("assignment", 2)
    play.do("a", "set-hits", unit="Home", hits=3)
    with pytest.raises(Refusal):
        play.do("a", "reinforce")
    play.do("a", "reinforce", base="Spare")
    assert play["Eagle"].base == play["Spare"].id


@pytest.mark.parametrize("kind", ["ground", "surface", "ewda", "air"])
@pytest.mark.parametrize(("scenario", "side"), [(1, "b"), (5, "a")])
def test_no_reinforcement_enters_an_operational_map_that_is_closed_to_it(scenario, side, kind):
    """[Scenario 1; Scenario 5]"""
    play = Gulf(f"{side}|Late|{kind}|nation=US hex=2020 arrives=2", start=f"gulf-strike-{scenario}")
    with pytest.raises(Refusal, match="may not enter the Operational Map"):
        play.at("assignment", 2).do(side, "reinforce")


@pytest.mark.parametrize("state", [{"airfield_hits": 3}, {"holder": "b"}])
def test_an_air_reinforcement_needs_a_friendly_airfield_that_is_in_use(state):
    """[Reinforcements]"""
    play = Gulf("a|Eagle|air|nation=US hex=2010 arrives=2").at("assignment", 2)
    play.run(lambda t: t.change(play.site("2010"), **state))
    with pytest.raises(Refusal, match="airfield in 2010"):
        play.do("a", "reinforce")


def test_an_air_reinforcement_is_not_sent_to_a_carrier_that_cannot_take_it():
    """[Reinforcements; Aircraft Carriers]"""
    play = Gulf(US_BASE, CARRIER, f"{EAGLE} arrives=2").at("assignment", 2)
    with pytest.raises(Refusal, match="cannot land on CV-63"):
        play.do("a", "reinforce", base="CV-63")


@pytest.mark.parametrize(
    ("kind", "country"),
    [("air|", "India"), ("depot|", "India"), ("surface|mode=in-port", "India"), ("ewda|", "China"), ("ewda|", "USSR")],
)
def test_no_reinforcement_arrives_in_a_country_that_is_closed_to_it(kind, country):
    """[Political Events; EWDA Mission]"""
    ground = "coast" if "port" in kind else "clear"
    box = painted(f"{ground}: 2010", f"sector {country}: 2010")
    play = Gulf(f"b|Late|{kind} nation=US hex=2010 arrives=2", start="gulf-strike-2", box=box).at("assignment", 2)
    with pytest.raises(Refusal, match=country):
        play.do("b", "reinforce")


def test_an_ewda_reinforcement_activates_the_council_nation_that_it_enters():
    """[Scenario 1]"""
    play = Gulf("a|Late|ewda|nation=Iran hex=1243 arrives=2", start="gulf-strike-1", box=border("Kuwait"))
    play.at("assignment", 2).do("a", "reinforce")
    assert play.nation("Kuwait").active


def test_soviet_reinforcements_wait_for_the_war_in_scenario_1():
    play = Gulf("a|Field|base|nation=USSR hex=N4", "a|Su|air|nation=USSR base=Field arrives=2", start="gulf-strike-1")
    with pytest.raises(Refusal, match="USSR is not yet at war"):
        play.at("assignment", 2).do("a", "reinforce")


def test_special_forces_that_are_due_break_down_without_entering_the_map():
    """[Special Forces]"""
    play = Gulf("b|Rangers|ground|role=special-forces nation=US hex=T20 arrives=2").at("assignment", 2)
    play.do("b", "reinforce", off_map=True)
    play.do("b", "detach", unit="Rangers")
    assert ready(play) == 9


def test_an_air_reinforcement_on_an_airfield_with_no_airbase_flies_only_once_one_has_come():
    """[Air Unit Missions; Airbases]"""
    late = EAGLE.replace("base=Home", "hex=2022 arrives=2")
    play = Gulf(US_BASE, late, "a|Forward|base|nation=US hex=2022 arrives=3").at("assignment", 2)
    play.do("a", "reinforce")
    with pytest.raises(Refusal, match="has no airbase"):
        play.at("initiative-1").do("a", "launch", mission="strike", unready=["Eagle"])
    play.at("assignment", 3).do("a", "reinforce")
    play.do("a", "assign-air-modes", idle=[])
    play.at("initiative-1").fly("a", "Eagle")


@pytest.mark.parametrize("bases", [[], [US_BASE, "a|Somewhere|base|nation=US"]])
def test_an_air_reinforcement_flies_from_an_airfield_where_the_board_may_have_an_airbase(bases):
    play = Gulf(*bases, EAGLE.replace("base=Home", "hex=2022 arrives=2")).at("assignment", 2)
    play.do("a", "reinforce")
    play.at("initiative-1").fly("a", "Eagle")


@pytest.mark.parametrize(("home", "chosen"), [("Home", {"base": "LHA"}), ("LHA", {})])
def test_a_light_carrier_takes_no_fourth_air_unit_as_a_reinforcement(home, chosen):
    """[Reinforcements; Aircraft Carriers]"""
    wing = (f"a|Cobra {n}|helicopter|nation=US base=LHA" for n in range(3))
    play = Gulf(US_BASE, "a|LHA|surface|nation=US hex=N11", *wing, f"a|Late|helicopter|nation=US base={home} arrives=2")
    with pytest.raises(Refusal, match="LHA is full"):
        play.at("assignment", 2).do("a", "reinforce", **chosen)
