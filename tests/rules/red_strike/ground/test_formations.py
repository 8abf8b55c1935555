"""Combat formations [10.1, 15.3, 15.5.2.2]."""

import pytest

from referee.rules.red_strike.battlefield.battles import Battle
from tests.support.ground import (
    column_shifts,
    die_modifier,
    engage,
    fight,
    front,
    odds_column,
    options_of,
    strengths,
    supply,
)

SECOND = "wp,Pink,ground,armor,1111,4,2,regiment,3 Army,,,USSR"


@pytest.mark.parametrize(
    ("defense", "support", "column", "cost"),
    [
        ("ac", "artillery", "5-1", 0),
        ("hd", "nbc", "4-1", 2),
        ("hd", "artillery", "3-1", 2),
        ("dd", "artillery", "2-1", 4),
    ],
)
def test_defensive_formations(defense, support, column, cost):
    play = front()
    play.set("V Corps HQ", support=[support])
    assert odds_column(engage(play, "ha", defense)) == column
    assert supply(play, "nato") == 500 - cost


def test_the_app_asks_for_support_when_its_hexes_are_out_of_date():
    play = front()
    play.set("Red", hex="1910")
    play.set("3 Army HQ", support=["artillery"])
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    play.answer("wp", stack1="da", artillery=True)
    play.answer("nato")
    assert die_modifier(play) == 3


def test_out_of_supply_halves_strength_and_bars_formations():
    play = front()
    play.set("Red", supply="out")
    play.do("wp", "ground-attack", target="Blue")
    assert options_of(play, "wp") == ["ac", "more"]
    play.answer("wp")
    play.answer("nato")
    assert (strengths(play), odds_column(play)) == ((7.5, 6), "1-1")


def test_a_stack_that_cannot_pay_advances_to_contact():
    play = engage(front(SECOND, wp_supply=5), ["da", "ha"], attackers=["Red", "Pink"])
    assert list(play.view().all(Battle)[0].formations) == ["da", "ac", "ac"]
    assert supply(play, "wp") == 1


def test_only_a_deliberate_assault_stacks_nine():
    more = "\n".join(f"wp,{name},ground,armor,1110,9,6,division,3 Army" for name in ("Two", "Three"))
    play = front(more)
    play.do("wp", "ground-attack", target="Blue")
    assert options_of(play, "wp") == ["ac", "da", "more"]
    assert strengths(engage(front(more), "da")) == (99, 6)

    play = engage(front(more), "ac")
    play.answer("wp", units=["Red", "Two", "Three"])
    assert (strengths(play), odds_column(play)) == ((24, 6), "4-1")


def test_the_defender_chooses_the_terrain():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp")
    play.answer("nato", stack1="more")
    play.answer("nato", terrain="river")
    assert play.view().all(Battle)[0].terrain == "river"
    assert odds_column(play) == odds_column(engage(front(), terrain="river")) != odds_column(engage(front()))


@pytest.mark.parametrize(("hex", "is_asked"), [("1009", True), ("1008", False)])
def test_a_ship_within_a_hex_may_give_artillery_support(hex, is_asked):
    play = front(f"nato,Frigate,surface,sag,{hex}")
    play.set("Frigate", b=2)
    play.do("wp", "ground-attack", target="Blue")
    assert ("artillery" in [field.name for field in play.question("nato").fields]) == is_asked


def test_an_independent_unit_has_any_hqs_artillery_but_no_deliberate_formation():
    """[2.2, 15.3.3]"""
    play = front()
    play.set("Red", formation="")
    play.set("3 Army HQ", support=["artillery"])
    play.do("wp", "ground-attack", target="Blue")
    assert options_of(play, "wp") == ["ac", "ha", "more"]
    play.answer("wp", stack1="ha")
    play.answer("nato")
    assert die_modifier(play) == 2


def test_units_that_retreated_in_take_no_place_among_the_six_that_fight():
    """[10.1, 15.6.1]"""
    more = """
    nato,Two,ground,armor,1010,30,20,division
    nato,Rear,ground,infantry,0910,3,2,brigade
    wp,West,ground,armor,0810,4,2,regiment
    """
    play = front(more, defender="R")
    play.set("Blue", size="division", strength=30)
    fight(play, attackers=["Red"]).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0910", hex2="0910")
    play.answer("wp", advance="stay")
    engage(play, target="Rear", attackers=["West"])
    assert play.question("nato") is None
    assert strengths(play) == (4, 3)


@pytest.mark.parametrize(("hex", "is_near"), [("0710", True), ("0110", False)])
def test_the_chain_runs_through_an_hq_that_has_yet_to_arrive(hex, is_near):
    """[2.2, 15.3.5, 15.5.3.3]"""
    play = front("nato,8ID HQ,ground,hq,1010,1,,division,8ID,V Corps,artillery,,,GT3")
    play.set("Blue", formation="8ID")
    play.set("V Corps HQ", hex=hex, support=("artillery",))
    play.do("wp", "ground-attack", target="Blue")
    assert ("dd" in options_of(play, "nato")) == is_near
    play.answer("wp")
    play.answer("nato", stack1="hd")
    assert column_shifts(play) == ([-1, -1] if is_near else [-1])


def test_a_unit_that_retreated_into_a_hex_calls_no_artillery_for_it():
    """[15.1.3, 15.6.1]"""
    more = """
    nato,Rear,ground,armor,0911,2,1,brigade,Far
    nato,Far HQ,ground,hq,0711,1,,corps,Far,,none
    wp,Pink,ground,armor,0912,4,2,regiment
    """
    play = front(more, defender="R")
    play.set("V Corps HQ", support=["artillery"])
    fight(play, attackers=["Red"]).answer("nato", way="0h1r")
    play.answer("nato", route="other")
    play.answer("nato", hex1="0911")
    play.answer("wp", advance="stay")
    assert column_shifts(engage(play, defense="hd", target="Rear")) == [-1]


def test_a_unit_that_stands_aside_calls_no_artillery():
    """[10.1, 15.1.3]"""
    more = """
    wp,Two,ground,armor,1110,9,6,division,3 Army
    wp,Guest,ground,armor,1110,4,2,regiment,8 Army
    wp,8 Army HQ,ground,hq,1310,1,,army,8 Army,,artillery
    """
    play = engage(front(more))
    play.answer("wp", units=["Red", "Two"])
    play.answer("wp")
    assert play.question("wp").title == "Give the word"
    assert die_modifier(play) == 0
