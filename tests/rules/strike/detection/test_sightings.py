"""Naming the hex of an enemy marker, at one board."""

import pytest

from referee.engine.errors import Refusal
from tests.support.air import MISS, AirWar
from tests.support.gulf import CRUISER, DESTROYER, PIG, US_BASE, Gulf

FLEETS = "wp Victor submarine hex=2030 ma=40\nnato Boat submarine nation=US hex=2010"


def horn():
    return Gulf(start="gulf-strike-5-practice").at("initiative-1")


@pytest.mark.parametrize("die", [1, 10])
def test_a_try_in_a_hex_that_a_flight_passed_leaves_its_path_and_fuel(die):
    play = horn()
    play.fly("a", "Warthog 1", to="C15 C16")
    play.do("b", "detect", marker="Air A", hex="C15", others=["Moss"], range=2, dice=[die])
    flight = play.marker("Warthog 1")
    assert (flight.hex, flight.spent) == ("C16", 20)
    assert not play.question("a")
    play.at("end")
    assert not play["Warthog 1"].lost


def test_the_range_is_from_the_hex_that_was_passed():
    play = Gulf(US_BASE, PIG, CRUISER).at("initiative-1")
    play.fly("a", "Pig", to="2025 2015")
    # The rulebook's example: a Soviet ship needs 6 at 5 hexes, and reaches 11.
    play.do("b", "detect", marker="Air A", hex="2025", dice=[6])
    assert (play["Pig"].detected, play.marker("Pig").hex, play.marker("Pig").spent) == (True, "2015", 25)


def test_a_flight_with_no_path_yet_still_pays_from_its_base():
    play = Gulf(US_BASE, PIG, CRUISER).at("initiative-1")
    play.fly("a", "Pig")
    play.do("b", "detect", marker="Air A", hex="2025", dice=[10])
    play.do("a", "move-path", path="2028")
    assert play.marker("Pig").spent == 18


@pytest.mark.parametrize("agree", ["no", "yes"])
def test_a_submarine_is_not_where_the_enemy_says(agree):
    play = horn()
    named = {"marker": f"a:{play.marker('Hunter Elm').name}", "hex": "L15"}
    with pytest.raises(Refusal, match="is in I15, and has not passed through L15"):
        play.do("b", "detect", **named)
    play.do("b", "detect", **named, anyway=True, dice=[])
    play.answer("a", agree=agree, dice=[1] if agree == "yes" else [])
    assert (play.marker("Hunter Elm").hex, play["Hunter Elm"].detected) == ("I15", agree == "yes")


def test_k16_does_not_move_a_submarine_in_i15():
    play = horn()
    with pytest.raises(Refusal, match="is in I15"):
        play.do("b", "detect", marker=f"a:{play.marker('Hunter Elm').name}", hex="K16")
    assert play.marker("Hunter Elm").hex == "I15"


def test_a_ship_cannot_be_sought_on_its_way_once_the_segment_is_over():
    play = Gulf(DESTROYER.replace("2031", "2001"), CRUISER.replace("2030", "2060")).at("initiative-1")
    play.do("a", "move-path", path="2010")
    with pytest.raises(Refusal, match="has not passed"):
        play.at("reaction-1").do("b", "detect", hex="2005", others=["Cruiser"])


@pytest.mark.parametrize("slip", [{"range": 0}, {"anyway": True}], ids=["a nearer range", "a second try"])
def test_a_try_that_the_app_would_not_allow_waits_for_the_owner(slip):
    play = Gulf("a|Boat|submarine|nation=US hex=2022", CRUISER).at("initiative-1")
    play.do("a", "move-path", path="2023")
    play.do("b", "detect", dice=[10])
    play.do("b", "detect", others=["Cruiser"], dice=[], **slip)
    play.answer("a", agree="no", dice=[])
    assert not play.knows("b", "Boat")


def test_in_red_strike_a_flight_is_sought_and_fired_at_on_its_way_and_stays_where_its_owner_put_it():
    war = AirWar()
    war.launch("Fitter")
    war.fly("Fitter", "1014")
    war.do("nato", "detect", hex="1018", detectors=["HQ"], dice=[MISS])
    assert war.marker("Fitter").hex == "1014"
    war.spot("Fitter")
    war.do("nato", "anti-air", hex="1020", units=["Tanks"], dice=[MISS])
    assert war.marker("Fitter").hex == "1014"


def test_in_red_strike_a_submarine_is_not_where_the_enemy_says():
    war = AirWar(FLEETS)
    with pytest.raises(Refusal, match="is in 2030"):
        war.do("nato", "detect", hex="2010")
    assert war.marker("Victor").hex == "2030"


def test_in_red_strike_a_ship_that_sailed_to_no_given_hex_is_where_the_enemy_says():
    war = AirWar(FLEETS)
    war.do("wp", "sail", anyway=True)
    war.do("nato", "detect", hex="2010", dice=[MISS])
    assert war.marker("Victor").hex == "2010"
