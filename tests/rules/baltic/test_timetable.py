"""The timetable's prerequisites and secrets. `test_sequence_of_play.py` tries every action in every phase."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR
from tests.support.baltic import FLEET, FLIGHTS, GAME, MISSILES, harpoons, order, raid, seen_by
from tests.support.play import Play


@pytest.mark.parametrize(("phase", "tracked"), [("planning", True), ("radar", True), ("planning", False)])
def test_35_72_nothing_is_detected_during_the_set_up(phase, tracked):
    play = Play(GAME, order(FLEET, FLIGHTS), nato_level="A", track_sequence=tracked).go_to(phase)
    with pytest.raises(Refusal):
        play.do("nato", "detect", drm=20)
    assert not play["TF 1"].level


def test_17_85_missiles_are_engaged_only_in_the_movement_phase():
    play = harpoons(raid(level=RADAR)).go_to("admin")
    with pytest.raises(Refusal, match="Movement Phase"):
        play.do("wp", "engage-missiles", missiles=MISSILES, by="sam")


def test_35_52_in_the_movement_phase_aaa_may_be_readied_but_nothing_else_switched():
    play = raid()
    play.do("wp", "tf-radar", guns=["TF 1"])
    for change in ({"guns": []}, {"radars": ["TF 1"]}):
        with pytest.raises(Refusal, match="Admin Phase"):
            play.do("wp", "tf-radar", **change)
    assert play["TF 1"].aaa_active and not play.view().all(Missiles)


def test_35_4_an_overridden_lookout_that_fails_is_still_a_secret():
    play = raid(level=DETECTED)
    play.do("nato", "update-flight", flight="Petrel")
    heard = seen_by(play, "nato")
    for _ in range(2):
        play.do("wp", "watch", range=4, drm=-20, anyway=True)
    assert seen_by(play, "nato") == heard
