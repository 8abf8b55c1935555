"""Air strikes on ground and naval targets [Air-Ground Combat; Air-Naval Combat]."""

from fractions import Fraction

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import strikes
from referee.rules.gulf_strike.counters.units import Unit
from tests.support.gulf import CRUISER, EAGLE, ONE_HIT_A_BOX, PIG, RIFLES, TANKS, US_BASE, Gulf, rolled


@pytest.mark.parametrize(("dice", "box"), [((8,), None), ((3, 9), 4), ((3, 2), 2), ((7, 3), None), ((0,), None)])
def test_the_track(dice, box):
    assert rolled("track", *dice, rating=7, ecm=4)["box"] == box


@pytest.mark.parametrize(
    ("dice", "fields", "box"),
    [
        ((7, 4), {"rating": 7, "ecm": 4}, 0),
        ((6, 3), {"rating": 7, "ecm": 4}, 0),
        ((7, 0), {"rating": 7, "ecm": 10}, 0),
        ((0,), {"rating": 10}, 0),
        ((1,), {"rating": 0}, None),
        ((7,), {"rating": 7, "drm": 1}, None),
        ((1,), {"rating": 14, "drm": -2}, 15),
    ],
)
def test_the_edges_of_the_track(dice, fields, box):
    result = rolled("track", *dice, box=ONE_HIT_A_BOX, target="naval", **fields)
    assert result == {"box": box, "hits": int(box is not None)}


def test_a_flight_does_not_strike_in_the_enemys_segment():
    """[Sequence of Play; Air Unit Missions]"""
    play = Gulf(US_BASE, PIG, RIFLES).at("initiative-1")
    play.fly("a", "Pig", to="2015")
    with pytest.raises(Refusal, match="your own Movement"):
        play.at("reaction-1").do("a", "strike", target="Rifles")


@pytest.mark.parametrize(("phase", "strikes"), [("reaction-support-1", 0), ("initiative-support-1", 1)])
def test_only_a_strike_in_the_attackers_own_support_segment_adds_to_its_die(phase, strikes):
    """[Ground-Ground Combat]"""
    play = Gulf(US_BASE, PIG, TANKS, RIFLES, start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.fly("a", "Pig", to="2015")
    play.spot("Pig")
    play.at(phase)
    if not strikes:
        with pytest.raises(Refusal, match="your own Movement and Close Air Support"):
            play.do("a", "strike", target="Rifles")
    play.do("a", "strike", target="Rifles", anyway=not strikes, dice=[8])
    assert (play["Rifles"].hits, play["Combat at 2015"].attack_strikes) == (1, strikes)


def over_a_cruiser(*flight, ecm):
    cruiser = CRUISER.replace("aa=6", "").replace("ecm=0", f"ecm={ecm}")
    play = Gulf(US_BASE, *flight, cruiser).at("initiative-1")
    names = [line.split("|")[1] for line in flight]
    play.spot("Cruiser")
    play.do("a", "launch", mission="strike", units=names, path="2030")
    play.spot(*names)
    return play


def test_the_second_aircraft_meets_the_ecm_that_the_first_ones_hit_has_left():
    """[Air-Naval Combat; Hits] Box 0 and an ECM die of 3 is off the track against ECM 4, and a Hit against 3."""
    play = over_a_cruiser(PIG, PIG.replace("Pig", "Sow"), ecm=4)
    play.do("a", "strike", target="Cruiser", rating="as", dice=[6, 10, 6, 3])
    assert play["Cruiser"].hits == 2


def test_an_aircraft_without_the_chosen_rating_attacks_with_its_other():
    """[Air-Naval Combat] The F-15 has no ASM Rating, and a Bombardment Rating of 5."""
    play = over_a_cruiser(PIG, f"{EAGLE} mode=offensive", ecm=0)
    play.do("a", "strike", target="Cruiser", rating="as", dice=[5, 6])
    assert play["Cruiser"].hits == 2


def test_the_odds_allow_for_the_ecm_that_a_hit_takes_off_a_ship():
    """[Hits] ASM 6 hits 50 times in 100 against ECM 5, and 54 times against ECM 4."""
    play = over_a_cruiser(PIG, PIG.replace("Pig", "Sow"), ecm=5)
    values = {"marker": play["Pig"].marker, "target": play.view("a").theirs(Unit)[0].id, "rating": "as", "bonus": 0}
    odds = dict(strikes.strike.forecast(play.view("a"), values).outcomes)
    assert odds["2 hits"] == Fraction(50 * 54, 10_000)


def test_an_airfield_is_bombarded_with_no_airbase_on_it():
    """[Air Unit Missions; Repair]"""
    play = Gulf(US_BASE, PIG, "b|Strip|installation|role=airfield hex=2015").at("initiative-1")
    play.fly("a", "Pig", to="2015")
    play.do("a", "strike", target="Strip", dice=[1])
    assert (play.site("2015").airfield_hits, play["Strip"].hits) == (2, 0)


def test_a_missile_strike_is_made_from_the_range_given_where_the_app_lacks_the_hexes():
    """A Tu-26 reaches 18 hexes, and a US ship detects it within 12 [Inter-Map Combat; Detection]."""
    carrier = "a|CV-63|surface|nation=US aa=5 ecm=0 capacity=7 ma=4"
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=30 base=Field"
    play = Gulf(carrier, "b|Field|base|nation=USSR", backfire).at("reaction-1")
    play.spot("CV-63")
    marker = play.fly("b", "Backfire")
    with pytest.raises(Refusal, match="out of range"):
        play.do("b", "strike", marker=marker, target="CV-63", range=19)
    play.do("b", "strike", marker=marker, target="CV-63", range=18)
    play.let_pass("a", dice=[8])
    assert (play["CV-63"].hits, play["Backfire"].hits) == (1, 0)
