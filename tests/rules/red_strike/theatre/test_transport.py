"""Theatre transport, and a transport and its cargo [11.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.hits import take_hits
from tests.support.fleets import allowance_left, position, sail
from tests.support.ground import settle

PARAS = "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne"
MARINES = "nato Marines ground 1010 role=infantry strength=6 reduced=4 lift=marine"
COAST = "area: 0101-2020; sea: 0101-2020; clear: 0116-2020; port: 1010; coast: 1015"


def test_the_books_mechanized_division_uses_six_re():
    play = position("nato Mech ground 1010 role=armor size=division strength=9 lift=marine")
    play.do("nato", "sealift", units=["Mech"], each_turn=7)
    assert allowance_left(play, "sea") == 1


def test_theatre_transport_counts_halves_needs_a_base_and_is_reset():
    units = PARAS + " size=battalion", MARINES, "nato Home base 1010 capacity=3", "nato Away base 1818 capacity=3"
    play = position(*units, chart="area: 0101-2020; clear: 0101-2020")
    with pytest.raises(Refusal, match="1817 has no working"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1817", each_turn=1)
    play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)
    with pytest.raises(Refusal, match=r"takes 1 RE, and 0\.5 remain"):
        play.do("nato", "theatre-transport", units=["Marines"], hex="1818")
    assert (play["Paras"].hex, play["Paras"].moved_in, allowance_left(play.go_to("supply", 2), "theatre")) == (
        "1818",
        1,
        1,
    )


def test_a_hit_on_the_transport_flips_its_troops_and_costs_lift_for_good():
    play = position(PARAS)
    play.do("nato", "airlift", units=["Paras"], each_turn=3)
    assert "Paras" not in play.last("wp")
    play.run(lambda t: take_hits(t, play["Transport aircraft"], 1))
    play.do("nato", "drop", hex="1030", dice=[7])
    assert (play["Paras"].hex, play["Paras"].flipped, play["Paras"].hits) == ("1030", True, 1)
    assert not play.knows("nato", "Transport aircraft") and allowance_left(play.go_to("supply", 2), "air") == 2


def test_hits_on_an_undetected_transport_show_on_its_troops_only_when_they_land():
    play = position(MARINES, chart=f"{COAST}; zone Channel: 0111-2015")
    play.do("wp", "set-mine-level", zone="Channel", level=3)
    play.do("nato", "sealift", each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1015", dice=[3])
    assert play["Marines"].hits == 0
    play.do("nato", "land-troops")
    assert (play["Marines"].hits, play["Marines"].hex) == (1, "1015")


def test_theatre_transport_to_a_base_that_a_hidden_unit_holds_moves_nobody_and_is_no_free_look():
    """It goes only to a base under friendly control [11.4.1]."""
    bases = "nato Home base 1010 capacity=3", "nato Away base 1818 capacity=3", "nato Rear base 0303 capacity=3"
    play = position(MARINES, *bases, "wp Army ground 1818 role=hq", hidden_hqs=True)
    play.do("nato", "theatre-transport", units=["Marines"], hex="1818", each_turn=1)
    assert play.knows("nato", "Army") and play["Marines"].hex == "1010"
    assert allowance_left(play, "theatre") == 0
    with pytest.raises(Refusal, match="has moved"):
        play.do("nato", "theatre-transport", units=["Marines"], hex="0303")


@pytest.mark.parametrize("enemy", ["base", "adn"])
def test_theatre_transport_does_not_go_to_the_enemys_installations(enemy):
    """[11.4.1]"""
    play = position(PARAS, f"wp Theirs {enemy} 1818")
    with pytest.raises(Refusal, match="enemy holds 1818"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)


def test_theatre_transport_does_not_go_to_a_captured_city():
    """[11.4.1]"""
    play = position(PARAS)
    play.do("wp", "take-objective", what="city", hex="1818")
    with pytest.raises(Refusal, match="enemy holds 1818"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)


def test_no_theatre_transport_leaves_an_air_base_that_is_out_of_supply():
    """[8.2, 11.4]"""
    play = position(PARAS, "nato Home base 1010", "nato Away base 1818", chart="area: 0101-2020; clear: 0101-2020")
    play.set("Home", supply="out")
    with pytest.raises(Refusal, match="out of supply"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)


def repulsed_onto_a_base(*more):
    units = PARAS + " mode=reserve", "wp Tanks ground 1011 role=armor strength=40", "nato Away base 1818", *more
    play = position(*units, "nato Home base 0910", chart="area: 0101-2020; clear: 0101-2020", initiative="wp")
    play.set("Paras", mode="reserve")
    play.do("wp", "repulse", target="Paras", units=["Tanks"])
    settle(play)
    assert play["Paras"].hex == "0910"
    return play.go_to("reaction-1")


def test_troops_that_are_repulsed_onto_a_base_wait_for_the_next_movement_phase():
    """[11.4.1]"""
    play = repulsed_onto_a_base()
    with pytest.raises(Refusal, match="began this Movement Phase in 1010"):
        play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)
    play.go_to("reaction-2").do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)
    assert play["Paras"].hex == "1818"


def test_troops_that_are_repulsed_from_one_base_to_another_may_fly_at_once():
    """[11.4.1]"""
    play = repulsed_onto_a_base("nato Front base 1010")
    play.do("nato", "theatre-transport", units=["Paras"], hex="1818", each_turn=1)
    assert play["Paras"].hex == "1818"
