"""A missile's flight and its warhead [15.1.4-15.1.6, 16.4.3.10, 26.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import adn, hexmarks
from referee.rules.red_strike.norway import Feba
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection.detect import in_reach
from tests.support.fleets import airborne, fire, position, sail

SCUD = "wp Scud ground 1020 role=missile missile=Practice_SSM nation=USSR"
BASE = "nato Bitburg base 1012 capacity=5"
TANKS = "nato Tanks ground 1013 strength=8 reduced=5"
CEDAR = "nato Cedar surface 1010 role=convoy"
BACKFIRE = "wp Backfire air as=9 missile=AS-4 capacity=3"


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


def test_an_anti_radiation_missile_takes_only_adn_sites_and_hqs_and_a_weasel_doubles_it():
    targets = "wp Radar adn 1012", "wp Army ground 1012 role=hq", "wp Rifles ground 1012 strength=4"
    play = position("nato Weasel air b=4 missile=AGM-88B weasel=yes capacity=3", *targets, weasels=True)
    labels = airborne(play, "Weasel", "1010").fields("nato", "missile-strike")["target"].choices
    assert sorted(label.split()[0] for _, label in labels) == ["Army", "Radar"]
    with pytest.raises(Refusal, match="immune"):
        fire(play, "Weasel", "nato", target="Army")
    fire(play, "Weasel", "nato", target="Radar", dice=[10, 60])
    assert play["Radar"].hits == 2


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
    assert [name for _, name, _ in play.rolled()] == ["Patriot" if dice == [7] else "missile"]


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
    assert play.view().one(Feba).hits == {"nato": 2} and play["Hazel"].fired == 1


def test_a_missile_at_a_ship_in_a_city_hex_shifts_world_opinion():
    chart = "area: 0101-2030; sea: 0101-2030; city: 1010; coast: 1010"
    play = airborne(position(BACKFIRE, CEDAR, seen=["Cedar"], initiative="wp", chart=chart), "Backfire", "1024")
    fire(play, "Backfire", target="Cedar", dice=[99])
    assert play.view().one(Tension).opinion == 1


def test_the_ten_mp_of_a_launch_that_nobody_saw_earn_the_enemy_a_new_try():
    """[11.3, 13.2]"""
    alder = "nato Alder surface 1010 role=sag ma=30 missile=Practice_SSM"
    play = position(alder, "wp Flint surface 1014 role=sag", "wp Field base 1016 capacity=5")

    sail(play, "nato", "Alder", hex="1011")
    play.do("wp", "detect", dice=[10])
    sail(play, "nato", "Alder", hex="1010")
    fire(play, "Alder", "nato", target="Field")
    sail(play, "nato", "Alder", hex="1011")
    assert in_reach(play.view(), "wp", play.view().get(Marker, play["Alder"].marker))


@pytest.mark.parametrize(("state", "is_seen"), [("limited", True), ("out", False)])
def test_a_site_that_is_out_of_service_does_not_see_a_launch(monkeypatch, state, is_seen):
    """[13.2]"""
    monkeypatch.setattr(adn, "state", lambda world, site: state)
    play = position(BACKFIRE, CEDAR, "nato Radar adn 1030", seen=["Cedar"], initiative="wp")
    fire(airborne(play, "Backfire", "1024"), "Backfire", target="Cedar")
    while play.question("nato"):
        play.answer("nato")
    assert play["Backfire"].detected == is_seen
