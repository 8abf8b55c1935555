"""Bringing units into a game: set-up, reinforcements, and adding and correcting a unit."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import EAGLE, TANKS, US_BASE, Gulf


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
