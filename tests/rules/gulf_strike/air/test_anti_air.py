"""Ground units and ships firing at aircraft [Ground-Air Combat; Naval-Air Combat]."""

import pytest

from referee.rules.gulf_strike.air import anti_air
from tests.support.gulf import CRUISER, PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf


def test_air_defense_fires_first_only_if_it_has_detected():
    for dice, base_hits in (([1, 1], 0), ([10, 6, 1], 1)):
        play = Gulf(US_BASE, PIG, SOVIET_BASE).at("initiative-1")
        play.fly("a", "Pig", to="2020")
        play.do("a", "strike", target="Field", terrain="rough", dice=dice)
        assert (play["Field"].hits, play["Pig"].hits, play["Pig"].aborted) == (base_hits, 1, True)


@pytest.mark.parametrize(("arm", "die", "hits"), [(False, 2, 1), (False, 3, 0), (True, 1, 1), (True, 2, 0)])
def test_arm_lowers_air_defense_to_one_at_least(arm, die, hits):
    play = Gulf(US_BASE, PIG, "b|SAM|adn|aa=2 hits=2 hex=2016", arm=arm).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[die])
    assert play["Pig"].hits == hits
    assert play.fields("b", "anti-air") is None


def test_a_ship_fires_at_aircraft_once_until_they_leave_its_range():
    play = Gulf(US_BASE, PIG, CRUISER).at("initiative-1")
    play.fly("a", "Pig", to="2028")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[10])
    assert "Cruiser" not in play.log("a")
    play.do("a", "move-path", path="2029")
    assert play.fields("b", "anti-air") is None
    play.do("a", "move-path", path="2022 2028")
    assert play.fields("b", "anti-air")


def test_the_second_gun_meets_the_ecm_that_the_first_ones_hit_has_left():
    """[Ground-Air Combat; Hits]"""
    guns = [f"b|SAM {n}|adn|nation=USSR aa=6 hex=2016" for n in (1, 2)]
    play = Gulf(US_BASE, PIG.replace("ecm=0", "ecm=4"), *guns).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[6, 10, 6, 3])
    assert play["Pig"].hits == 2


def test_a_ground_unit_fires_again_in_a_hex_that_the_flight_enters_again():
    """[Ground-Air Combat]"""
    box = {("weapon-ranges", "Soviet air defense", "AA"): 1}
    play = Gulf(US_BASE, PIG, "b|SAM|adn|nation=USSR aa=6 hex=2016", box=box).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[10])
    play.do("a", "move-path", path="2017 2016")
    assert anti_air.shots_open(play.view(), play.marker("Pig")) == {play["SAM"].id: ["2016", "2017"]}


def test_a_ship_does_not_fire_twice_at_one_passage_of_its_range():
    """[Naval-Air Combat]"""
    play = Gulf(US_BASE, PIG, CRUISER).at("initiative-1")
    play.fly("a", "Pig")
    play.spot("Pig")
    play.do("a", "move-path", path="2040")
    play.do("b", "anti-air", dice=[10])
    play.do("a", "move-path", path="2041")
    assert play.fields("b", "anti-air") is None


def test_ships_do_not_fire_at_aircraft_in_a_combat_phase():
    """[Naval-Air Combat]"""
    play = Gulf(US_BASE, PIG, TANKS, RIFLES, CRUISER.replace("2030", "2016"), start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("initiative-support-1").fly("a", "Pig", to="2015")
    play.spot("Pig")
    assert play.fields("b", "anti-air") is None


def test_a_ship_whose_range_is_not_entered_may_fire_at_an_interceptor_that_stands_off():
    """[Naval-Air Combat]"""
    field = "b|Field|base|nation=USSR hex=2020"
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=9 base=Field mode=interception"
    ship = "a|Frigate|surface|nation=US aa=5 capacity=3 ma=4 hex=2023"
    box = {("detection", "US surface v air", "2"): 10}
    play = Gulf(field, backfire, ship, practice=False, box=box).at("initiative-1")
    play.spot("Frigate")
    play.do("a", "move-path", path="2022")
    play.do("b", "intercept", units=["Backfire"], dice=[1])
    play.answer("a", units=["Frigate"], dice=[1])
    assert (play["Backfire"].hits, play["Frigate"].hits) == (1, 0)


def past_a_ship_with_no_hex():
    play = Gulf("a|Home|base|nation=US", PIG, CRUISER.replace(" hex=2030", "")).at("initiative-1")
    play.fly("a", "Pig")
    play.spot("Pig", "Cruiser")
    play.do("b", "anti-air", units=["Cruiser"], dice=[10])
    return play


def test_the_players_judge_whether_a_flight_is_back_in_a_range_that_the_app_cannot_measure():
    """[Naval-Air Combat]"""
    play = past_a_ship_with_no_hex()
    play.do("b", "anti-air", units=["Cruiser"], dice=[1])
    assert play["Pig"].hits == 1


def test_a_ship_with_no_hex_has_its_chance_at_the_flight_home():
    """[Naval-Air Combat]"""
    play = past_a_ship_with_no_hex()
    play.do("a", "interdict", hex="2020")
    play.run(lambda t: t.change(play.marker("Pig"), offered="asked"))
    play.do("a", "land")
    play.do("b", "anti-air", units=["Cruiser"], dice=[1])
    play.let_pass("b")
    assert play["Pig"].hits == 1
