"""Bringing air missions home [Air Unit Movement]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters import geography
from tests.support.gulf import EAGLE, PIG, US_BASE, Gulf


def test_a_ferry_goes_twice_as_far_and_at_a_bare_airfield_is_a_ground_target():
    play = Gulf(US_BASE.replace("2010", "A10"), EAGLE).at("initiative-1")
    play.fly("a", "Eagle", mission="ferry", to="A20")
    with pytest.raises(Refusal, match="needs 30 MP to land, and has 20"):
        play.do("a", "land", airfield="A23")
    play.do("a", "land", airfield="A22")
    assert (play["Eagle"].hex, play.knows("b", "Eagle")) == ("A22", True)
    assert not play.at("initiative-2").fields("a", "launch")["units"].choices


@pytest.mark.parametrize("damage", [{"airfield_hits": 3}, {"pressure": 3}])
def test_a_wrecked_or_fallen_airfield_takes_not_even_its_own_aircraft(damage):
    play = Gulf(US_BASE, PIG).at("initiative-1")
    play.fly("a", "Pig")
    play.run(lambda t: geography.mark(t, play["Home"].hex, **damage))
    with pytest.raises(Refusal, match="out of use"):
        play.do("a", "land")


@pytest.mark.parametrize(("flight", "hex"), [(["Pig"], "2013"), (["Pig", "Eagle"], "2016")])
def test_in_a_blind_game_a_path_ends_where_the_last_unit_aborts(flight, hex):
    guns = "b|Guns|ground|role=infantry nation=USSR aa=10 hex=2013"
    box = {("weapon-ranges", "Soviet ground", "AA"): 0}
    play = Gulf(US_BASE, PIG, EAGLE.replace("ecm=3", "ecm=0"), guns, box=box, mode="blind").at("initiative-1")
    marker = play.fly("a", *flight)
    play.spot(*flight)
    play.do("a", "move-path", marker=marker, path="2016", stop=False)
    while play.question("a"):
        play.answer("a")
    assert sum(play[name].aborted for name in flight) == 1
    assert play.marker("Pig").hex == hex


def test_a_mission_that_comes_home_by_itself_does_not_land_on_a_wrecked_airfield():
    """[Hits]"""
    play = Gulf(US_BASE, "a|Spare|base|nation=US hex=2012", PIG).at("initiative-1")
    play.fly("a", "Pig", to="2014")
    play.run(lambda t: geography.mark(t, "2010", airfield_hits=3))
    assert play.at("initiative-2")["Pig"].base == play["Spare"].id


def test_a_ferry_flown_by_landing_alone_meets_soviet_air_defense():
    """[Soviet Air Defense]"""
    box = {("map", "", ""): "area: 2001-2030\nclear: 2001-2030\nsector USSR: 2014-2015"}
    box |= {("soviet-air-defense", "1", "Hits"): 1}
    play = Gulf(US_BASE, "a|Far|base|nation=US hex=2020", PIG, box=box).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    play.do("a", "land", marker="Air A", base="Far", dice=[1])
    assert play["Pig"].hits == 1


def across(country, **options):
    box = {("map", "", ""): f"area: 2001-2030\nclear: 2001-2030\nsector {country}: 2014-2015"}
    units = (US_BASE, "a|Far|base|nation=US hex=2020", PIG)
    play = Gulf(*(line.replace("=US", "=Iran") for line in units), box=box, **options).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    return play


def test_the_way_home_does_not_cross_a_neutral():
    """[Political Events]"""
    with pytest.raises(Refusal, match="China is neutral"):
        across("China").do("a", "land", marker="Air A", base="Far")


def test_the_way_home_brings_a_gulf_council_nation_into_the_war():
    """[Scenario 1]"""
    play = across("Kuwait", start="gulf-strike-1")
    play.do("a", "land", marker="Air A", base="Far")
    assert play.nation("Kuwait").active
