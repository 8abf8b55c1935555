"""The last turn, and the score that is ours."""

from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.scenario.victory import Award, score
from tests.support.baltic import ESCORT, NEIGHBOUR, raid


def test_the_last_turn_ends_a_practice_game_with_a_result_that_may_be_disputed():
    play = raid(ESCORT, NEIGHBOUR, level=RADAR, phase="admin", last_turn=1, practice_score=True, sunk_vp=10)
    play.do("wp", "reveal", force="TF 2", level="detected")
    play.set("Flint", dp=7)
    play.set("Kestrel", number=1, lost=1)
    assert not play.view().all(Award)
    for side in ("nato", "wp"):
        play.do(side, "next-phase")
    # NATO: a ship sunk, a counter undetected, a ship unhurt. WP: a counter only detected, three ships, an aircraft.
    scores = [10 + 3 + 2, 2 + 3 * 2 + 3]
    assert [score(play.view(), side) for side in ("nato", "wp")] == scores
    assert "ours, not the game's" in play.view().one(Turn).result
    play.answer("wp", verdict="dispute")
    for side in ("nato", "wp"):
        play.do(side, "next-phase")
    assert play.view().one(Turn).over and [score(play.view(), side) for side in ("nato", "wp")] == scores


def test_without_our_score_the_last_turn_leads_to_the_recovery_phase():
    play = raid(last_turn=2).go_to("recovery")
    assert play.view().one(Turn).number == 2 and not play.view().all(Award)
