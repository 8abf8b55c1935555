"""Whole games, and twin games."""

import pytest

from referee.engine.play.turns import Turn
from tests.support.baltic_computer import CONVOY, RAIDER, defended
from tests.support.computer import Computer, Passer, RandomPlayer, against_computer, play_out, troubles


def whole_game(side, seed, opponent):
    play = against_computer("baltic-practice", side, seed=seed)
    play_out(play, Computer(play, side), opponent(play, play.view().enemy(side)))
    assert not troubles(play) and f"{play.view().side_name(side)} went ahead anyway" not in play.log()
    assert "Final score" in play.view().one(Turn).result


@pytest.mark.parametrize("side", ["nato", "wp"])
def test_it_plays_either_side_of_the_practice_scenario(side):
    whole_game(side, 0, Passer)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 105))
@pytest.mark.parametrize("side", ["nato", "wp"])
def test_it_finishes_against_a_random_player(side, seed):
    whole_game(side, seed, RandomPlayer)


BOMBER = "wp,Sokol,air,Practice bomber,6858,,,,,,,,,,,,,4,naval-strike"


def sent_against(*hidden):
    play, computer = defended(
        CONVOY, BOMBER, *hidden, wp_dummies=2, wp_level="B", last_turn=3, computer_speed=2, practice_score=True
    )
    play_out(play, computer, Passer(play, "nato"))
    return computer.sent


def test_it_decides_the_same_whichever_counter_is_the_dummy():
    first = sent_against(RAIDER, "nato,Decoy,dummy,,5444,6,,,,,,,,,,,1")
    second = sent_against(
        "nato,Decoy,dummy,,5250,5,,,,,,,,,,,1",
        "nato,Yew,PCM,Thorn,5444,6,4,small,P2,1,,,L,,Penguin,4",
        "nato,Merlin,air,Practice bomber",
    )
    assert first == second and {"add-dummy", "detect", "update-flight"} <= {each.action for each in first}
