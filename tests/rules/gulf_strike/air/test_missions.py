"""Launching and flying air missions [Air Unit Missions; Air Unit Movement; Air Supply]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import missions
from tests.support.gulf import CARRIER, EAGLE, PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf
from tests.support.gulf_positions import intercepted

PROWLER = "a|Prowler|air|model=E-6 nation=US ecm=9 capacity=2 ma=6 base=Home"


def test_a_strike_costs_two_and_an_escort_one_and_a_carrier_nothing():
    intruder = "a|Intruder|air|model=A-6 nation=US b=8 capacity=3 ma=6 base=CV-63"
    play = Gulf(US_BASE, EAGLE, PIG, CARRIER, intruder).at("initiative-1")
    play.fly("a", "Pig", escort=["Eagle"])
    with pytest.raises(Refusal, match="conclude its mission"):
        play.fly("a", "Intruder")
    play.do("a", "land")
    play.fly("a", "Intruder")
    assert play.points("US") == 37


def test_aircraft_entered_with_no_base_or_nation_can_fly():
    play = Gulf("a|Jet|air|b=5 hex=2010").at("initiative-1")
    play.fly("a", "Jet", to="2012")
    play.do("a", "land")
    assert (play["Jet"].sorties, play["Jet"].hex, play["Jet"].lost) == (1, "2010", False)


def test_the_enemy_never_sees_the_mission_marker():
    play, _ = intercepted("Pig", escort=["Eagle"])
    assert not any(
        getattr(thing, "mission", "") or getattr(thing, "task", "") for thing in play.view("b").things.by_id.values()
    )


def test_a_refuelled_su24_has_range_eight_for_four_points():
    play = Gulf(SOVIET_BASE, "b|Fencer|air|nation=USSR b=7 ma=4 base=Field", refuelling=True).at("reaction-1")
    before = play.points("USSR A")
    play.fly("b", "Fencer", refuel=True)
    assert (missions.fuel(play["Fencer"], play.marker("Fencer")), before - play.points("USSR A")) == (80, 4)


def test_an_av8b_flies_from_a_depot_and_uses_it_up():
    harrier, depots = PIG.replace("F-111", "AV-8B"), [f"a|Dump {n}|depot|nation=US hex=201{n}" for n in (2, 3)]
    play = Gulf(US_BASE, harrier, *depots, mobile_supply=True).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    play.do("a", "land", marker="Air A", base="Dump 2")
    play.at("initiative-1", 2).fly("a", "Pig")
    assert (play["Dump 2"].lost, play.points("US")) == (True, 39)
    assert play.fields("a", "land")["base"].default == play["Home"].id
    play.do("a", "land", marker="Air A", base="Dump 3")
    assert not play.at("initiative-2").fields("a", "launch")["units"].choices


def test_an_aircraft_with_no_anti_air_rating_is_no_escort():
    """[Air Unit Missions]"""
    play = Gulf(US_BASE, f"{EAGLE} mode=offensive", PIG, PIG.replace("Pig", "Sow")).at("initiative-1")
    escorts = play.fields("a", "launch", mission="strike", units=["Pig"])["escort"].choices
    assert [id for id, _ in escorts] == [play["Eagle"].id]


def test_an_aircraft_in_interception_mode_flies_no_offensive_mission():
    """[Air Unit Modes]"""
    play = Gulf(US_BASE, f"{PIG} mode=interception").at("initiative-1")
    with pytest.raises(Refusal, match="not in Offensive mode"):
        play.do("a", "launch", unready=["Pig"])


def test_only_bombers_fly_in_a_close_air_support_segment():
    """[Sequence of Play]"""
    play = Gulf(US_BASE, PIG.replace("b=8", ""), TANKS, RIFLES, start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    with pytest.raises(Refusal, match="Only Bombardment Strikes"):
        play.at("initiative-support-1").fly("a", "Pig")


def at_a_depot(*units):
    harriers = [PIG.replace("F-111", "AV-8B").replace("Pig", name) for name in ("Pig", "Sow")]
    play = Gulf(US_BASE, *harriers, "a|Dump|depot|nation=US hex=2012", *units, mobile_supply=True).at("initiative-1")
    play.fly("a", "Pig", "Sow", mission="ferry")
    play.do("a", "land", base="Dump")
    return play.at("initiative-1", 2)


def test_a_sortie_from_a_depot_is_the_only_one_of_the_turn_wherever_it_lands():
    """[Mobile Supply Points]"""
    play = at_a_depot()
    play.fly("a", "Pig")
    play.do("a", "land", base="Home")
    with pytest.raises(Refusal, match="no sortie left"):
        play.at("initiative-2").do("a", "launch", mission="strike", units=[], unready=["Pig"])


def test_an_air_unit_flies_from_the_next_depot_in_its_hex():
    """[Mobile Supply Points]"""
    play = at_a_depot("a|Spare|depot|nation=US hex=2012")
    play.fly("a", "Pig")
    play.do("a", "land", base="Home")
    play.fly("a", "Sow")
    assert play["Spare"].lost


def test_an_air_unit_whose_depot_is_gone_flies_again_once_another_comes():
    """[Mobile Supply Points]"""
    play = at_a_depot("a|Spare|depot|nation=US hex=2013")
    play.fly("a", "Pig")
    play.do("a", "land", base="Home")
    play.set("Spare", hex="2012")
    play.at("initiative-1", 3).fly("a", "Sow")
    assert play["Spare"].lost


def test_air_units_at_a_depot_are_ground_targets():
    """[Mobile Supply Points; Airbases]"""
    play = at_a_depot("b|Gunboat|surface|nation=USSR b=3 capacity=2 ma=4 hex=2112").at("reaction-1", 2)
    play.do("b", "naval-attack", target="Sow", dice=[4])
    assert play["Sow"].hits == 1


def test_only_a_us_depot_takes_air_units():
    """[Mobile Supply Points]"""
    harrier = PIG.replace("F-111", "AV-8B")
    play = Gulf(US_BASE, harrier, "a|Dump|depot|nation=Iran hex=2012", mobile_supply=True).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    assert play["Dump"].id not in dict(play.fields("a", "land")["base"].choices)


@pytest.mark.parametrize(
    ("mission", "units", "escort"),
    [("strike", ["Pig", "Prowler"], []), ("strike", ["Pig"], ["Prowler"]), ("anti-air", ["Eagle", "Prowler"], [])],
)
def test_an_unarmed_e6_flies_with_a_mission_and_lends_it_its_ecm(mission, units, escort):
    """[Air Units; Ground-Air Combat]"""
    play = Gulf(US_BASE, PIG, f"{EAGLE} mode=offensive", PROWLER, SOVIET_BASE).at("initiative-1")
    play.fly("a", *units, mission=mission, to="2020", **({"escort": escort} if escort else {}))
    play.spot(*units, *escort)
    # Box 1, which an ECM of 9 and a roll of 7 take off the track.
    play.do("b", "anti-air", dice=[1, 7])
    assert not play.question("a")
    assert not any(play[name].hits for name in (*units, *escort))


def test_an_e6_goes_with_close_air_support_but_not_alone():
    """[Air Units; Sequence of Play]"""
    play = Gulf(US_BASE, PIG, PROWLER, TANKS, RIFLES, start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    with pytest.raises(Refusal, match="Only Bombardment Strikes"):
        play.at("initiative-support-1").fly("a", "Prowler")
    play.fly("a", "Pig", "Prowler")
    assert play["Prowler"].marker == play["Pig"].marker != ""
