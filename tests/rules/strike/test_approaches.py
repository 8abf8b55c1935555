"""What a tapped enemy offers, in both Strike games."""

from referee.engine.map.map_layers import approaches
from tests.support.air import AirWar
from tests.support.gulf import CRUISER, DESTROYER, PIG, RIFLES, US_BASE, Gulf
from tests.support.play import named

FLEETS = """
    wp Kara surface hex=1019 b=4 as=6 ecm=3 capacity=3
    wp Kresta surface hex=1060 b=4 as=6 ecm=3 capacity=3
    nato Knox surface hex=1019 aa=2 ecm=3 capacity=3
"""


def offered(game, side, name):
    view = game.view(side)
    found = approaches(view, named(view, name))
    return {each.heading: each for each in found if each.heading in ("Air strike", "Naval attack", "Bombardment")}


def test_an_air_strike_has_its_odds_and_cost_and_its_values_fly_it():
    game = Gulf(US_BASE, f"{PIG} mode=offensive", RIFLES).at("initiative-1")
    strike = offered(game, "a", "Rifles")["Air strike"]
    assert strike.note == "90% to hit · 1 striker, 2 SP"  # B 8, +1 in clear terrain [Air-Ground Combat]
    game.do("a", strike.action, **strike.values)
    assert "Air strike" not in offered(game, "a", "Rifles")


def test_nothing_is_offered_in_the_enemys_segment():
    assert not offered(AirWar(), "nato", "Guards")


def test_only_ships_in_range_that_have_yet_to_fire_are_offered():
    war = AirWar(FLEETS)
    war.set("Knox", detected=True)
    assert offered(war, "wp", "Knox")["Naval attack"].title == "Kara"
    assert offered(war, "wp", "Tanks")["Bombardment"].title == "Kara"  # [17.5]
    assert "Bombardment" not in offered(war, "wp", "Home")
    war.set("Kara", attacked_in=1)
    assert list(offered(war, "wp", "Knox")) == ["Air strike"]  # [17.3]


def test_a_gulf_strike_ship_is_offered_with_its_best_weapon():
    game = Gulf(DESTROYER, CRUISER).at("initiative-1")
    game.spot("Cruiser")
    assert offered(game, "a", "Cruiser")["Naval attack"].values["rating"] == "as"
