"""The readiness check of a blind game with hidden ground units."""

from referee.rules.gulf_strike.bookkeeping.readiness import TROOPS
from tests.support.gulf import Gulf


def test_troops_that_await_airlift_need_no_hex_but_still_their_allowance():
    units = ("b|Airborne|ground|nation=US ma=4", "b|Unrated|ground|nation=US", "b|Unplaced|ground|nation=Kuwait ma=4")
    play = Gulf(*units, start="gulf-strike-1", mode="blind", hidden_ground=True)
    assert sorted(TROOPS.missing(play.view("b"), "b")) == ["Unplaced", "Unrated"]
