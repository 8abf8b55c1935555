"""Bringing air missions home [Air Unit Movement]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters import geography
from tests.support.gulf import EAGLE, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf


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


HERCULES = "a|Hercules|air|role=transport model=C-130 nation=US lift=brigade capacity=3 ma=1 base=Home"
TROOPS = "a|Troops|ground|role=infantry nation=US strength=2 ma=4 hex=2010"


def laden(*units, transport=HERCULES):
    play = Gulf(US_BASE, transport, TROOPS, *units).at("initiative-1")
    play.fly("a", "Hercules", mission="transport", load=["Troops"])
    return play


def test_a_load_that_comes_off_on_landing_must_have_room():
    """[Stacking]"""
    crowd = (f"a|Brigade {n}|ground|role=infantry nation=US strength=2 hex=2012" for n in range(5))
    with pytest.raises(Refusal, match="Stacking"):
        laden("a|Far|base|nation=US hex=2012", *crowd).do("a", "land", base="Far")


def test_unloading_on_landing_costs_2_movement_points():
    """[Transport] Of 10 MP, 2 are to load and 2 to unload."""
    play = laden()
    with pytest.raises(Refusal, match="to unload"):
        play.do("a", "land", airfield="2017")
    play.do("a", "land", airfield="2016")
    assert play["Troops"].hex == "2016"


def test_a_load_is_not_landed_in_an_interdicted_hex():
    """[Interdiction]"""
    play = laden()
    play.run(lambda t: geography.mark(t, "2012", interdicted=True))
    with pytest.raises(Refusal, match="interdicted"):
        play.do("a", "land", airfield="2012")


def test_an_airfield_that_the_enemy_holds_is_not_friendly():
    """[Air Unit Movement]"""
    play = Gulf(US_BASE, PIG).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    play.run(lambda t: geography.mark(t, "2015", holder="b"))
    with pytest.raises(Refusal, match="enemy holds"):
        play.do("a", "land", airfield="2015")


@pytest.mark.parametrize("model", ["B-52", "C-5", "Il-76"])
def test_an_air_unit_from_off_the_map_leaves_it_or_is_lost(model):
    """[Reinforcements; Scenarios]"""
    play = Gulf(US_BASE.replace("2010", "M11"), f"a|Heavy|air|model={model} nation=US capacity=3 ma=20")
    play.at("initiative-1").fly("a", "Heavy", mission="patrol")
    with pytest.raises(Refusal, match="leave the map"):
        play.do("a", "land", base="Home")
    play.run(lambda t: t.change(t.fresh(play.marker("Heavy")), hex="M11", spent=190))
    assert play.at("initiative-2")["Heavy"].lost


@pytest.mark.parametrize(("hex", "reason"), [("6767", "Operational Map"), ("N9", "Pakistan")])
def test_the_us_lands_neither_on_the_operational_map_nor_in_pakistan_before_it_is_at_war(hex, reason):
    """[Scenario 2]"""
    box = {("map", "", ""): "area: A1-Z26\nclear: N9\nsector Pakistan: N9"}
    units = ("b|Home|base|nation=US hex=N10", f"b|Far|base|nation=US hex={hex}", f"b{PIG[1:]}")
    play = Gulf(*units, start="gulf-strike-2", box=box if hex == "N9" else None).at("reaction-1")
    play.fly("b", "Pig", mission="ferry")
    with pytest.raises(Refusal, match=reason):
        play.do("b", "land", base="Far")


LIFTER = "a|Lifter|air|model=C-130 role=transport nation=US lift=brigade capacity=3 ma=6 base=Home"
CHOPPER = "a|Chopper|helicopter|model=CH-47 role=transport nation=US lift=brigade capacity=3 ma=6 base=Home"
TROOPS = "a|Troops|ground|role=infantry nation=US strength=2 ma=4 hex=2010"


def test_an_aborted_transport_does_not_land_at_a_depot():
    """[Abort]"""
    play = Gulf(US_BASE, CHOPPER, "a|Dump|depot|nation=US hex=2012", mobile_supply=True).at("initiative-1")
    play.fly("a", "Chopper", mission="ferry", to="2012")
    play.set("Chopper", aborted=True)
    assert play["Dump"].id not in dict(play.fields("a", "land")["base"].choices)


def test_a_transport_that_has_moved_its_own_airbase_flies_no_more_without_one():
    """[Airbases]"""
    play = Gulf(US_BASE, LIFTER).at("initiative-1")
    play.fly("a", "Lifter", mission="transport", load=["Home"], to="2014")
    play.do("a", "unload", how="airfield")
    play.at("initiative-2")
    assert (play["Lifter"].is_stranded, play["Lifter"].hex) == (True, "2010")


def test_the_flight_that_moves_an_airbase_may_land_at_it():
    """[Airbases]"""
    play = Gulf(US_BASE, LIFTER, f"{EAGLE} mode=offensive").at("initiative-1")
    play.fly("a", "Lifter", mission="transport", escort=["Eagle"], load=["Home"], to="2014")
    play.do("a", "unload", how="airfield")
    play.do("a", "land", marker="Air A", base="Home")
    assert [play[name].mode for name in ("Lifter", "Eagle")] == ["offensive"] * 2


def test_a_helicopter_that_takes_off_from_the_open_returns_to_an_airfield():
    """[Air Unit Missions]"""
    play = Gulf(US_BASE, CHOPPER, TROOPS).at("initiative-1")
    play.fly("a", "Chopper", mission="transport", load=["Troops"], to="2014")
    play.do("a", "unload", how="field")
    play.at("initiative-1", 2).fly("a", "Chopper", mission="ferry")
    play.at("initiative-2")
    assert (play["Chopper"].base, play["Chopper"].mode) == (play["Home"].id, "offensive")


def test_it_may_return_to_an_airfield_that_has_no_airbase():
    """[Air Unit Missions]"""
    play = Gulf(US_BASE, CHOPPER, TROOPS).at("initiative-1")
    play.fly("a", "Chopper", mission="transport", load=["Troops"], to="2014")
    play.do("a", "unload", how="field")
    play.at("initiative-1", 2).fly("a", "Chopper", mission="transport")
    play.do("a", "land", airfield="2016")
    assert (play["Chopper"].is_stranded, play["Chopper"].hex) == (True, "2016")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_transport_that_lands_to_unload_is_undetected_again(mode):
    """[Detection]"""
    play = Gulf(US_BASE, LIFTER, TROOPS, mode=mode).at("initiative-1")
    play.fly("a", "Lifter", mission="transport", load=["Troops"], to="2014")
    play.spot("Lifter")
    play.do("a", "unload", how="field")
    assert (play["Troops"].hex, play["Lifter"].detected) == ("2014", False)


BORDER = {
    ("map", "", ""): "area: 2001-2040\nsector USSR: 2012-2020",
    ("soviet-air-defense", "9", "Hits"): 1,
    ("soviet-air-defense", "1", "Hits"): 0,
}


@pytest.mark.parametrize(("dice", "hex"), [([1, 9], "2012"), ([9, 1], "2016")])
def test_an_escort_turns_back_with_the_unit_that_it_escorts(dice, hex):
    """[Air Unit Missions] The first die is the escort's."""
    play = Gulf(US_BASE, EAGLE, PIG, box=BORDER).at("initiative-1")
    play.fly("a", "Pig", escort=["Eagle"])
    play.do("a", "move-path", path="2016", dice=dice)
    assert play.marker("Pig").hex == hex


