"""Pass: Done until something needs me."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import passing, turns
from tests.support.armies import army
from tests.support.ground import FRONT, fight, mapped, settle
from tests.support.play import Play


def now(play):
    turn = play.view().one(turns.Turn)
    return turn.number, turn.phase


def is_passing(play, side):
    return passing.is_passing(play.view(side), side)


def quiet_turn(play):
    """Each side passes whenever the game waits for it. Gives who did so, and in which phase."""
    taps, number = [], now(play)[0]
    while now(play)[0] == number:
        view = play.view()
        assert not play.question("umpire")
        side = next(side for side in view.sides if turns.is_awaited(view, side) and not is_passing(play, side))
        taps.append((side, now(play)[1]))
        play.do(side, "pass")
    return taps


@pytest.mark.parametrize("title", ["red-strike", "gulf-strike"])
def test_a_quiet_turn_takes_one_tap_from_each_side_and_the_next_turn_waits(title):
    play = Play(army(title, 40))
    play.go_to(now(play)[1], 2)
    first = now(play)[1]
    assert len(quiet_turn(play)) == 2
    assert now(play) == (3, first)
    assert not any(is_passing(play, side) for side in play.view().sides)


@pytest.mark.parametrize("title", ["red-strike", "gulf-strike"])
def test_blind_it_stops_at_each_movement_segment_of_ones_own(title):
    play = Play(army(title, 40), mode="blind")
    play.go_to(now(play)[1], 2)
    taps = quiet_turn(play)
    assert {each.id for each in play.view().game.phases if "movement" in each.tags} <= {phase for _, phase in taps}
    assert len(taps) <= 8


def test_it_ends_at_a_question_and_at_a_public_result():
    play = mapped("", FRONT)
    play.do("nato", "pass")
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1310")
    play.do("wp", "next-phase")
    assert (now(play), is_passing(play, "nato")) == ((1, "combat-1"), True)
    settle(fight(play))
    assert not is_passing(play, "nato")

    play.do("nato", "pass")
    play.do("wp", "roll", procedure="track", rating=9, ecm=5)
    assert not is_passing(play, "nato")


def test_the_enemy_is_not_told_and_it_can_be_stopped():
    play = mapped("", FRONT, mode="blind")
    heard = play.view("wp").seq
    play.do("nato", "pass")
    play.do("nato", "stop-passing")
    assert play.view("wp").seq == heard
    play.do("wp", "next-phase")
    assert now(play) == (1, "reaction-1")


def test_a_late_tap_does_not_pass_the_next_phase():
    play = mapped("", FRONT)
    ending = turns.moment(play.view())
    play.do("wp", "next-phase")
    with pytest.raises(Refusal, match="has ended already"):
        play.do("nato", "pass", ending=ending)
    assert not is_passing(play, "nato")


def test_it_ends_at_a_checkpoint_and_confirms_none():
    play = mapped("", FRONT, mode="blind", checkpoints=True)
    play.do("nato", "pass")
    play.do("wp", "checkpoint")
    assert play.question("nato") and not is_passing(play, "nato")
