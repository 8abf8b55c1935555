"""Special forces detachments, the slips that prove where they were, and ambushes [Special Forces]."""

import pytest

from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.ground.ambush import Slip
from tests.support.ghosts import picture
from tests.support.gulf import rolled
from tests.support.gulf_positions import lying_in_wait, ready

CONVOY = ("a|Truck|ground|role=truck nation=USSR ma=7 hex=2010", "a|Depot|depot|nation=USSR hex=2010")


@pytest.mark.parametrize(("die", "hits"), [(2, 0), (3, 1)])
def test_a_loaded_truck_with_four_points_left_is_stopped_short(die, hits):
    play = lying_in_wait(*CONVOY, mission="ambush", hex="2013")
    play.do("a", "load", units=["Depot"])
    play.do("a", "move-ground", units=["Truck"], path="2015", dice=[die])
    assert (play["Truck"].hex, play["Truck"].hits, play["Depot"].hits) == ("2012", hits, hits)
    assert [ready(play.at("assignment", turn)) for turn in (4, 5)] == [8, 9]


def test_the_slip_shows_that_the_detachment_was_there_before_the_move():
    play = lying_in_wait(*CONVOY, mission="ambush", hex="2012")
    play.do("a", "move-ground", units=["Truck"], path="2011")
    assert not play.view("a").all(Slip)
    play.do("a", "move-ground", units=["Truck"], path="2013", dice=[2])
    (slip,) = play.view("a").all(Slip)
    assert (slip.place, slip.written) == ("2012", "GT 1, Unit Assignment Stage, with 0 ground moves made")
    assert slip.shown == "GT 1, First Initiative Segment, with 2 ground moves made"
    assert (play["Truck"].hex, play["Truck"].spent) == ("2012", 5)


@pytest.mark.parametrize(
    ("target", "die", "outcome"),
    [
        ("assault", 1, "detachment-destroyed"),
        ("assault", 7, "no-effect"),
        ("assault", 0, "hit"),
        ("support", 1, "no-effect"),
        ("support", 6, "hit"),
    ],
)
def test_ambush_table(target, die, outcome):
    assert rolled("ambush", die, target=target) == {"outcome": outcome}


@pytest.mark.parametrize("order", ["soft", "ask"])
def test_an_ambush_that_holds_its_fire_leaves_no_trace(order):
    tanks = "a|Tanks|ground|role=armor nation=USSR ma=8 hex=2010"
    twins = [lying_in_wait(tanks, mission="ambush", hex=hex, order=order) for hex in ("2012", "4040")]
    for play in twins:
        play.do("a", "move-ground", units=["Tanks"], path="2014")
        if play.question("b"):
            play.answer("b", spring="no")
    first, second = (picture(play.view("a")) for play in twins)
    assert first["things"] == second["things"]
    assert twins[0].log("a") == twins[1].log("a")
    assert order == "ask" or first == second


def test_a_path_on_cardboard_is_checked_too():
    play = lying_in_wait(mission="ambush", hex="2012")
    play.do("a", "declare-path", start="2110", path="2114", dice=[])
    assert (play.view("a").one(War).ground_moves, play.view("a").all(Slip)) == (1, [])
    play.do("a", "declare-path", start="2010", path="2014", dice=[1])
    assert [slip.place for slip in play.view("a").all(Slip)] == ["2012"]
    assert play["Rangers #1"].dead


def test_a_truck_is_no_easier_prey_in_a_hex_where_an_assault_unit_stands():
    play = lying_in_wait(*CONVOY, "a|Guard|ground|nation=USSR hex=2011", mission="ambush", hex="2011")
    play.do("a", "move-ground", units=["Truck"], path="2011", dice=[7])
    assert (play["Truck"].hex, play["Truck"].hits) == ("2011", 0)
