"""Launching interceptors and Combat Air Patrol [Interception; Combat Air Patrol]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import CARRIER, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf
from tests.support.gulf_positions import intercepted


def test_aircraft_intercept_a_moving_ship_from_missile_range():
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=30 mode=interception base=Field"
    units = (CARRIER, SOVIET_BASE.replace("2020", "N15"), backfire, "b|Moss|ewda|nation=USSR hex=N14")
    play = Gulf(*units).at("initiative-1")
    play.spot("CV-63")
    play.do("a", "move-path", path="N12")
    play.do("b", "intercept", target="CV-63", units=["Backfire"], dice=[8])
    assert (play["CV-63"].hits, play["Backfire"].hits, play["Backfire"].marker) == (1, 0, "")


def test_interception_needs_a_common_detector_of_the_same_nation():
    play, marker = intercepted("Pig")
    play.set("Moss", nation="Iran")
    with pytest.raises(Refusal, match="no one unit of its nation"):
        play.do("b", "intercept", target=marker, units=["MiG 1"])


def test_cap_is_placed_on_a_flight_one_strategic_hex_from_the_carrier():
    tomcat = "a|Tomcat|air|nation=US aa=8 capacity=3 base=CV-63"
    play = Gulf(
        CARRIER, tomcat, SOVIET_BASE.replace("2020", "N14"), "b|Backfire|air|nation=USSR as=8 capacity=3 base=Field"
    )
    marker = play.at("reaction-1").fly("b", "Backfire", to="N12")
    play.spot("Backfire")
    play.do("a", "intercept", target=marker, units=["Tomcat"], dice=[10, 1])
    assert (play["Backfire"].aborted, play["Tomcat"].sorties, play["Tomcat"].marker) == (True, 1, "")


def test_in_a_blind_game_a_raid_is_found_and_intercepted_on_standing_orders():
    sure = {("detection", "Soviet EWDA v air", str(hexes)): 10 for hexes in range(17)}
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2030", mode="blind", box=sure).at(
        "initiative-1"
    )
    play.fly("a", "Pig", to="2012")
    assert "Pig" not in play.log("b")
    play.do("a", "move-path", path="2019")
    assert "intercepts" in play.log("a")
    assert [play[f"MiG {n}"].sorties for n in (1, 2)] == [1, 1]
    assert "intercepts" not in play.log("table")
