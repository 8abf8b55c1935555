"""Victory points [32]."""

import pytest

from referee.engine.actions import debrief
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import raid


def test_there_is_one_score_and_a_disputed_one_is_not_assessed_twice():
    play = raid(level=RADAR, sunk_vp=10)
    play.set("Flint", dp=7)
    play.do("umpire", "end-scenario")
    play.do("wp", "next-phase")
    play.do("nato", "score", side="nato", points=5, reason="Slipped in")
    play.do("nato", "next-phase")
    assert "NATO 15, WP 0" in play.question("wp").help and not debrief.is_open(play.view())
    with pytest.raises(Refusal, match="over"):
        play.do("nato", "score", side="nato", points=5, reason="Late")
    play.answer("wp", verdict="dispute")
    assert (play.view().one(Turn).number, play.view().one(Turn).phase) == (1, "recovery")
    play.do("wp", "score", side="nato", points=-5, reason="Struck out")
    for side in ("wp", "nato"):
        play.do(side, "next-phase")
    play.answer("wp", verdict="open")
    with pytest.raises(Refusal, match="over"):
        play.do("wp", "score", side="wp", points=5, reason="Late")
    assert score(play.view(), "nato") == 10 and "NATO 10, WP 0" in play.view().one(Turn).result
    assert debrief.is_open(play.view())
