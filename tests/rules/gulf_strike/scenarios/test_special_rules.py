"""The scenarios' set-up and special rules [Scenarios]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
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


def test_a_unit_controls_the_objective_in_which_it_sets_up():
    play = Gulf("a|Garrison|ground|nation=Iran hex=4555", start="gulf-strike-1").at("initiative-1")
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
