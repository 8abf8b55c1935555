"""Shutdowns and Spot Jamming of a task force's radar [19.6, 35.3]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.ships import DETECTED, TaskForce
from tests.support.baltic import NEIGHBOUR, raid


def radar_on():
    """TF 1 has its radar on, and TF 2 has not."""
    play = raid(NEIGHBOUR, level=DETECTED, phase="admin")
    play.do("wp", "tf-radar", radars=["TF 1"])
    return play


def jammed(play, viewer):
    return [force.hex for force in play.view(viewer).all(TaskForce) if force.jammed]


def test_only_a_task_force_with_its_radar_on_can_be_spot_jammed():
    assert not raid(level=DETECTED).fields("nato", "spot-jam")
    play = radar_on()
    assert len(play.fields("nato", "spot-jam")["forces"].choices) == 1
    with pytest.raises(Refusal):
        play.do("nato", "spot-jam", forces=["TF ? in 3616"])
    assert jammed(play, "umpire") == []


def test_spot_jamming_is_put_on_and_taken_off_in_the_open():
    play = radar_on()
    play.do("nato", "spot-jam", forces=["TF 1"], dice=[])
    assert jammed(play, "nato") == jammed(play, "wp") == ["3414"] and play.cited("wp") == ["19.6"]
    with pytest.raises(Refusal, match="Nothing is different"):
        play.do("nato", "spot-jam", forces=["TF 1"])
    play.do("nato", "spot-jam", forces=[])
    assert jammed(play, "nato") == jammed(play, "wp") == [] and play.cited("wp") == ["19.6"]


def test_spot_jamming_ends_when_the_radar_is_switched_off():
    play = radar_on()
    play.do("nato", "spot-jam", forces=["TF 1"])
    play.do("wp", "tf-radar", radars=[])
    assert jammed(play, "umpire") == []


def test_35_6_a_radar_that_the_umpire_switches_off_loses_its_markers():
    play = radar_on()
    play.go_to("acquisition").do("wp", "sam-acquire", force="TF 1", range=4, state="full")
    play.do("nato", "spot-jam", forces=["TF 1"])
    play.do("umpire", "correct-anything", kind="task-force", thing="TF 1", **{"set:radar_on": False})
    assert not play.view().all(Acquisition) and jammed(play, "umpire") == []


def test_35_3_a_radar_shuts_down_for_an_arm_that_was_launched_on_the_board():
    play = radar_on().go_to("movement")
    play.do("wp", "radar-shutdown", forces=["TF 1"])
    assert play["TF 1"].shutdown and not play["TF 1"].radar_on
