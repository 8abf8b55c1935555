"""Launchers and their stocks [15.1.4, 30.19]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.politics.world_opinion import Tension
from tests.support.fleets import fire, position, supply

SCUD = "wp Scud ground 1020 role=missile missile=Practice_SSM nation=USSR"
BASE = "nato Bitburg base 1012 capacity=5"


def test_a_missile_unit_is_removed_after_its_third_shot():
    play = position(SCUD, BASE, initiative="wp")
    for shot in range(3):
        assert not play["Scud"].lost, shot
        fire(play, target="Bitburg", dice=[99])
    assert play["Scud"].lost


def test_with_stocks_it_fires_once_and_reloads_for_four_points():
    play = position(SCUD, BASE, initiative="wp", missile_stocks=True)
    fire(play, target="Bitburg", dice=[99])
    with pytest.raises(Refusal, match="out of missiles"):
        fire(play, target="Bitburg")
    before = supply(play.go_to("end"), "wp")
    play.do("wp", "reload-lrmu")
    assert (before - supply(play, "wp"), play["Scud"].fired) == (4, 0)


def test_the_books_frontline_and_reserve_launchers_fire_in_their_own_segments():
    lance = "nato Lance ground 1014 role=missile missile=Practice_SSM mode=reserve"
    play = position(SCUD, lance, initiative="wp")
    fire(play, target="Lance", dice=[99])
    with pytest.raises(Refusal, match="own side's segments"):
        fire(play, "Lance", "nato", target="Scud")
    fire(play.go_to("reaction-1"), "Lance", "nato", target="Scud", dice=[30])
    assert play["Scud"].lost


def test_range_interdiction_and_a_city():
    play = position(SCUD, initiative="wp")
    with pytest.raises(Refusal, match="reaches 10 hexes"):
        fire(play, hex="1009")
    fire(play, hex="1010", city=True, dice=[50])
    assert hexmarks.interdicted(play.view(), "1010") and play.view().one(Tension).opinion == 1


@pytest.mark.parametrize(("support", "hits"), [("nbc", 1), ("none", 3)])
def test_nbc_support_reduces_a_chemical_warheads_hits_to_one(support, hits):
    """[15.1.2.5]"""
    units = "nato Blue ground 1014 strength=9", f"nato Corps ground 1015 role=hq size=corps support={support}"
    play = position(SCUD, *units, initiative="wp", box={("missiles", "Practice SSM", "hits"): 3})
    fire(play, target="Blue", warhead="chemical", dice=[1])
    assert play["Blue"].hits == hits


def test_nothing_in_a_holding_box_is_a_target():
    """[1.4.2.1]"""
    play = position(SCUD, BASE, "nato Box base role=holding-box", initiative="wp")
    with pytest.raises(Refusal):
        fire(play, target="Box", dice=[1])


@pytest.mark.parametrize("launcher", ["ground 1020 role=missile", "surface 1020"])
def test_the_attacker_distributes_a_cruise_missiles_hits(launcher):
    """[15.1.5]"""
    units = f"wp Scud {launcher} missile=Practice_cruise", *(f"nato {n} ground 1014 strength=9" for n in "AB")
    play = position(*units, initiative="wp", box={("missiles", "Practice cruise", "hits"): 2})
    fire(play, target="A", also=["B"], dice=[1])
    play.answer("wp", hit1="A", hit2="B")
    assert (play["A"].hits, play["B"].hits) == (1, 1)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("is_screened", [True, False])
def test_a_cruise_missiles_hits_are_distributed_among_ships_that_have_no_screen(is_screened, mode):
    """[15.1.5, 17.9]"""
    row = {"targets": "naval", "range": 20, "die": "d100", "hits": 2, "HE": 90}
    row |= dict.fromkeys(("chemical", "small", "medium", "massive"), 0)
    box = {("missiles", "Kitchen", column): value for column, value in row.items()}
    role = "sag" if is_screened else "convoy"
    ships = "nato A surface 1014 role=convoy capacity=3", f"nato B surface 1014 role={role} capacity=3"
    play = position("wp Slava surface 1020 missile=Kitchen", *ships, seen="AB", initiative="wp", box=box, mode=mode)
    assert ("also" in play.fields("wp", "missile-strike", unit="Slava", target="A")) != is_screened
    if not is_screened:
        fire(play, "Slava", target="A", also=["B"], dice=[1])
        play.answer("wp", hit1="A", hit2="B")
        assert (play["A"].hits, play["B"].hits) == (1, 1)


def test_a_missile_at_the_hex_of_its_own_troops_is_questioned():
    play = position(SCUD, "wp Red ground 1014 strength=9", initiative="wp")
    with pytest.raises(Refusal, match="your own Red"):
        fire(play, hex="1014")
    fire(play, hex="1014", anyway=True, dice=[99])


def test_a_first_firing_says_where_a_special_warhead_is_entered_and_offers_no_ewda():
    play = position(SCUD.replace("Practice_SSM", "Frog"), BASE, "nato Sentry ewda 1013", initiative="wp")
    assert len(play.fields("wp", "missile-strike", unit="Scud")["target"].choices) == 1
    row = {"cell:targets": "ground", "cell:range": 10, "cell:HE": 50}
    with pytest.raises(Refusal, match="under More choices"):
        fire(play, target="Bitburg", warhead="chemical", **row)


@pytest.mark.parametrize(("warhead", "reason"), [("small", "WP has no release"), ("chemical", "Only Soviet and US")])
def test_the_enemy_hears_of_a_forbidden_warhead_that_is_fired_anyway(warhead, reason):
    """[18.2, 18.3]"""
    play = position(SCUD.replace("USSR", "Poland"), BASE, initiative="wp")
    fire(play, target="Bitburg", warhead=warhead, anyway=True, dice=[99])
    assert f"went ahead anyway: {reason}" in str(play.log("nato"))
