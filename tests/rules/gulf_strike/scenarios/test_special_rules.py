"""The scenarios' set-up and special rules [Scenarios]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.gulf_strike.counters.initiative import Tally
from referee.rules.gulf_strike.scenarios import victory
from tests.support.gulf import Gulf, always
from tests.support.gulf_positions import in_turn, painted


def finish(play):
    """End the present Game-Turn."""
    play.go_to("end").do("umpire", "next-phase")
    return play


@pytest.mark.parametrize(("dice", "hits"), [([6], 0), ([5, 1], 1)])
def test_militia_next_to_us_troops_may_attack_them(dice, hits):
    units = ("b|Militia|ground|nation=Iran quality=militia hex=2010", "b|Marines|ground|nation=US hex=2011")
    play = Gulf(*units, start="gulf-strike-2", box=always(0, 1) | painted("clear: 2011")).at("initiative-3")
    play.do("umpire", "next-phase", dice=dice)
    assert (play["Marines"].hits, play.question("b")) == (hits, None)


def test_scenario_4_starts_iran_worn_and_is_won_by_taking_0235():
    units = ("a|Tanks|ground|role=armor size=division hex=0234", "a|F-4|air|capacity=3", "a|P-3|mpa|capacity=1")
    play = Gulf(*units, start="gulf-strike-4")
    assert (play["Tanks"].flipped, play["Tanks"].hits, play["F-4"].hits, play["P-3"].hits) == (True, 0, 1, 0)
    assert play.site("1239").bridges == ("1140",)
    assert victory.verdict(play.view()) == "A draw"
    in_turn(play, 5).at("initiative-1").do("a", "move-ground", units=["Tanks"], path="0235")
    assert play.points("Iraq") == 0
    finish(play).answer("a")
    assert (play.view("table").one(Turn).result, play.view().one(Turn).over) == ("Victory for Iran.", True)


def test_an_offensive_that_takes_under_three_hits_in_three_turns_takes_its_hex():
    play = Gulf(start="gulf-strike-5-practice")
    for turn in (2, 3, 4):
        play.set("Offensive at C16", hits=3)
        play.set("Offensive at D17", hits=2)
        play.at("assignment", turn)
    assert (play.site("D15").pressure, play.site("D18").pressure) == (0, 3)
    assert (play["South Airbase"].lost, play["Eagle 2"].lost, play["North Airbase"].lost) == (True, True, False)
    assert victory.standing(play.view()) == (1, "marginal")


def test_a_militia_attack_asks_for_terrain_that_the_app_lacks():
    units = ("b|Militia|ground|nation=Iran quality=militia hex=2010", "b|Marines|ground|nation=US hex=2011")
    play = Gulf(*units, start="gulf-strike-2", box=always(0, 1)).at("initiative-3")
    play.do("umpire", "next-phase", dice=[5])
    play.answer("b", terrain="mountain", dice=[1])
    assert (play.site("2011").terrain, play["Marines"].hits) == ("mountain", 1)


@pytest.mark.parametrize("kind", ["ground", "base"])
def test_a_unit_controls_the_objective_in_which_it_sets_up(kind):
    play = Gulf(f"a|Garrison|{kind}|nation=Iran hex=4555", start="gulf-strike-1").at("initiative-1")
    assert play.site("4555").holder == "a"


@pytest.mark.parametrize(("scenario", "last"), [(1, "Z26"), (2, "Z16")])
def test_b52s_have_more_of_the_east_edge_to_enter_by_in_scenario_1(scenario, last):
    play = Gulf("b|B-52|air|nation=US b=9 ma=99", start=f"gulf-strike-{scenario}").at("reaction-1", 2)
    assert list(play.fields("b", "launch", mission="strike", units=["B-52"])["hex"].choices)[-1][0] == last


@pytest.mark.parametrize("place", ["base=Diego", "hex=S22"])
def test_a_b52_that_is_listed_at_diego_garcia_still_enters_by_the_east_edge(place):
    play = Gulf("a|Diego|base|hex=S22", f"a|B-52|air|b=9 ma=99 {place}", start="gulf-strike-5").at("initiative-1")
    play.fly("a", "B-52")
    assert play.marker("B-52").hex == "Z14"


def test_council_ships_are_not_set_up_underway_in_scenario_1():
    play = Gulf("b|Dhow|surface|nation=Oman hex=4458", "b|DD|surface|nation=US hex=S22", start="gulf-strike-1")
    with pytest.raises(Refusal, match="starts In Port"):
        play.do("b", "assign-naval-modes", units=["DD"])
    play.do("b", "assign-naval-modes", units=["Dhow", "DD"])


def test_no_us_aircraft_lands_on_the_soviet_airfield_in_d16():
    play = Gulf("a|Field|base|hex=D15", "a|Eagle|air|aa=8 b=5 ma=6 base=Field", start="gulf-strike-5")
    play.at("initiative-1").fly("a", "Eagle", mission="ferry", to="D16")
    with pytest.raises(Refusal, match="enemy holds the airfield"):
        play.do("a", "land", airfield="D16")


def test_a_hex_that_has_fallen_is_no_us_port():
    play = Gulf("a|DD|surface|mode=in-port hex=D18", start="gulf-strike-5").at("end", 4)
    assert not play["DD"].in_port
    with pytest.raises(Refusal, match="D18 has fallen"):
        play.do("a", "assign-naval-modes", units=["DD"])


SAUDIS = (
    "b|Dhahran|base|nation=Saudi_Arabia hex=2012",
    "b|Eagle|air|nation=Saudi_Arabia aa=8 as=4 capacity=3 ma=6 base=Dhahran",
    "b|AWAC|ewda|model=AWACS nation=Saudi_Arabia hex=2011",
)


@pytest.mark.parametrize(("hex", "is_over_neutral"), [("2013", True), ("2014", False)])
@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_neutral_intercepts_only_aircraft_that_enter_a_neutral_country(mode, hex, is_over_neutral):
    """[Scenario 2]"""
    box = painted("clear: 2010-2020", "sector Saudi Arabia: 2010-2013", "sector Iran: 2014-2020")
    soviets = ("a|Field|base|hex=2020", "a|Bear|air|b=3 capacity=9 ma=6 base=Field")
    play = Gulf(*SAUDIS, *soviets, start="gulf-strike-2", box=box, mode=mode).at("initiative-1")
    marker = play.fly("a", "Bear", to="2015")
    play.spot("Bear")
    play.do("a", "move-path", marker=marker, path=hex)
    if mode == "table":
        with nullcontext() if is_over_neutral else pytest.raises(Refusal, match="neutral"):
            play.do("b", "intercept", units=["Eagle"])
    assert play["Eagle"].sorties_flown == is_over_neutral


def test_a_neutral_intercepts_no_ship():
    """[Scenario 2]"""
    play = Gulf(*SAUDIS, "a|DDG|surface|ma=3 capacity=3 hex=2015", start="gulf-strike-2")
    play.at("initiative-1").do("a", "move-path", path="2014")
    play.spot("DDG")
    with pytest.raises(Refusal, match="neutral"):
        play.do("b", "intercept", target="DDG", units=["Eagle"])


def test_hits_on_a_neutral_cost_nobody_the_initiative():
    """[Initiative; Scenario 2]"""
    play = Gulf("a|Eagle|air|nation=Saudi_Arabia capacity=3", start="gulf-strike-2").at("initiative-1")
    play.run(lambda t: take_hits(t, play["Eagle"], 2))
    assert play.view().one(Tally, "a").hits == 0


def test_only_soviet_fire_brings_the_us_into_scenario_3_early():
    units = ("a|Mirage|air|nation=Iraq as=4", "b|DD|surface|nation=US hex=J12")
    play = Gulf(*units, start="gulf-strike-3").at("initiative-1")
    play.run(lambda t: nations.open_fire(t, play["Mirage"], play["DD"]))
    with pytest.raises(Refusal, match="Nothing has happened"):
        play.do("b", "activate-nation", who=play.nation("US").id)


def test_the_shadowing_cruiser_does_not_let_cv_63_go_by_docking():
    play = Gulf("a|CV-63|surface|ma=4 hex=H14", "b|CG|surface|ma=4 hex=H14", start="gulf-strike-5").at("end")
    with pytest.raises(Refusal, match="CV-63"):
        play.do("b", "assign-naval-modes", units=["CG"])
    play.set("CV-63", lost=True)
    play.do("b", "assign-naval-modes", units=["CG"])


def test_the_only_soviet_cruiser_fires_first_with_three_more_though_the_app_lacks_its_hex():
    ships = ("a|CV-63|surface|nation=US ecm=0 capacity=7", "b|Shadow|surface|role=cg nation=USSR as=4 capacity=3")
    play = Gulf(*ships, start="gulf-strike-5").at("reaction-1")
    play.spot("CV-63", "Shadow")
    play.do("b", "naval-attack", target="CV-63", unit="Shadow", rating="as", dice=[5])
    assert play["CV-63"].hits == 1


@pytest.mark.parametrize(("scenario", "turn", "may_lay"), [(1, 14, False), (2, 30, False), (4, 5, True)])
def test_j9_is_closed_to_minelayers_in_the_last_turn_only_where_the_straits_count(scenario, turn, may_lay):
    play = Gulf("a|Layer|surface|mines=lay ma=4 hex=4556", start=f"gulf-strike-{scenario}").at("initiative-1")
    with nullcontext() if may_lay else pytest.raises(Refusal, match="last Game-Turn"):
        in_turn(play, turn).do("a", "mines", job="lay", hex="J9")
