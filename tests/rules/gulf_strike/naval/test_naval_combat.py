"""Ships against ships and against the shore [Naval-Naval Combat; Naval-Ground Combat; Interception]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import CRUISER, DESTROYER, Gulf


def test_the_shadow_follows_the_carrier_and_fires_first_at_three_more():
    """Only box 0 scores, so a Hit shows that the die equalled the rating."""
    box = {("combat-track", "air-naval", str(n)): 0 for n in range(1, 13)}
    play = Gulf(start="gulf-strike-5-practice", box=box).at("initiative-1")
    play.set("CV-63", ecm=0)
    play.do("a", "move-path", marker=play.marker("CV-63").name, path="I17")
    assert play.marker("Cruiser Granite").hex == "I17"
    with pytest.raises(Refusal, match="until a Soviet unit attacks"):
        play.do("a", "naval-attack", target="Cruiser Granite", unit="CV-63")
    play.at("reaction-1")
    for hits, rating in enumerate((7 + 3, 7), 1):
        play.do("b", "naval-attack", target="CV-63", unit="Cruiser Granite", rating="as", dice=[rating])
        while question := play.question("a"):
            play.answer("a", **({"rating": "hold"} if "fire back" in question.title else {}))
        assert play["CV-63"].hits == hits


def test_a_ship_bombards_the_shore_by_the_formula_and_is_not_fired_at():
    play = Gulf(DESTROYER, "b|Guns|ground|role=artillery aa=9 hex=2032").at("initiative-1")
    play.do("a", "naval-attack", target="Guns", unit="Destroyer", terrain="clear", dice=[4])
    assert (play["Guns"].hits, play["Destroyer"].hits, play["Destroyer"].detected) == (1, 0, False)


def test_an_attack_costs_a_strategic_point_and_a_fire_and_the_reply_is_simultaneous():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.spot("Destroyer")
    play.do("a", "naval-attack", rating="as", dice=[1])
    play.answer("b", rating="as", dice=[7])
    assert (play["Cruiser"].hits, play["Destroyer"].hits, play["Destroyer"].spent, play["Cruiser"].spent) == (
        1,
        1,
        10,
        0,
    )
    play.do("a", "naval-attack", rating="as", dice=[10])
    play.answer("b", rating="hold")
    assert [value for value, _ in play.fields("a", "naval-attack")["rating"].choices] == ["b"]
    with pytest.raises(Refusal, match="has 0"):
        play.do("a", "naval-attack")


@pytest.mark.parametrize(("rating", "dice", "is_found"), [("as", [10, 1], False), ("b", [10, 1], True)])
def test_guns_in_the_same_hex_reveal_a_ship_and_missiles_do_not(rating, dice, is_found):
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "move-path", path="2030")
    play.do("a", "naval-attack", rating=rating, dice=dice)
    assert (play["Destroyer"].detected, "Destroyer" in play.log("b"), play.question("b")) == (is_found, is_found, None)


def test_a_ship_intercepts_a_moving_ship_with_one_attack():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Destroyer")
    with pytest.raises(Refusal, match="nothing to intercept"):
        play.do("b", "naval-attack", rating="as")
    play.do("a", "move-path", path="2032")
    play.do("b", "naval-attack", rating="as", dice=[10, 10])
    with pytest.raises(Refusal, match="has had its move"):
        play.do("b", "naval-attack", rating="as")
