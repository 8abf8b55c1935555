"""Victory points and the end of the game [20.2, 20.3]."""

import pytest

from referee.engine.play.turns import Turn
from referee.rules.red_strike.politics.victory import Award, award, score
from tests.support.ground import front, outcome


@pytest.mark.parametrize(
    ("lead", "text"), [(0, "A draw"), (9, "A marginal victory for NATO"), (10, "A tactical"), (30, "A dominant")]
)
def test_the_score_decides_after_the_last_end_stage(lead, text):
    play = front(phase="end", last_turn=1, victory_margins="10, 20, 30")
    play.do("nato", "adjust-victory", points=lead)
    play.do("umpire", "next-phase")
    assert outcome(play).text.startswith(text)
    assert (play.view().one(Turn).number, play.fields("umpire", "next-phase")) == (1, None)


def test_secret_points_show_when_a_blind_game_ends():
    play = front(phase="end", last_turn=1, mode="blind")
    play.run(lambda t: award(t, "wp", 2, "mines", "20.4.6", secret=True))
    play.run(lambda t: award(t, "wp", 5, "a convoy", "20.4.7", secret=True, known_to="nato"))
    assert [score(play.view(viewer), "wp") for viewer in ("wp", "nato", "table")] == [2, 5, 0]
    play.do("umpire", "next-phase")
    assert (score(play.view("nato"), "wp"), outcome(play).winner) == (7, "wp")


def test_points_that_a_side_has_won_unawares_do_not_show_in_those_that_it_knows_of():
    unaware, plain = front(mode="blind"), front(mode="blind")
    unaware.run(lambda t: award(t, "wp", 2, "a ship sunk by mines", "20.4.6", secret=True, known_to="nato"))
    for play in (unaware, plain):
        play.run(lambda t: award(t, "wp", 1, "an event", "30.23"))
    assert unaware.view("wp").all(Award) == plain.view("wp").all(Award) != []
