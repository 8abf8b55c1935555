"""Zones of Control, and the hexes that ground units may enter, as far as the app knows where units are."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import RIFLES, TANKS, Gulf, always
from tests.support.gulf_positions import painted


def test_zones_of_control_and_interdiction():
    play = Gulf(TANKS, RIFLES).at("initiative-1")
    play.run(lambda t: t.change(play.site("2013"), interdicted=True))
    play.do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Tanks"].spent == 1 + 1 + 2
    assert not play.site("2013").interdicted
    play = Gulf(TANKS.replace("2014", "2013"), f"{RIFLES} formation=hasty-defense").at("initiative-1")
    with pytest.raises(Refusal, match="must stop in 2014"):
        play.do("a", "move-ground", units=["Tanks"], path="2014 2114")


def test_a_unit_controls_no_hex_that_it_could_not_enter():
    box = painted("mountain: 2015") | {("terrain", "mountain", "armor MP"): "0"}
    play = Gulf(f"{TANKS} formation=hasty-defense", RIFLES, box=box).at("reaction-3")
    play.do("b", "move-ground", units=["Rifles"], path="2016")
    assert play["Rifles"].hex == "2016"


@pytest.mark.parametrize(("formation", "spent"), [("movement-to-contact", 2), ("hasty-defense", 3)])
def test_a_city_first_entered_with_the_move_takes_the_city_zone(formation, spent):
    """In a city the practice chart turns a fluid zone into none, and a locking one into a fluid one."""
    play = Gulf(TANKS.replace("2014", "2013"), f"{RIFLES} formation={formation}").at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2014 2013", in_2014="city")
    assert play["Tanks"].spent == spent


def test_terrain_first_entered_with_the_move_keeps_out_the_zone_of_a_unit_that_it_bars():
    box = {("terrain", "town", "armor MP"): "0"}
    play = Gulf(f"{TANKS} formation=hasty-defense", RIFLES.replace("2015", "2016"), box=box).at("reaction-3")
    play.do("b", "move-ground", units=["Rifles"], path="2015 2016", in_2015="town")
    assert play["Rifles"].spent == 2


def _at_the_pakistani_border(*others):
    """A US truck has British troops aboard, to whom Pakistan is closed [Scenario 2]."""
    units = ("b|Truck|ground|role=truck nation=US ma=8 hex=2015", "b|Foot|ground|nation=Britain hex=2015", *others)
    box = painted("clear: 1910-2220", "sector Pakistan: 2016") | always(0, 1)
    play = Gulf(f"{TANKS} formation=deliberate-assault", *units, start="gulf-strike-2", box=box)
    play.set("Foot", hex="", aboard="ground", base=play["Truck"].id)
    return play


def test_a_truck_does_not_withdraw_into_a_country_that_is_closed_to_its_load():
    play = _at_the_pakistani_border().at("reaction-3", 2)
    with pytest.raises(Refusal, match="cannot enter 2016"):
        play.do("b", "withdraw", units=["Truck"], hex="2016")


def test_a_truck_does_not_retreat_into_a_country_that_is_closed_to_its_load():
    play = _at_the_pakistani_border("b|Guard|ground|nation=US hex=2015").at("initiative-1", 2)
    play.do("a", "declare-combat", target="Guard", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert {way for way, _ in play.question("b").fields[0].choices} == {"stand", "1916", "2116"}
