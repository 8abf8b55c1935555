"""Standing orders for ground combat, and answers that take one tap [Retreat; Hits]."""

import pytest

from tests.support.ghosts import picture
from tests.support.gulf import RIFLES, TANKS, Gulf, always
from tests.support.gulf_maps import drawn, mapped

GUARDS = "b|Guards|ground|role=infantry nation=Iran size=brigade strength=2 ma=4 hex=2015"


def fought(*units, result=(0, 2), start=None, **order):
    play = mapped(start or drawn(), TANKS, *units, box=always(*result)).at("initiative-1")
    if order:
        play.do("b", "set-ground-order", **order)
    play.do("a", "declare-combat", target="Rifles")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    return play


def test_a_stack_that_stands_and_shares_evenly_is_not_asked():
    play = fought(RIFLES, GUARDS, retreat="stand", losses="even")
    assert (play.question("b"), play["Rifles"].hex, play["Rifles"].hits, play["Guards"].hits) == (None, "2015", 2, 0)


@pytest.mark.parametrize(("quality", "hexes", "hits"), [("militia", 1, 2), ("line", 2, 1), ("elite", 3, 0)])
def test_giving_ground_swaps_as_many_hits_for_hexes_as_the_troops_may(quality, hexes, hits):
    play = fought(f"{RIFLES} quality={quality}", result=(0, 3), retreat="yield")
    assert (play.question("b"), play["Rifles"].hits) == (None, hits)
    assert play.view().distance("2015", play["Rifles"].hex) == hexes


def test_no_ground_is_given_where_that_saves_no_hit():
    behind = "a|Behind|ground|role=infantry nation=USSR strength=2 hex=2016"
    play = fought(RIFLES, behind, result=(0, 1), retreat="yield")
    assert (play.question("b"), play["Rifles"].hex, play["Rifles"].hits) == (None, "2015", 1)


def test_the_owner_picks_the_way_where_the_map_cannot_tell():
    assert fought(RIFLES, start="gulf-strike", retreat="yield").question("b").fields[0].name == "retreat"


def test_a_unit_s_own_order_comes_before_the_side_s():
    play = mapped(drawn(), TANKS, RIFLES, box=always(0, 1)).at("initiative-1")
    play.do("b", "set-ground-order", retreat="yield")
    play.do("b", "set-ground-order", units=["Rifles"], retreat="stand")
    play.do("a", "declare-combat", target="Rifles")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert (play["Rifles"].hex, play["Rifles"].hits) == ("2015", 1)


def test_one_answer_can_cover_the_retreat_and_the_sharing():
    play = fought(RIFLES, GUARDS)
    play.answer("b", retreat="stand", losses="even")
    assert (play.question("b"), play["Rifles"].hits) == (None, 2)
    play = fought(RIFLES, GUARDS)
    play.answer("b", retreat="stand")
    assert play.question("b").title == "Share out 2 Hits"


def test_the_enemy_is_not_told_of_an_order():
    twins = [Gulf(TANKS, RIFLES) for _ in range(2)]
    twins[0].do("b", "set-ground-order", retreat="stand")
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))
