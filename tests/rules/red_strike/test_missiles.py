"""The Missile Table and its launchers [15.1.4-15.1.6, 16.4.3.10, 26.4, 30.19]."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.counters import markers
from tests.support.fleets import position, supply
from tests.support.play import quick_roll

SCUD = "wp Scud ground 1020 role=missile missile=Practice_SSM nation=USSR"
BASE = "nato Bitburg base 1012 capacity=5"
TANKS = "nato Tanks ground 1013 strength=8 reduced=5"
CEDAR = "nato Cedar surface 1010 role=convoy"
BACKFIRE = "wp Backfire air as=9 missile=AS-4 capacity=3"


def fire(play, unit="Scud", side="wp", **fields):
    play.do(side, "missile-strike", unit=unit, **fields)


def airborne(play, name, hex):
    play.run(lambda t: markers.new_marker(t, [t.change(play[name], task="strike")], "Air", hex, mission="strike"))
    return play


@given(st.integers(1, 100), st.booleans())
def test_a_percentage_is_the_chance_less_twenty_without_recon(number, unscouted):
    game = game_named("red-strike")
    odds = procedure_odds(game, game.procedures["missile"], {"number": number, "unscouted": unscouted}, {})
    assert sum(p for result, p in odds.outcomes if result["hit"]) == Fraction(max(0, number - 20 * unscouted), 100)


@pytest.mark.parametrize(("dice", "hits"), [([5, 4], 1), ([6], 0), ([5, 3], 0)])
def test_a_rating_takes_two_without_recon_and_goes_by_the_track(dice, hits):
    assert quick_roll("missile", dice, number=7, die="d10", unscouted="yes", ecm=4)["hits"] == hits


@pytest.mark.parametrize(
    ("target", "die", "hits"), [("Bitburg", 50, 1), ("Bitburg", 0, 0), ("Tanks", 30, 1), ("Tanks", 31, 0)]
)
def test_only_units_are_harder_to_hit_without_recon(target, die, hits):
    play = position(SCUD, BASE, TANKS, initiative="wp")
    fire(play, target=target, dice=[die])
    assert (play[target].hits, play[target].flipped) == (hits, False)


def test_the_firer_picks_a_reconnoitred_target_in_a_stack_but_cannot_destroy_an_hq():
    play = position(SCUD, TANKS, "nato HQ ground 1013 role=hq hits=2", initiative="wp")
    play.run(lambda t: hexmarks.mark_recon(t, "wp", play["HQ"]))
    for _ in range(2):
        fire(play, target="HQ", dice=[50])
    assert (play["HQ"].hits, play["HQ"].lost, play["Tanks"].hits) == (3, False, 0)


def test_a_missile_unit_is_removed_after_its_third_shot():
    play = position(SCUD, BASE, initiative="wp")
    for shot in range(3):
        assert not play["Scud"].lost, shot
        fire(play, target="Bitburg", dice=[99])
    assert play["Scud"].lost


def test_with_stocks_it_fires_once_and_reloads_for_four_points():
    play = position(SCUD, BASE, initiative="wp", missile_stocks=True)
    fire(play, target="Bitburg", dice=[99])
    with pytest.raises(Refusal, match="out of missiles"):
        fire(play, target="Bitburg")
    before = supply(play.go_to("end"), "wp")
    play.do("wp", "reload-lrmu")
    assert (before - supply(play, "wp"), play["Scud"].fired) == (4, 0)


def test_the_books_frontline_and_reserve_launchers_fire_in_their_own_segments():
    lance = "nato Lance ground 1014 role=missile missile=Practice_SSM mode=reserve"
    play = position(SCUD, lance, initiative="wp")
    fire(play, target="Lance", dice=[99])
    with pytest.raises(Refusal, match="does not fire in this segment"):
        fire(play, "Lance", "nato", target="Scud")
    fire(play.go_to("reaction-1"), "Lance", "nato", target="Scud", dice=[30])
    assert play["Scud"].lost


def test_range_interdiction_and_a_city():
    play = position(SCUD, initiative="wp")
    with pytest.raises(Refusal, match="reaches 10 hexes"):
        fire(play, hex="1009")
    fire(play, hex="1010", city=True, dice=[50])
    assert hexmarks.interdicted(play.view(), "1010") and play.view().one(Tension).opinion == 1


def test_a_nuclear_warhead_needs_release_and_scores_by_its_magnitude():
    play = position(SCUD, TANKS, initiative="wp")
    with pytest.raises(Refusal, match="no release"):
        fire(play, target="Tanks", warhead="small")
    fire(play, target="Tanks", warhead="small", anyway=True, dice=[60])
    assert play["Tanks"].hits == 4


def test_a_chemical_warhead_grounds_a_base():
    play = position(SCUD, BASE, "nato Eagle air aa=8 base=Bitburg", initiative="wp")
    fire(play, target="Bitburg", warhead="chemical", dice=[60])
    if play.question("nato"):
        play.answer("nato", nbc="no")
    assert (play["Eagle"].sorties, play["Bitburg"].hits) == (0, 0)


@pytest.mark.parametrize(("die", "hits"), [(57, 1), (58, 0)])
def test_the_books_as4_hits_57_times_in_100_at_14_hexes_and_is_not_seen(die, hits):
    play = airborne(position(BACKFIRE, CEDAR, seen=["Cedar"], initiative="wp"), "Backfire", "1024")
    fire(play, "Backfire", target="Cedar", recon=True, dice=[die])
    assert play["Cedar"].hits == hits and "Backfire" not in play.log("nato")
    assert play.fields("wp", "missile-strike") is None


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


def test_an_anti_radiation_missile_takes_only_adn_sites_and_hqs_and_a_weasel_doubles_it():
    targets = "wp Radar adn 1012", "wp Army ground 1012 role=hq", "wp Rifles ground 1012 strength=4"
    play = position("nato Weasel air b=4 missile=AGM-88B weasel=yes capacity=3", *targets, weasels=True)
    labels = airborne(play, "Weasel", "1010").fields("nato", "missile-strike")["target"].choices
    assert sorted(label.split()[0] for _, label in labels) == ["Army", "Radar"]
    with pytest.raises(Refusal, match="immune"):
        fire(play, "Weasel", "nato", target="Army")
    fire(play, "Weasel", "nato", target="Radar", dice=[10, 60])
    assert play["Radar"].hits == 2


def test_an_unknown_missile_is_entered_once_on_the_form():
    play = position(SCUD.replace("Practice_SSM", "SS-21"), BASE, initiative="wp")
    row = {"cell:targets": "ground", "cell:range": 8, "cell:die": "d100", "cell:HE": 40, "cell:hits": 2}
    fire(play, **row, target="Bitburg", dice=[40])
    fire(play, target="Bitburg", dice=[41])
    assert play["Bitburg"].hits == 2


@pytest.mark.parametrize(("advanced", "dice", "hits"), [(True, [7], 0), (True, [8, 1], 1), (False, [1], 1)])
def test_patriot_stops_seven_in_ten_in_the_advanced_game(advanced, dice, hits):
    play = position(SCUD, BASE + " patriot=yes", initiative="wp", advanced=advanced)
    fire(play, target="Bitburg", dice=dice)
    assert play["Bitburg"].hits == hits


@pytest.mark.parametrize(
    ("hq", "formation", "dice"), [("1015", "3AD", [7]), ("1016", "3AD", [99]), ("1015", "8ID", [99])]
)
def test_patriot_covers_its_own_formation_in_command_range(hq, formation, dice):
    battery = f"nato HQ ground {hq} role=hq size=division formation=3AD patriot=yes"
    play = position(SCUD, battery, f"{TANKS} formation={formation}", initiative="wp", advanced=True)
    fire(play, target="Tanks", dice=dice)
    assert ("Patriot" in play.last()) == (dice == [7])


def test_under_damage_assessment_the_firer_cannot_tell_a_hit_from_a_miss():
    logs = []
    for die in (1, 99):
        play = position(SCUD, BASE, initiative="wp", hidden_damage=True)
        fire(play, target="Bitburg", dice=[die])
        logs.append((play.log("wp"), play.view("wp").things.by_id, play["Bitburg"].hits))
    assert logs[0][:2] == logs[1][:2] and (logs[0][2], logs[1][2]) == (1, 0)


def test_a_ships_missiles_and_guns_score_on_the_feba():
    ships = "nato Hazel surface P21 missile=Practice_cruise", "nato Oak surface P23 b=4"
    play = position(*ships, advanced=True)
    fire(play, "Hazel", "nato", hex="P23", dice=[70])
    play.do("nato", "shell-feba", dice=[4])
    assert "NATO has 2 hits on the FEBA" in play.last() and play["Hazel"].fired == 1


def test_a_missile_at_a_ship_in_a_city_hex_shifts_world_opinion():
    chart = "area: 0101-2030; sea: 0101-2030; city: 1010; coast: 1010"
    play = airborne(position(BACKFIRE, CEDAR, seen=["Cedar"], initiative="wp", chart=chart), "Backfire", "1024")
    fire(play, "Backfire", target="Cedar", dice=[99])
    assert play.view().one(Tension).opinion == 1
