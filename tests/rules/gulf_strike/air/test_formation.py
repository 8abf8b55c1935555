"""Who is with a flight, and how it takes fire that is not simultaneous [Abort; Hits]."""

from fractions import Fraction

import pytest

from referee.rules.gulf_strike.air import anti_air
from referee.rules.gulf_strike.counters.units import Marker, Unit
from tests.support.gulf import CRUISER, EAGLE, PIG, US_BASE, Gulf

JAMMER = "a|Jammer|air|nation=US b=1 ecm=9 capacity=3 ma=9 base=Home"
OVERHEAD = {("weapon-ranges", "Soviet air defense", "AA"): 0}


def with_the_jammer_hit(second_gun):
    guns = [f"b|SAM {n}|adn|nation=USSR aa=6 hex={hex}" for n, hex in enumerate(("2014", second_gun), 1)]
    play = Gulf(US_BASE, PIG, JAMMER, *guns, box=OVERHEAD).at("initiative-1")
    play.fly("a", "Pig", "Jammer", to="2014")
    play.spot("Pig", "Jammer")
    play.do("b", "anti-air", units=["SAM 1"], dice=[6, 10])
    play.answer("a", units=["Jammer"])
    return play


def test_no_unit_takes_a_second_hit_until_each_has_taken_one():
    """[Ground-Air Combat]"""
    play = with_the_jammer_hit("2014")
    play.do("b", "anti-air", dice=[6, 10])
    assert (play["Jammer"].hits, play["Pig"].hits, play.question("a")) == (1, 1, None)


def test_a_unit_that_has_aborted_lends_no_ecm_in_later_hexes_and_lands_with_the_rest():
    """[Abort] With no ECM left in the flight, no ECM die is rolled."""
    play = with_the_jammer_hit("2016")
    play.do("a", "move-path", path="2016")
    play.do("b", "anti-air", dice=[6])
    assert play["Pig"].hits == 1
    assert not play.at("end")["Jammer"].marker


def test_the_odds_of_anti_air_fire_allow_for_the_ecm_that_a_hit_takes_off():
    """[Hits] AA 6 hits 50 times in 100 against ECM 5, and 54 times against ECM 4."""
    guns = [f"b|SAM {n}|adn|nation=USSR aa=6 hex=2014" for n in (1, 2)]
    play = Gulf(US_BASE, PIG.replace("ecm=0", "ecm=5"), *guns).at("initiative-1")
    play.fly("a", "Pig", to="2014")
    play.spot("Pig")
    view = play.view("b")
    values = {"marker": view.theirs(Marker)[0].id, "units": [play["SAM 1"].id, play["SAM 2"].id], "drm": 0}
    assert dict(anti_air.anti_air.forecast(view, values).outcomes)["2 hits"] == Fraction(50 * 54, 10_000)


def test_the_hits_of_shots_that_follow_one_another_are_shared_equally():
    """[Hits] The owner picks who takes the first and the third, but not the fourth."""
    guns = [f"b|SAM {n}|adn|nation=USSR aa=6 hex=2014" for n in range(4)]
    play = Gulf(US_BASE, PIG, PIG.replace("Pig", "Sow"), *guns).at("initiative-1")
    play.fly("a", "Pig", "Sow", to="2014")
    play.spot("Pig", "Sow")
    play.run(lambda t: [t.change(gun, aa=10) for gun in t.all(Unit, "b")])
    play.do("b", "anti-air")
    while play.question("a"):
        play.answer("a", units=["Pig"])
    assert (play["Pig"].hits, play["Sow"].hits) == (2, 2)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_unit_that_has_aborted_detects_nothing_from_later_hexes(mode):
    """[Abort]"""
    sure = {("detection", "F-15 v surface", "3"): 10, ("detection", "US air v surface", "range"): -1}
    play = Gulf(US_BASE, EAGLE, PIG, CRUISER.replace("2030", "2016"), box=sure, mode=mode).at("initiative-1")
    marker = play.fly("a", "Pig", escort=["Eagle"])
    play.do("a", "move-path", marker=marker, path="2012", anyway=True)
    play.set("Eagle", aborted=True, hits=1)
    play.do("a", "move-path", marker=marker, path="2013", anyway=True)
    if mode == "table":
        assert "detectors" not in (play.fields("a", "detect") or {})
    assert not play["Cruiser"].detected
