"""Battle-hardened stacks [15.4.1]."""

import pytest

from tests.support.ground import (
    battles_won,
    column_shifts,
    engage,
    fight,
    front,
    odds_column,
    reinforcement_row,
    settle,
    strengths,
)

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"


def test_battle_hardened_gives_a_shift_or_cancels_a_hit_but_is_not_won_back():
    play = front(attacker="1", defender="2")
    play.set("Red", hardened=True)
    assert (column_shifts(engage(play)), odds_column(play)) == ([1], "4-1")
    play.answer("wp", dice=[5])
    play.answer("nato", way="2h0r")
    play.answer("wp", way="0h0r-forfeits")
    assert (battles_won(play), play["Red"].hardened, play["Red"].flipped) == ([0, 1], False, False)


def test_an_hq_that_leaves_does_not_break_up_a_stack():
    play = front(phase="reaction-3")
    play.set("V Corps HQ", hex="1010", hardened=True)
    play.set("Blue", hardened=True)
    play.do("nato", "move-ground", units=["V Corps HQ"], hex="0909")
    assert (play["Blue"].hardened, play["V Corps HQ"].hardened) == (True, False)


def test_battle_hardened_is_lost_when_the_stack_changes():
    for moving, keeps in ((["Blue", "Grey"], True), (["Blue"], False)):
        play = front(GREY, phase="reaction-3")
        for name in ("Blue", "Grey"):
            play.set(name, hardened=True)
        play.do("nato", "move-ground", units=moving, hex="0909")
        assert (play["Blue"].hardened, play["Grey"].hardened) == (keeps, keeps)


def test_a_unit_that_stands_aside_gives_no_shift_for_being_battle_hardened():
    play = front("nato,Two,ground,armor,1010,9,6,division\nnato,Three,ground,armor,1010,9,6,division")
    play.set("Blue", hardened=True)
    engage(play).answer("nato", units=["Two", "Three"])
    assert (strengths(play), column_shifts(play), odds_column(play)) == ((15, 18), [], "1-1")


def test_a_reinforcement_that_joins_a_stack_alters_it():
    """[15.4.1]"""
    play = front(reinforcement_row("New", "GT1", "1010"), phase="assignment")
    play.set("Blue", hardened=True)
    play.do("nato", "bring-on")
    assert not play["Blue"].hardened


def test_an_hq_that_comes_from_another_hex_in_the_same_move_alters_no_stack():
    play = front(phase="reaction-3")
    play.set("Blue", hardened=True)
    play.do("nato", "move-ground", units=["Blue", "V Corps HQ"], hex="0909")
    assert play["Blue"].hardened


def _defended_without_hexes(strength, result):
    play = front(GREY, defender=result)
    play.set("Grey", hex="", hardened=True, strength=strength, reduced=strength - 1)
    play.set("Blue", hex="", hardened=True)
    return fight(play, attackers=["Red"], also=["Grey"])


def test_defenders_with_no_hex_are_a_stack_that_a_loss_alters():
    play = _defended_without_hexes(1, "2")
    play.answer("nato", way="2h0r")
    assert (play["Grey"].lost, play["Blue"].hardened) == (True, False)


def test_defenders_with_no_hex_are_a_stack_that_a_split_retreat_alters():
    play = _defended_without_hexes(4, "R")
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0910", hex2="0911")
    assert (play["Grey"].hardened, play["Blue"].hardened) == (False, False)


def test_a_stack_that_loses_the_status_with_a_unit_does_not_win_it_back_in_that_combat():
    play = front(GREY, attacker="3", defender="2")
    play.set("Grey", hardened=True, strength=1, reduced=0)
    play.set("Blue", hardened=True)
    fight(play).answer("nato", way="2h0r")
    assert (battles_won(play), play["Grey"].lost, play["Blue"].hardened) == ([1, 0], True, False)


@pytest.mark.parametrize("were_hardened", [False, True])
def test_a_stack_that_loses_the_status_by_a_split_advance_does_not_win_it_back(were_hardened):
    play = front("wp,Two,ground,armor,1110,4,2,regiment,3 Army", defender="9")
    for name in ("Red", "Two"):
        play.set(name, hardened=were_hardened)
    fight(play).answer("nato", way="9h0r")
    play.answer("wp", advance="some")
    play.answer("wp", units=["Red"])
    assert [play[name].hardened for name in ("Red", "Two")] == [not were_hardened] * 2


@pytest.mark.parametrize("were_hardened", [False, True])
def test_a_stack_that_wins_a_beach_goes_ashore_battle_hardened(were_hardened):
    play = front("wp,Two,ground,armor,1110,4,2,regiment,3 Army", defender="9")
    for name in ("Red", "Two"):
        play.set(name, landing="opposed", beach="1010", hardened=were_hardened)
    settle(fight(play))
    assert [(play[name].hex, play[name].hardened) for name in ("Red", "Two")] == [("1010", True)] * 2


def test_winners_from_land_and_sea_are_marked_once_all_are_ashore():
    play = front("wp,Marines,ground,infantry,1111,9,6,brigade,3 Army", defender="9")
    play.set("Marines", landing="opposed", beach="1010")
    settle(fight(play, ["ac", "ac"]))
    assert [(play[name].hex, play[name].hardened) for name in ("Red", "Marines")] == [("1010", True)] * 2


def test_an_hq_that_leaves_one_stack_to_move_with_another_alters_neither():
    play = front(GREY, phase="reaction-3")
    play.set("Blue", hardened=True)
    play.set("Grey", hex="0710", hardened=True)
    play.do("nato", "move-ground", units=["Blue", "V Corps HQ"], hex="0909")
    assert (play["Blue"].hardened, play["Grey"].hardened) == (True, True)
