"""Ships detect and identify flights [10.4, 35.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Flight
from tests.support.baltic import (
    raid,
    resolve,
    two,
)


def test_35_4_three_ewrs_give_one_attempt_on_each_flight():
    play = raid(phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    for name in ("Petrel", "Osprey"):
        play.do("nato", "update-flight", flight=name)
    play.go_to("detection")
    watch = {"force": "TF 1", "method": "ewr", "range": 11}
    play.do("wp", "watch", flight="NATO flight 1", **watch, radar="Flint", dice=two(2))
    with pytest.raises(Refusal, match=r"Only one .*35\.4"):
        play.do("wp", "watch", flight="NATO flight 1", **watch, radar="Granite")
    play.do("wp", "watch", flight="NATO flight 2", **watch, radar="Basalt", dice=two(20))
    assert (play["Petrel"].detected, play["Osprey"].detected) == (False, True)


@pytest.mark.parametrize(
    ("given", "most"),
    [
        ({"method": "visual"}, 4),
        ({"method": "visual", "night": "yes"}, 1),
        ({"method": "ewr", "ewr": "24/12/10"}, 24),
        ({"method": "ewr", "ewr": "24/12/10", "altitude": "deck", "over_land": "yes"}, 12),
        ({"method": "ewr", "ewr": "24/12/10", "altitude": "deck"}, 8),
        ({"method": "ewr", "ewr": "12/6/6", "altitude": "deck"}, 6),
    ],
)
def test_how_far_a_ship_sees(given, most):
    assert resolve("ship-detects-flight", two(20), range=most, **given)["detected"]
    assert not resolve("ship-detects-flight", range=most + 1, **given)["possible"]


@pytest.mark.parametrize(
    ("hex", "altitude", "night", "seen"),
    [
        ("3415", "high", False, True),
        ("3416", "low", False, False),
        ("3415", "medium", True, False),
        ("3415", "low", True, True),
    ],
)
def test_a_flight_next_to_a_ship_is_identified(hex, altitude, night, seen):
    play = raid(night=night)
    play.do("nato", "update-flight", flight="Kestrel", hex=hex, altitude=altitude)
    assert ("2 × Practice bomber" in play.log("wp")) == seen


def makeup_seen(play):
    (flight,) = play.view("wp").all(Flight)
    return flight.model, flight.number


@pytest.mark.parametrize(("close", "makeup"), [("yes", ("Practice bomber", 2)), ("no", ("", 0))])
def test_a_flight_close_by_is_identified_only_once_its_owner_agrees(close, makeup):
    play = raid()
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("wp", "flight-visual-id", flight="NATO flight 1", force="TF 1", dice=[])
    assert makeup_seen(play) == ("", 0) and not play.question("wp")
    play.answer("nato", close=close, dice=[])
    assert makeup_seen(play) == makeup and play["Kestrel"].identified == (close == "yes")
    assert "10.4" in play.cited("wp") and "Kestrel" not in play.log("wp")


def test_at_night_a_flight_close_by_is_identified_only_at_deck_or_low():
    play = raid(night=True)
    play.do("nato", "update-flight", flight="Kestrel")
    look = {"flight": "NATO flight 1", "force": "TF 1"}
    with pytest.raises(Refusal) as refusal:
        play.do("wp", "flight-visual-id", **look, altitude="medium")
    assert refusal.value.rule == "10.4" and not play.question("nato")
    play.do("wp", "flight-visual-id", **look, altitude="low")
    play.answer("nato", close="yes")
    assert play["Kestrel"].identified


def test_a_dummy_identifies_no_flight():
    play = raid(fleet="wp,Decoy,dummy,,3414,1,,,,,,,,,,,3")
    play.do("nato", "update-flight", flight="Kestrel")
    assert not play.fields("wp", "flight-visual-id")


def test_35_4_a_ship_detects_a_flight_that_is_only_on_the_board():
    play = raid(phase="detection")
    play.do("wp", "watch", range=4, dice=two(20))
    assert "35.4" in play.cited("nato")


def test_35_4_sinking_ships_still_detect_by_eye_but_identify_nothing():
    play = raid(fleet="wp,Flint,FFL,Scree,3414,1,7,small,P1,0,12/6/6", phase="detection")
    play.set("Flint", dp=7)
    play.do("nato", "update-flight", flight="Kestrel", hex="3415")
    with pytest.raises(Refusal, match="no working EWR"):
        play.do("wp", "watch", method="ewr")
    play.do("wp", "watch", method="visual", dice=two(20))
    assert play["Kestrel"].detected and not play["Kestrel"].sighted
