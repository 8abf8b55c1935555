"""Leaving the locking Zone of Control of enemy armor [Withdrawal]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import RIFLES, TANKS, Gulf
from tests.support.gulf_positions import painted

LOCKING = f"{TANKS} formation=hasty-defense"
SAPPERS = "b|Sappers|ground|role=engineer nation=Iran strength=2 reduced=1 ma=4 hex=2015"


def costs(terrain, armor, other, engineers):
    """A row of the Terrain Effects Chart, which the rulebook does not print. A cost of 0 prohibits."""
    cells = {"armor MP": armor, "other MP": other, "MP with engineers": engineers}
    return {("terrain", terrain, column): str(cost) for column, cost in cells.items()}


def pinned(*others, box, **options):
    """A division of strength 4 that armor of strength 12 locks in 2015: it withdraws on 8 or more."""
    return Gulf(LOCKING, RIFLES, *others, box=box, **options).at("reaction-3")


@pytest.mark.parametrize(("die", "hex"), [(7, "2015"), (8, "2016")])
def test_infantry_leaves_locking_armor_only_by_withdrawal(die, hex):
    play = Gulf(f"{TANKS} formation=hasty-defense", RIFLES).at("reaction-3")
    with pytest.raises(Refusal, match="Withdrawal"):
        play.do("b", "move-ground", units=["Rifles"], path="2016")
    play.do("b", "withdraw", units=["Rifles"], hex="2016", dice=[die])
    assert (play["Rifles"].hits, play["Rifles"].hex) == (1, hex)
    assert bool(play.question("a")) == (hex == "2016")


@pytest.mark.parametrize(
    "box",
    [
        pytest.param(painted("sea: 2016"), id="ground units trace a path of land hexes"),
        pytest.param(painted(area="1910-2215"), id="the map ends"),
        pytest.param(painted("sector China: 2016"), id="China is neutral"),
        pytest.param(painted("impassable: 2016") | costs("impassable", 0, 0, 0), id="the chart prohibits it"),
        pytest.param(painted("mountain: 2016") | costs("mountain", 1, 0, 1), id="only armor or engineers may"),
    ],
)
def test_no_withdrawal_into_a_prohibited_hex_and_no_hit_for_asking(box):
    play = pinned(box=box)
    with pytest.raises(Refusal, match=r"cannot (enter|be in) 2016|2016 is off the map"):
        play.do("b", "withdraw", units=["Rifles"], hex="2016")
    assert (play["Rifles"].hits, play["Rifles"].hex) == (0, "2015")


@pytest.mark.parametrize(
    "box",
    [
        pytest.param(painted("mountain: 2016") | costs("mountain", 0, 9, 9), id="dearer than its allowance of 4"),
        pytest.param(painted("impassable: 2016", "town: 2016") | costs("impassable", 0, 0, 0), id="a town comes first"),
    ],
)
def test_a_withdrawal_is_one_hex_of_any_terrain_that_the_unit_may_enter(box):
    play = pinned(box=box)
    play.do("b", "withdraw", units=["Rifles"], hex="2016", dice=[8])
    assert (play["Rifles"].hits, play["Rifles"].hex) == (1, "2016")


@pytest.mark.parametrize(("die", "hex"), [(5, "2015"), (6, "2016")])
def test_engineers_open_terrain_to_a_withdrawal_as_to_a_move(die, hex):
    play = pinned(SAPPERS, box=painted("mountain: 2016") | costs("mountain", 0, 0, 4))
    play.do("b", "withdraw", units=["Rifles", "Sappers"], hex="2016", dice=[die])
    assert play["Rifles"].hex == play["Sappers"].hex == hex


def test_a_withdrawal_crosses_a_river_only_as_a_move_would():
    play = pinned(SAPPERS, box={})
    with pytest.raises(Refusal, match="needs a road, a bridge or engineers"):
        play.do("b", "withdraw", units=["Rifles"], hex="2016", river=True)
    assert play["Rifles"].hits == 0
    play.do("b", "withdraw", units=["Rifles", "Sappers"], hex="2016", river=True, dice=[6])
    assert play["Rifles"].hex == "2016"


def test_a_withdrawal_finds_the_hidden_unit_that_it_ends_next_to():
    lurker = "a|Lurker|ground|role=infantry nation=USSR strength=1 hex=2017"
    play = pinned(lurker, box={}, mode="blind", hidden_ground=True)
    assert not play.knows("b", "Lurker")
    play.do("b", "withdraw", units=["Rifles"], hex="2016", dice=[8])
    assert play.knows("b", "Lurker")


def test_a_withdrawal_does_not_end_on_a_stack_in_another_formation():
    play = pinned("b|Dug in|ground|nation=Iran formation=deliberate-defense hex=2016", box={})
    with pytest.raises(Refusal, match="one formation"):
        play.do("b", "withdraw", units=["Rifles"], hex="2016")


def test_a_truck_does_not_load_a_unit_that_withdrew_into_its_hex():
    """Both must begin the segment there [Transport]."""
    truck = "b|Truck|ground|role=truck nation=Iran ma=8 hex=2016"
    play = Gulf(LOCKING, RIFLES.replace("division", "brigade"), truck).at("reaction-3")
    play.do("b", "withdraw", units=["Rifles"], hex="2016", dice=[10])
    play.answer("a")
    with pytest.raises(Refusal, match="did not begin the segment"):
        play.do("b", "load", units=["Rifles"])


@pytest.mark.parametrize(
    ("box", "river", "reason"),
    [
        (painted("mountain: 2016") | costs("mountain", 0, 0, 4), False, "cannot enter 2016"),
        ({}, True, "needs a road, a bridge or engineers"),
    ],
)
def test_engineers_that_the_hit_eliminates_open_no_way_to_a_withdrawal(box, river, reason):
    play = pinned(f"{SAPPERS} size=battalion", box=box)
    with pytest.raises(Refusal, match=reason):
        play.do("b", "withdraw", units=["Rifles", "Sappers"], hex="2016", river=river, dice=[10])
    assert not play["Sappers"].lost


def test_a_unit_that_the_hit_eliminates_takes_no_room_where_the_others_withdraw():
    spent = "b|Spent|ground|nation=Iran hits=2 hex=2015"
    play = pinned(spent, *(f"b|Rear {n}|ground|nation=Iran hex=2016" for n in (1, 2)), box={})
    play.do("b", "withdraw", units=["Rifles", "Spent"], hex="2016", dice=[10])
    assert (play["Rifles"].hex, play["Spent"].lost) == ("2016", True)


def test_a_unit_that_a_truck_brings_into_a_locking_zone_stops_there():
    """[Zones of Control]"""
    truck = "b|Truck|ground|role=truck nation=Iran ma=8 hex=2016"
    play = Gulf(LOCKING, "b|Foot|ground|nation=Iran ma=4 hex=2016", truck).at("reaction-3")
    play.do("b", "load", units=["Foot"])
    play.do("b", "move-ground", units=["Truck"], path="2015")
    play.do("b", "unload", unit="Truck")
    with pytest.raises(Refusal, match="has moved"):
        play.do("b", "withdraw", units=["Foot"], hex="2016", dice=[10])


def test_a_unit_that_drops_into_a_locking_zone_stops_there():
    """[Zones of Control]"""
    plane = "b|Herc|air|role=transport nation=US ma=9 capacity=2 base=Field"
    paras = "b|Paras|ground|role=airborne nation=US ma=4 hex=2020"
    play = Gulf(LOCKING, "b|Field|base|nation=US hex=2020", plane, paras).at("reaction-3")
    play.fly("b", "Herc", mission="transport", load=["Paras"], to="2015")
    play.do("b", "unload", unit="Herc", how="drop", terrain="clear", dice=[1])
    with pytest.raises(Refusal, match="has moved"):
        play.do("b", "withdraw", units=["Paras"], hex="2016", dice=[10])
