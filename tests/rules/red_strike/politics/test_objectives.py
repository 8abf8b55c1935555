"""Taking and retaking objectives [20]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from tests.support.ground import front, outcome, points


def test_the_ruhr_and_other_objectives_count_while_they_are_held():
    play = front(phase="assignment")
    for n in range(7):
        play.do("wp", "take-objective", what="ruhr", hex=f"050{n}")
    assert points(play) == (0, 21)
    play.do("wp", "take-objective", what="ruhr", name="Last")
    assert points(play) == (0, 26)
    with pytest.raises(Refusal, match="8 hexes"):
        play.do("wp", "take-objective", what="ruhr")
    play.do("nato", "retake-objective", objective="Last")
    assert points(play) == (0, 21)
    for what, worth in (("bridgehead", 6), ("port", 10), ("oil-terminal", 5), ("oil-rig", 1), ("city", 1)):
        before = points(play)[1]
        play.do("wp", "take-objective", what=what, hex="0101")
        assert points(play)[1] - before == worth
        with pytest.raises(Refusal, match="already"):
            play.do("wp", "take-objective", what=what, hex="0101")


@pytest.mark.parametrize(("verdict", "winner"), [("open", "wp"), ("dispute", "")])
def test_the_channel_wins_at_once_if_nato_agrees(verdict, winner):
    play = front()
    play.do("wp", "take-objective", what="channel")
    play.answer("nato", verdict=verdict)
    assert (outcome(play).winner, play.view().one(Turn).over) == (winner, bool(winner))