@pytest.mark.parametrize(("start", "path", "hex"), [("2010", "2018 2010", "2012"), ("2014", "2014", "2014")])
def test_an_aborted_flight_goes_on_only_if_its_path_leads_straight_home(start, path, hex):
    """[Abort]"""
    play = Gulf(US_BASE.replace("2010", start), PIG, box=BORDER).at("initiative-1")
    marker = play.fly("a", "Pig")
    play.set(marker, hex="2010")
    play.do("a", "move-path", path=path, dice=[9])
    assert (play["Pig"].aborted, play.marker("Pig").hex) == (True, hex)


def test_in_a_blind_game_an_air_superiority_mission_turns_back_after_its_combat():
    """[Air Interception Combat Procedure]"""
    sure = {("detection", f"{row} v air", str(n)): 10 for row in ("Soviet EWDA", "US air") for n in range(17)}
    defenders = (SOVIET_BASE, MIGS[0].replace("aa=6", "aa=0"), "b|Moss|ewda|nation=USSR hex=2030")
    play = Gulf(US_BASE, EAGLE, *defenders, mode="blind", box=sure).at("initiative-1")
    play.fly("a", "Eagle", mission="anti-air", to="2018")
    assert (play["MiG 1"].sorties, play.marker("Eagle").hex) == (1, "2014")
