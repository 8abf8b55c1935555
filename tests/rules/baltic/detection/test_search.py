"""Searching for task forces [35.72, 35.73]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, TaskForce
from tests.support.baltic import (
    SURE,
    default_choice,
    offered_now,
    raid,
    resolve,
    two,
)


def test_a_failed_search_is_not_amended_into_a_success_alone():
    play = raid(level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", method="visual", range=3, dice=two(2))
    play.do("nato", "amend", **SURE)
    assert play["TF 1"].level == DETECTED
    play.answer("wp", agree="yes")
    assert play["TF 1"].level == VISUAL


def test_a_search_starts_on_an_attempt_that_is_still_allowed():
    play = raid("wp,Gneiss,FF,,3616,2,9,medium", phase="detection")
    for force in ("TF ? in 3414", "TF 1"):
        play.do("nato", "search", force=force, range=3, **SURE)
    assert default_choice(play, "nato", "search", "force") == "TF ? in 3616"
    play.do("nato", "search", range=3, dice=two(2))
    assert default_choice(play, "nato", "search", "method") == "Visual"
    play.do("nato", "search", range=3, dice=two(2))
    assert "search" not in offered_now(play, "nato")


def test_a_real_game_asks_for_a_missing_cell_once():
    play = raid(phase="detection", practice=False, nato_level="B")
    play.do("nato", "detect")
    play.answer("nato", **{"cell:B": 30})
    play.go_to("detection", turn=2).do("nato", "detect")
    assert not play.question("nato") and "practice" not in play.log()


@pytest.mark.parametrize(
    ("given", "most"),
    [
        ({"method": "visual"}, 6),
        ({"method": "visual", "night": "yes"}, 3),
        ({"method": "visual", "identify": "yes"}, 3),
        ({"method": "visual", "identify": "yes", "night": "yes"}, 1),
        ({"method": "radar"}, 30),
        ({"method": "radar", "altitude": "deck"}, 8),
        ({"method": "radar", "identify": "yes"}, 8),
    ],
)
def test_how_far_a_search_reaches(given, most):
    given = {**given, "aircraft": "practice patrol"}
    assert resolve("naval-detection", two(20), range=most, **given) == {"possible": True, "success": True}
    assert resolve("naval-detection", range=most + 1, **given) == {"possible": False, "success": False}


def test_one_attempt_of_each_kind_and_a_dummy_goes_when_identified():
    play = raid(fleet="wp,Decoy,dummy,,3414,1,,,,,,,,,,,3", phase="detection")
    search = {"flight": "Petrel", "range": 3}
    play.do("nato", "search", force="TF ? in 3414", method="radar", **search, dice=two(2))
    with pytest.raises(Refusal, match=r"Only one radar detection.*35\.72"):
        play.do("nato", "search", force="TF ? in 3414", method="radar", **search)
    play.do("nato", "search", force="TF ? in 3414", method="visual", **search, **SURE)
    play.do("nato", "search", force="TF 1", method="radar", **search, **SURE)
    assert play["TF 1"].removed and "35.22" in play.cited("nato") and not play.view("nato").all(TaskForce)


def test_a_disordered_flight_cannot_search_and_levels_never_fall():
    play = raid(level=RADAR, phase="detection")
    play.do("nato", "update-flight", flight="Petrel", disordered=True)
    with pytest.raises(Refusal, match="Disordered"):
        play.do("nato", "search", force="TF 1", flight="Petrel", range=1)
    with pytest.raises(Refusal, match=r"35\.71"):
        play.do("wp", "reveal", force="TF 1", level="detected")


def test_35_72_an_aircraft_with_no_radar_makes_no_radar_search_even_in_the_same_hex():
    done = resolve("naval-detection", method="radar", aircraft="Practice bomber", range=0)
    assert done == {"possible": False, "success": False}
