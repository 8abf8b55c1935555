"""What a card does to the ledgers [30.23]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.ground import front, outcome, points, supply, tension


def test_the_card_examples():
    play = front(phase="assignment", cards=True, wp_supply=30)
    play.do("nato", "play-card", use="supply", own_supply=50)
    play.do("nato", "play-card", use="event", name="Greenland Occupied", enemy_supply=-50)
    assert (supply(play, "nato"), supply(play, "wp")) == (550, 0)
    with pytest.raises(Refusal, match="have played"):
        play.do("nato", "play-card", use="supply", own_supply=50)


def test_a_card_is_a_massive_strike_or_may_win_at_defcon_5():
    play = front(phase="assignment", cards=True)
    play.do("nato", "play-card", use="event", nuclear=True)
    assert (tension(play).opinion, points(play)) == (-3, (0, 20))
    play.do("wp", "play-card", use="event", defcon=2)
    assert outcome(play).winner == "wp"
