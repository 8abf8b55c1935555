"""World Opinion and DEFCON [6.1, 18.1]."""

import pytest

from referee.engine.play.turns import Turn
from tests.support.ground import armed, front, nuke, outcome, points


def test_whoever_brings_defcon_1_loses():
    play = nuke(armed())
    nuke(play.go_to("initiative-1"), side="nato")
    assert points(play) == (20, 5)
    nuke(play.go_to("initiative-1", 3))
    assert play.view().one(Turn).over
    assert (outcome(play).winner, outcome(play).text) == ("", "WP brought DEFCON 1 and loses. Nobody wins.")


@pytest.mark.parametrize(("steps", "each_turn"), [(2, 0), (3, 1), (5, 1), (6, 2), (12, 2)])
def test_world_opinion_pays_every_turn(steps, each_turn):
    play = front(phase="end")
    play.do("wp", "move-opinion", toward="wp", steps=steps)
    assert points(play.go_to("assignment", 3)) == (0, 2 * each_turn)


def test_defcon_pays_each_time_that_it_falls_to_a_level():
    """[18.1, 18.2]"""
    play = front(phase="assignment", cards=True)
    play.do("wp", "play-card", use="event", defcon=-1)
    play.do("nato", "play-card", use="event", defcon=1)
    play.go_to("assignment", 2).do("wp", "play-card", use="event", defcon=-1)
    assert points(play) == (10, 0)
