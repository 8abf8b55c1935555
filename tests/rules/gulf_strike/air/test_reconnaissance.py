"""What a Reconnaissance mission finds, in a blind game with hidden ground units."""

import pytest

from tests.support.gulf import PIG, RIFLES, US_BASE, Gulf


def front(*more):
    beside = "b|Beside|ground|nation=Iran hex=2115"
    return Gulf(US_BASE, PIG, RIFLES, beside, *more, mode="blind", hidden_ground=True).at("initiative-1")


@pytest.mark.parametrize(("mission", "is_found"), [("patrol", True), ("strike", False), ("ferry", False)])
def test_only_reconnaissance_finds_the_ground_units_that_it_flies_over(mission, is_found):
    play = front()
    play.fly("a", "Pig", mission=mission, to="2018")
    assert (play.knows("a", "Rifles"), play.knows("a", "Beside")) == (is_found, False)


def test_their_owner_is_not_told_and_they_hide_again_in_the_end_stage():
    play = front()
    play.fly("a", "Pig", mission="patrol", to="2018")
    assert "Rifles" in play.log("a")
    assert "Detected at 2015: Rifles" not in play.log("b")
    play.go_to("end")
    assert not play["b:Rifles"].detected


@pytest.mark.parametrize("state", [{"aborted": True}, {"overruled": True}])
def test_a_flight_that_has_aborted_or_gone_against_a_rule_finds_nothing(state):
    play = front()
    play.fly("a", "Pig", mission="patrol", to="2014")
    play.set("Pig", **state)
    play.do("a", "move-path", path="2015", anyway=True)
    assert (play.marker("Pig").hex, play.knows("a", "Rifles")) == ("2015", False)


def test_a_flight_that_the_guns_of_a_hex_turn_back_does_not_reconnoitre_it():
    play = front("b|Flak|ground|role=infantry nation=Iran aa=20 hex=2015")
    play.fly("a", "Pig", mission="patrol")
    play.spot("Pig")
    play.do("a", "move-path", path="2015")
    assert (play["Pig"].aborted, play.knows("a", "Rifles")) == (True, False)
