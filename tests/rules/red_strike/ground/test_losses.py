"""Taking a combat's result [14.1, 15.4.1, 15.5.6, 15.6.1, 17.10]."""

import pytest

from tests.support.ground import (
    battles_won,
    die_modifier,
    engage,
    fight,
    flip_hits_hex,
    front,
    is_allowed,
    options_of,
    settle,
)

GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"
GUNS = "nato,Guns,ground,support,1010,1,,battalion,V Corps,,artillery"


@pytest.mark.parametrize(
    ("result", "ways"),
    [
        ("1", ["1h0r", "0h1r"]),
        ("3", ["3h0r", "2h1r", "1h2r"]),
        ("R", ["0h1r", "0h0r-stands"]),
        ("3R", ["3h1r", "2h2r", "3h0r-stands"]),
    ],
)
def test_only_legal_ways_are_offered_with_the_result_as_it_fell_first(result, ways):
    assert options_of(fight(front(defender=result)), "nato") == ways


def test_the_first_hit_flips_and_hits_are_spread_over_assault_units():
    play = fight(front(f"{GREY}\n{GUNS}", defender="3"))
    play.answer("nato", way="3h0r")
    play.answer("nato", units=["Grey"])
    assert [flip_hits_hex(play, name)[:2] for name in ("Blue", "Grey", "Guns")] == [(True, 0), (True, 1), (False, 0)]


def test_earlier_hits_can_destroy_a_unit_as_it_flips():
    play = front(defender="1")
    play.set("Blue", hits=4)
    fight(play).answer("nato", way="1h0r")
    assert play["Blue"].lost


def test_standing_costs_every_unit_a_hit_and_counts_for_the_battle():
    play = fight(front(f"{GREY}\n{GUNS}", attacker="2", defender="R"))
    play.answer("nato", way="0h0r-stands")
    assert (play["Blue"].flipped, play["Grey"].flipped, play["Guns"].lost) == (True, True, True)
    assert battles_won(play) == [0, 1]


def test_a_deliberate_defense_takes_one_hit_for_the_stack_instead():
    play = fight(front(GREY, defender="1R"), "ac", "dd")
    assert [flip_hits_hex(play, name) for name in ("Blue", "Grey")] == [(True, 0, "1010")] * 2


def test_an_opposed_landing():
    play = front(attacker="1", defender="1")
    play.set("Red", landing="escorted")
    assert die_modifier(engage(play)) == 3
    play.answer("wp", dice=[5])
    assert play.question("nato").title == "Move Blue 1 hex"
    settle(play)
    assert (play["Blue"].flipped, play["Red"].flipped, play["Red"].hits) == (True, True, 1)  # Its hit is doubled.


def test_in_an_attack_from_land_and_sea_only_the_landers_hits_are_doubled():
    """[17.10]"""
    play = front("wp,Marines,ground,infantry,1111,9,6,brigade,3 Army", attacker="2")
    play.set("Marines", landing="opposed", beach="1010")
    assert not is_allowed(play, "wp", "ground-attack", target="Blue", attackers=["Red"])
    fight(play, ["ac", "ac"])
    assert [flip_hits_hex(play, name)[:2] for name in ("Red", "Marines")] == [(True, 0), (True, 1)]


def test_the_landers_doubled_hits_count_for_the_battle_in_an_attack_from_land_and_sea():
    """[15.5.6, 17.10]"""
    play = front("wp,Marines,ground,infantry,1111,9,6,brigade,3 Army", attacker="2", defender="2")
    play.set("Marines", landing="opposed", beach="1010")
    settle(fight(play, ["ac", "ac"]))
    assert battles_won(play) == [1, 0]  # 3 hits against 2.
