"""The countries that take no part, and whom they let in [Political Events]. Borders come from a painted map."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.territory import alliances
from tests.support.gulf import EAGLE, US_BASE, Gulf
from tests.support.gulf_positions import befall, border, event, painted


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


@pytest.mark.parametrize(
    ("scenario", "side", "nation", "country", "may_enter"),
    [
        (2, "b", "US", "Pakistan", True),
        (2, "b", "Iran", "Pakistan", False),
        (4, "a", "Iran", "Iraq", True),
        (4, "a", "Iran", "Kuwait", False),
        (4, "b", "Iraq", "Syria", False),
        (4, "b", "Iraq", "Turkey", False),
    ],
)
def test_a_scenario_closes_countries_of_its_own(scenario, side, nation, country, may_enter):
    """[Scenario 2; Scenario 4]"""
    foot = f"{side}|Foot|ground|nation={nation} ma=4 hex=1242"
    play = Gulf(foot, start=f"gulf-strike-{scenario}", box=border(country))
    play.at("initiative-1" if side == "a" else "reaction-3", 2)
    with nullcontext() if may_enter else pytest.raises(Refusal, match="is neutral"):
        play.do(side, "move-ground", units=["Foot"], path="1243")


@pytest.mark.parametrize(("nation", "turn", "reason"), [("US", 2, ""), ("US", 1, "Pakistan"), ("Iran", 2, "Pakistan")])
@pytest.mark.parametrize("kind", ["air", "surface"])
def test_pakistan_lends_its_airfields_and_ports_to_the_us_alone_once_it_is_at_war(kind, nation, turn, reason):
    """[Scenario 2]"""
    box = {("map", "", ""): "area: N5-N9\ncoast: N5-N9\nsector Pakistan: N7"}
    play = Gulf(f"b|Guest|{kind}|nation={nation} ma=4 hex=N7", start="gulf-strike-2", box=box)
    play.at("reaction-1" if kind == "air" else "end", turn)
    if kind == "air":
        play.fly("b", "Guest", mission="ferry", to="N8")
    with pytest.raises(Refusal, match=reason) if reason else nullcontext():
        if kind == "air":
            play.do("b", "land", airfield="N7")
        else:
            play.do("b", "assign-naval-modes", units=["Guest"])


def test_no_ewda_is_placed_over_a_neutral():
    with pytest.raises(Refusal, match="China is neutral"):
        Gulf("a|Moss|ewda|nation=USSR hex=1241", box=border("China")).do("a", "place-ewda", hex="1243")


def test_before_the_ussr_is_at_war_its_aircraft_only_scout_the_operational_map():
    """[Scenario 1]"""
    bases = ("a|Field|base|nation=USSR hex=M6", "a|Host|base|nation=Iran hex=7237")
    play = Gulf(*bases, "a|Bear|air|nation=USSR b=2 ma=4 base=Field", start="gulf-strike-1").at("initiative-1")
    with pytest.raises(Refusal, match="before it is at war"):
        play.do("a", "launch", mission="ferry", units=["Bear"], path="7237")
    play.do("a", "launch", mission="patrol", units=["Bear"], path="7237")
    with pytest.raises(Refusal, match="before it is at war"):
        play.do("a", "land", base="Host")


@pytest.mark.parametrize(
    ("scenario", "country", "may_enter"),
    [(4, "Kuwait", False), (4, "Turkey", False), (4, "Iraq", True), (1, "Madagascar", True)],
)
@pytest.mark.parametrize("kind", ["air", "surface"])
def test_a_neutrals_coast_is_open_except_in_scenario_4(kind, scenario, country, may_enter):
    """[Scenario 4]"""
    box = {("map", "", ""): f"area: 1240-1250\ncoast: 1240-1250\nsector {country}: 1243-1245"}
    play = Gulf(f"a|Guest|{kind}|nation=Iran ma=3 hex=1242", start=f"gulf-strike-{scenario}", box=box)
    play.at("initiative-1")
    if kind == "air":
        play.fly("a", "Guest", mission="patrol")
    with nullcontext() if may_enter else pytest.raises(Refusal, match="is neutral"):
        play.do("a", "move-path", path="1243")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_mission_that_is_left_aloft_does_not_fly_home_over_a_neutral(mode):
    play = Gulf(US_BASE, EAGLE, box=painted("clear: 1910-2220", "sector China: 2012"), mode=mode).at("initiative-1")
    marker = play.fly("a", "Eagle", to="2110 2114 2014")
    with pytest.raises(Refusal, match="China is neutral"):
        play.do("a", "next-phase")
    play.do("a", "move-path", marker=marker, path="2114 2110")
    play.do("a", "next-phase")


@pytest.mark.parametrize(("scenario", "may_enter"), [(1, True), (2, True), (4, False)])
def test_the_neutral_territory_is_open_except_in_scenario_4(scenario, may_enter):
    """[Political Events; Scenario 4]"""
    play = Gulf("a|Foot|ground|ma=4 hex=1242", start=f"gulf-strike-{scenario}", box=border("Neutral Territory"))
    with nullcontext() if may_enter else pytest.raises(Refusal, match="is neutral"):
        play.at("initiative-1").do("a", "move-ground", units=["Foot"], path="1243")
