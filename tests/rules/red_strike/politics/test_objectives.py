"""Taking and retaking objectives [20]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.red_strike.battlefield.railways import Railway
from tests.support.ground import front, mapped, outcome, points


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


@pytest.mark.parametrize(("lines", "lost"), [("city: 1005", 1), ("", 0)])
def test_a_city_in_the_ruhr_scores_as_the_ruhr_and_costs_railroad_capacity(lines, lost):
    play = mapped(f"{lines}\nruhr: 1005", "wp,Red,ground,armor,1105,15,10,division,,,,USSR,6")
    play.do("wp", "move-ground", units=["Red"], hex="1005")
    assert (points(play), play.view().one(Railway, "nato").lost) == ((0, 3), lost)
