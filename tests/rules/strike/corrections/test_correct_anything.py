"""The umpire corrects a unit's own values, with their consequences."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.strike.counters.units import where
from tests.support.air import AirWar
from tests.support.gulf import PIG, TANKS, US_BASE, Gulf
from tests.support.play import Play

both_titles = pytest.mark.parametrize(("title", "side"), [("red-strike", "wp"), ("gulf-strike", "b")])


def boat(title, side):
    return Play(title, f"side,name,type,hex,ss,capacity\n{side},Boat,submarine,0909,5,3", mode="blind")


def correct(play, name, **values):
    play.do("umpire", "correct-anything", kind="unit", thing=name, **{f"set:{n}": v for n, v in values.items()})


@both_titles
def test_a_submarine_shows_its_own_values_alone(title, side):
    form = boat(title, side).fields("umpire", "correct-anything", kind="unit", thing="Boat")
    shown = {name.removeprefix("set:"): field.default for name, field in form.items() if name.startswith("set:")}
    assert shown.items() >= {"hits": 0, "hex": "0909", "ss": 5, "capacity": 3, "fired": 0}.items()
    assert shown.keys().isdisjoint({"gassed_in", "bvr_at", "strength", "sorties", "flipped", "aborted"})


@both_titles
@pytest.mark.parametrize(
    ("values", "is_sunk"),
    [
        ({"hits": 2}, False),
        ({"hits": 3}, True),
        ({"hits": 2, "capacity": 2}, True),
        ({"hits": 3, "capacity": 4}, False),
        ({"lost": True}, True),
    ],
)
def test_hits_that_reach_the_capacity_sink_it_and_lift_its_marker(title, side, values, is_sunk):
    play = boat(title, side)
    correct(play, "Boat", **values)
    assert (play["Boat"].lost, not play.view().things.by_kind["marker"]) == (is_sunk, is_sunk)


@both_titles
def test_a_lower_capacity_sinks_it_under_correct_a_unit_too(title, side):
    play = boat(title, side)
    play.do(side, "set-hits", unit="Boat", hits=2)
    play.do(side, "edit-unit", unit="Boat", capacity=2)
    assert play["Boat"].lost


@both_titles
def test_it_is_moved_and_raised_with_its_marker(title, side):
    play = boat(title, side)
    correct(play, "Boat", hex="1010", hits=3)
    with pytest.raises(Refusal, match="eliminate it again"):
        correct(play, "Boat", lost=False)
    correct(play, "Boat", lost=False, hits=1)
    assert (where(play.view(), play["Boat"]), play["Boat"].hits, bool(play["Boat"].marker)) == ("1010", 1, True)
    with pytest.raises(Refusal, match="Nothing is different"):
        correct(play, "Boat")


def test_a_division_is_inverted_by_its_seventh_hit_and_turned_back_without_it():
    play = Gulf(TANKS)
    correct(play, "Tanks", hits=7)
    assert play["Tanks"].flipped
    play.do("a", "set-hits", unit="Tanks", hits=6)
    assert not play["Tanks"].flipped


def red_raid():
    war = AirWar()
    war.launch("Fencer")
    war.set("Fencer", hits=1, aborted=True, homeward=True)
    return war, war["Fencer"]


def gulf_raid():
    play = Gulf(US_BASE, PIG, track_sequence=False)
    play.fly("a", "Pig")
    play.set("Pig", hits=1, aborted=True)
    return play, play["Pig"]


@pytest.mark.parametrize("raid", [red_raid, gulf_raid])
@pytest.mark.parametrize("how", ["set-hits", "edit-unit", "umpire"])
def test_an_aborted_aircraft_can_be_corrected(raid, how):
    play, unit = raid()
    if how == "umpire":
        correct(play, unit.name, hits=0, ecm=1)
    else:
        play.do(unit.side, how, unit=unit.name, **{"hits": 0} if how == "set-hits" else {"aborted": False})
    now = play[unit.name]
    assert (now.aborted, getattr(now, "homeward", False), now.task) == (False, False, "strike")
