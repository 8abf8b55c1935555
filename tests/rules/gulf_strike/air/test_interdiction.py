"""Air strikes on an empty hex [Interdiction]."""

import pytest

from tests.support.gulf import CRUISER, PIG, US_BASE, Gulf
from tests.support.gulf_positions import intercepted


@pytest.mark.parametrize(("dice", "is_placed"), [(None, True), (([10, 10], [5]), True), (([10, 10], [6]), False)])
def test_interdiction_is_automatic_unless_the_unit_is_attacked_in_the_hex(dice, is_placed):
    play, marker = intercepted("Eagle")
    if dice:
        play.do("b", "intercept", target=marker, units=["MiG 1"])
        play.answer("b", dice=dice[0])
    play.do("a", "interdict", dice=dice[1] if dice else [])
    if not dice:
        play.let_pass("b", dice=[])
    assert play.site("2016").interdicted == is_placed


def test_a_unit_that_is_hit_cannot_interdict():
    play, marker = intercepted("Eagle")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 1, 10])
    assert play.fields("a", "interdict") is None


def test_interdicting_does_not_detect_a_flight():
    """[Detection] Only an attack on a unit does."""
    play = Gulf(US_BASE, PIG).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.do("a", "interdict", dice=[])
    assert (play.site("2016").interdicted, play.knows("b", "Pig")) == (True, False)


def test_a_ships_fire_does_not_make_interdiction_need_a_roll():
    """[Interdiction]"""
    play = Gulf(US_BASE, PIG, CRUISER.replace("2030", "2017")).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[10])
    play.do("a", "interdict", dice=[])
    play.let_pass("b", dice=[])
    assert play.site("2016").interdicted


@pytest.mark.parametrize(("there", "dice"), [(False, []), (True, [8])])
def test_a_flight_with_no_hex_rolls_only_if_it_was_attacked_in_the_target_hex(there, dice):
    play = Gulf("a|Home|base|nation=US", PIG, "b|SAM|ground|role=air-defense nation=USSR aa=1").at("initiative-1")
    marker = play.fly("a", "Pig")
    play.spot("Pig")
    play.do("b", "anti-air", marker=marker, units=["SAM"], dice=[9])
    play.do("a", "interdict", marker=marker, hex="2020")
    play.let_pass("b")
    play.answer("a", there=there, dice=dice)
    assert play.site("2020").interdicted


def test_a_gun_whose_range_is_not_known_may_have_fired_only_on_the_way():
    play = Gulf(US_BASE, PIG, "b|SAM|ground|role=air-defense nation=USSR aa=1 hex=2013", practice=False)
    play.at("initiative-1").fly("a", "Pig")
    play.spot("Pig")
    play.do("a", "move-path", path="2020")
    play.do("b", "anti-air", units=["SAM"], dice=[9])
    play.do("a", "interdict")
    play.let_pass("b", dice=[])
    play.answer("a", there=False, dice=[])
    assert play.site("2020").interdicted
