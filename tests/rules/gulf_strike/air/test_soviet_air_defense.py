"""Flights into the USSR or over the Caspian [Soviet Air Defense]."""

from tests.support.gulf import EAGLE, PIG, US_BASE, Gulf


def test_soviet_air_defense_rolls_once_a_unit_and_mission():
    box = {
        ("map", "", ""): "area: 2001-2040\nsector USSR: 2012-2020",
        ("soviet-air-defense", "9", "Hits"): 1,
        ("soviet-air-defense", "1", "Hits"): 0,
    }
    play = Gulf(US_BASE, EAGLE, PIG, box=box).at("initiative-1")
    play.fly("a", "Pig", escort=["Eagle"])
    play.do("a", "move-path", path="2015", dice=[1, 9])
    assert (play["Eagle"].hits, play["Pig"].hits) == (0, 1)
