"""Alliances, political events, and the reinforcements that have rules of their own."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.printed import CITIES
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.scenarios import politics
from referee.rules.gulf_strike.territory import alliances
from tests.support.gulf import Gulf

HEAD = "b|Head|supply-head|hex=S22"


def border(country):
    return {("map", "", ""): f"area: 1240-1250\nclear: 1240-1250\nsector {country}: 1243-1245"}


def befall(play, event):
    play.run(lambda t: t.then_as("a", politics.institute, event=event))
    return play


def event(effect, country, amount=0):
    cells = {"brings in": "nobody", "effect": effect, "country": country, "amount": amount}
    return {("political-events", "1", column): value for column, value in cells.items()}


def third_turn(play):
    play.run(lambda t: t.change(t.one(Turn), number=2, phase="end"))
    play.do("umpire", "next-phase")
    return play


@pytest.mark.parametrize(("country", "is_open"), [("Afghanistan", True), ("Pakistan", False), ("China", False)])
def test_troops_enter_neither_a_neutral_nor_a_friend_of_the_enemy(country, is_open):
    play = Gulf("a|Tanks|ground|role=armor hex=1242", start="gulf-strike-2", box=border(country)).at("initiative-1")
    if not is_open:
        with pytest.raises(Refusal, match=country):
            play.do("a", "move-ground", units=["Tanks"], path="1243")
    play.do("a", "move-ground", units=["Tanks"], path="1243", anyway=not is_open)
    assert play["Tanks"].hex == "1243"


def test_an_event_closes_a_country_even_to_aircraft():
    box = border("India") | event("neutral", "india")
    play = befall(Gulf("a|Bear|air|b=3 hex=1241", start="gulf-strike-2", box=box), 1).at("initiative-1")
    assert alliances.leanings(play.view("table"))["India"] == alliances.NEUTRAL
    with pytest.raises(Refusal, match="India is neutral"):
        play.fly("a", "Bear", to="1243")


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


def test_council_ships_start_scenario_1_in_port():
    play = Gulf("b|Dhow|surface|nation=Oman hex=4458", "b|DD|surface|nation=US hex=S22", start="gulf-strike-1")
    assert (play["Dhow"].in_port, play["DD"].in_port) == (True, False)


def test_the_7th_mab_arrives_once_from_turn_3_in_a_port_that_no_enemy_watches():
    play = Gulf(HEAD, "a|Picket|surface|nation=USSR hex=4458", start="gulf-strike-1")
    assert not play.fields("b", "land-7th-mab")
    third_turn(play).spot("Picket")
    assert not play.fields("a", "land-7th-mab")
    with pytest.raises(Refusal, match="before the US is at war"):
        play.do("b", "land-7th-mab", hex="1244")
    play.run(lambda t: nations.activate(t, "US"))
    with pytest.raises(Refusal, match="Picket has 4458"):
        play.do("b", "land-7th-mab", hex="4458")
    play.do("b", "land-7th-mab", hex="1244", strength=5)
    assert [play[name].hex for name in ("7th MAB", "7 Air Defense", "7th MAB Truck")] == ["1244"] * 3
    assert (play["7th MAB"].strength, play.fields("b", "land-7th-mab")) == (5, None)


def test_the_7th_mab_is_lost_for_good_with_the_supply_head():
    play = Gulf(HEAD, start="gulf-strike-1")
    play.do("b", "set-hits", unit="Head", hits=3)
    play.at("assignment", 4)
    assert (play["Head"].lost, play.fields("b", "land-7th-mab")) == (False, None)


@pytest.mark.parametrize(("taken", "raised"), [(0, 16), (3, 14)])
def test_iran_raises_a_brigade_in_each_city_that_it_holds_on_turn_3_up_to_sixteen(taken, raised):
    play, lost = Gulf(start="gulf-strike-2"), list(CITIES)[:taken]
    play.run(lambda t: [geography.mark(t, hex, holder="a") for hex in lost])
    with pytest.raises(Refusal):
        third_turn(play).answer("b", cities=list(CITIES))
    play.answer("b", strength=2)
    militia = play.view("a").all(Unit, "b")
    assert {(unit.size, unit.quality, unit.strength) for unit in militia} == {("brigade", "militia", 2)}
    assert len({unit.hex for unit in militia} - set(lost)) == len(militia) == raised
