"""Ground units and ships firing at aircraft [Ground-Air Combat; Naval-Air Combat]."""

import pytest

from tests.support.gulf import CRUISER, PIG, SOVIET_BASE, US_BASE, Gulf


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
