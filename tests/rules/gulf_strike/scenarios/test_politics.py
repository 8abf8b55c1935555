"""The Global Political Phase, its random events, and what else brings a nation in [Political Events]."""

import pytest

from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.ground import amphibious
from referee.rules.gulf_strike.naval.mines import Minefield
from tests.support.gulf import Gulf
from tests.support.gulf_positions import befall, border, event, painted


def test_an_event_takes_soviet_supply_from_the_fullest_sources():
    play = Gulf(start="gulf-strike-2", box=event("supply", "Soviet Union", -60))
    play.do("a", "apportion-supply", a=50, b=20, c=0)
    assert [befall(play, 1).points("USSR A"), play.points("USSR B"), play.points("USSR D")] == [0, 20, 20]


def test_an_event_changes_income():
    play = befall(Gulf(start="gulf-strike-4", box=event("income", "Iraq", -4)), 1)
    assert play.at("assignment", 2).points("Iraq") == 40 + 10 - 4


def test_an_event_delays_one_nations_reinforcements_without_naming_them():
    units = ("b|Eagle|air|nation=US arrives=2", "b|Tiger|air|arrives=2")
    play = befall(Gulf(*units, start="gulf-strike-2", box=event("delay", "US", 2)), 1)
    assert (play["Eagle"].due, play["Tiger"].due, "Eagle" in play.log("a")) == (4, 2, False)


@pytest.mark.parametrize(("sector", "woken"), [("Kuwait", [True, False]), ("Neutral Territory", [True, True])])
def test_a_flight_activates_the_council_nation_that_it_enters(sector, woken):
    play = Gulf("a|Phantom|air|b=3 hex=1241", start="gulf-strike-1", box=border(sector)).at("initiative-1")
    play.fly("a", "Phantom", to="1243")
    assert [play.nation(name).active for name in ("Kuwait", "Saudi Arabia")] == woken


def test_kuwait_entered_in_turn_one_brings_in_the_council_the_us_and_the_ussr():
    play = Gulf(
        "a|Tanks|ground|role=armor hex=1242",
        start="gulf-strike-1",
        box={("map", "", ""): "area: 1240-1250\nsector Kuwait: 1243-1245"},
    )
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="1243")
    play.at("assignment", 8)
    assert [play.nation(name).due for name in ("Kuwait", "Oman", "US", "USSR")] == [1, 2, 7, 8]
    assert play.nation("USSR").active
    assert play.points("USSR D") == 130


def test_an_event_needs_a_ten_is_rolled_again_if_it_repeats_and_brings_in_pakistan():
    box = {("political-events", "2", "event"): "Two", ("political-events", "2", "brings in"): "France"}
    play = Gulf(start="gulf-strike-1", box=box, political_events=True)
    play.run(lambda t: (t.change(t.one(War), events=(7,)), nations.activate(t, "USSR")))
    play.go_to("end").do("umpire", "next-phase", dice=[9])
    play.go_to("end").do("umpire", "next-phase", dice=[0, 7, 2])
    assert (play.view().one(War).events, play.nation("France").active, play.points("Pakistan")) == ((7, 2), True, 25)
    play.go_to("end").do("umpire", "next-phase", dice=[1])
    assert play.points("Pakistan") == 30


def test_an_event_in_the_turn_of_soviet_activation_comes_too_soon_to_bring_pakistan_in():
    """The event belongs to the Global Political Phase, and the activation to the Military Phase [Scenario 1]."""
    play = Gulf(start="gulf-strike-1", political_events=True).at("end")
    play.run(lambda t: t.change(play.nation("USSR"), due=2))
    play.do("umpire", "next-phase", dice=[10, 1])
    assert (play.nation("USSR").active, play.nation("Pakistan"), play.points("USSR D")) == (True, None, 130)


def test_no_event_brings_a_third_nation_into_scenario_4():
    box = event("none", "") | {("political-events", "1", "brings in"): "Britain"}
    assert not befall(Gulf(start="gulf-strike-4", box=box), 1).nation("Britain")


def test_troops_activate_the_council_nation_that_they_enter_on_the_strategic_map():
    box = painted("sector Oman: H12", area="G10-J13")
    play = Gulf("a|Foot|ground|nation=Iran ma=4 hex=H11", start="gulf-strike-1", box=box).at("initiative-1")
    play.do("a", "move-ground", units=["Foot"], path="H12")
    assert play.nation("Oman").active


def test_fire_on_a_hex_of_a_council_nation_activates_it_whoever_is_there():
    units = ("a|Gunboat|surface|nation=Iran hex=1242", "b|Marines|ground|nation=US hex=1243")
    play = Gulf(*units, start="gulf-strike-1", box=border("Oman"))
    play.run(lambda t: nations.open_fire(t, play["Gunboat"], play["Marines"]))
    assert play.nation("Oman").active


def test_interceptors_activate_the_council_nation_over_which_they_meet_their_target():
    iran = ("a|Field|base|nation=Iran hex=1240", "a|Cat|air|nation=Iran aa=6 ecm=0 capacity=3 ma=4 base=Field")
    us = ("b|Home|base|nation=US hex=1250", "b|Pig|air|nation=US b=8 ecm=0 capacity=3 ma=9 base=Home")
    play = Gulf(*iran, *us, "a|Eye|ewda|nation=Iran hex=1241", start="gulf-strike-1", box=border("Oman"))
    play.run(lambda t: nations.activate(t, "US"))
    play.at("reaction-1").fly("b", "Pig", to="1244")
    play.spot("Pig")
    play.do("a", "intercept", units=["Cat"], anyway=True)
    play.answer("a")
    assert play.nation("Oman").active


def test_a_transport_that_stands_off_a_beach_activates_the_council_nation_whose_coast_it_enters():
    box = painted("clear: 1240-1250", "coast: 1242-1243", "sector Oman: 1243", area="1240-1250")
    play = Gulf("a|Gator|surface|role=amph nation=Iran hex=1242", start="gulf-strike-1", box=box)
    play.run(lambda t: t.then_as("a", amphibious.stand_off, ship=play["Gator"].id, beach="1242"))
    assert (play.marker("Gator").hex, play.nation("Oman").active) == ("1243", True)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("at_once", [True, False])
def test_the_us_may_go_to_war_when_mines_attack_its_ship(at_once, mode):
    """[Scenario 1]"""
    play = Gulf("b|Frigate|surface|nation=US ma=3 capacity=99 hex=N11", start="gulf-strike-1", mode=mode)
    play.run(lambda t: t.add(Minefield(side="a", hex="M10", level=1)))
    play.at("reaction-1").do("b", "move-path", path="M10")
    play.answer("b", joins=at_once)
    if not at_once:
        assert not (play.nation("US").active or play.view("a").one(War).us_attacked)
        play.do("b", "activate-nation")
    assert play.nation("US").active
