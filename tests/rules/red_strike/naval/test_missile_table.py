"""The Missile Table, and a missile's reach [15.1.4, 17.3.1]."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from referee.rules.red_strike.naval import missile_table
from tests.support.fleets import airborne, fire, position
from tests.support.play import quick_roll

SCUD = "wp Scud ground 1020 role=missile missile=Practice_SSM nation=USSR"
BASE = "nato Bitburg base 1012 capacity=5"
CEDAR = "nato Cedar surface 1010 role=convoy"
BACKFIRE = "wp Backfire air as=9 missile=AS-4 capacity=3"


@given(st.integers(1, 100), st.booleans())
def test_a_percentage_is_the_chance_less_twenty_without_recon(number, unscouted):
    game = game_named("red-strike")
    odds = procedure_odds(game, game.procedures["missile"], {"number": number, "unscouted": unscouted}, {})
    assert sum(p for result, p in odds.outcomes if result["hit"]) == Fraction(max(0, number - 20 * unscouted), 100)


@pytest.mark.parametrize(("dice", "hits"), [([5, 4], 1), ([6], 0), ([5, 3], 0)])
def test_a_rating_takes_two_without_recon_and_goes_by_the_track(dice, hits):
    assert quick_roll("missile", dice, number=7, die="d10", unscouted="yes", ecm=4)["hits"] == hits


@pytest.mark.parametrize(("hex", "land"), [("1025", ""), ("1024", "; coast: 0117-2017")])
def test_an_anti_ship_missile_falls_short_by_a_hex_or_for_a_coast_in_the_way(hex, land):
    play = position(BACKFIRE, CEDAR, seen=["Cedar"], initiative="wp", chart=f"area: 0101-2030; sea: 0101-2030{land}")
    with pytest.raises(Refusal, match="reaches 14 hexes"):
        fire(airborne(play, "Backfire", hex), "Backfire", target="Cedar")


def test_it_may_zigzag_round_an_island_and_a_near_launcher_is_detected():
    ships = "wp Granite surface 1012 missile=Practice_ASM capacity=5", CEDAR
    play = position(*ships, seen=["Cedar"], initiative="wp", chart="area: 0101-2030; sea: 0101-2030; clear: 1011")
    play.do("wp", "naval-attack", rating="Practice ASM", dice=[5])
    assert (play["Cedar"].hits, play["Granite"].fired) == (1, 1) and play.knows("nato", "Granite")


def test_an_unknown_missile_is_entered_once_on_the_form():
    play = position(SCUD.replace("Practice_SSM", "SS-21"), BASE, initiative="wp")
    row = {"cell:targets": "ground", "cell:range": 8, "cell:die": "d100", "cell:HE": 40, "cell:hits": 2}
    fire(play, **row, target="Bitburg", dice=[40])
    fire(play, target="Bitburg", dice=[41])
    assert play["Bitburg"].hits == 2


@pytest.mark.parametrize(("between", "reaches"), [("sea", True), ("clear", False)])
def test_on_the_strategic_map_too_an_anti_ship_missile_keeps_to_the_sea(between, reaches):
    """[17.3.1]"""
    view = position("nato Oak surface C3", chart=f"area: A1-H9; {between}: C4").view()
    assert (
        missile_table.reaches(view, missile_table.Missile("Shipwreck", "naval", 20, "d10", 0, {}), "C3", "C5")
        == reaches
    )


@pytest.mark.parametrize(
    ("land", "reach", "reaches"),
    [("", 19, True), ("1802", 19, False), ("1802", 20, True), ("1800", 30, False), ("D16", 30, False)],
)
@pytest.mark.parametrize("ends", [("D15", "1804"), ("1804", "D15")])
def test_between_the_maps_too_an_anti_ship_missile_keeps_to_the_sea(land, reach, reaches, ends):
    """[17.3.1, 22.2]"""
    chart = "area: A1-H20; area: 1500-2010" + (f"; clear: {land}" if land else "")
    view = position("nato Oak surface D15", chart=chart).view()
    assert (
        missile_table.reaches(view, missile_table.Missile("Shipwreck", "naval", reach, "d10", 0, {}), *ends) == reaches
    )
