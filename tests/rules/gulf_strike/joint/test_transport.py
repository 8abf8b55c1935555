"""Trucks, ships and aircraft loading and unloading [Transport]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.gulf_strike.ground import cargo
from referee.rules.gulf_strike.joint import transport
from tests.support.gulf import EAGLE, US_BASE, Gulf
from tests.support.gulf_positions import painted
from tests.support.play import named


def test_a_helicopter_that_lands_in_the_open_stays_until_the_next_turn():
    lift = "a|Chinook|helicopter|role=transport nation=US capacity=2 ma=2 base=Home"
    play = Gulf(US_BASE, lift, "a|Foot|ground|nation=US hex=2010").at("initiative-1")
    play.fly("a", "Chinook", mission="transport", load=["Foot"], to="2014")
    with pytest.raises(Refusal, match="cannot land in the open"):
        play.do("a", "unload", unit="Chinook", how="field", terrain="mountain")
    play.do("a", "unload", unit="Chinook", how="field", terrain="rough")
    assert (play["Foot"].hex, play["Chinook"].hex, play.knows("b", "Chinook")) == ("2014", "2014", True)
    assert not play.at("initiative-2").fields("a", "launch", mission="ferry")["units"].choices
    play.at("initiative-1", 2).fly("a", "Chinook", mission="ferry")
    play.do("a", "land", marker="Air A", base="Home")
    assert play["Chinook"].base == play["Home"].id


def test_a_truck_pays_two_points_to_load_and_takes_no_armor():
    foot, tracks = (
        f"a|{name}|ground|role={role} hex=2014" for name, role in (("Foot", "infantry"), ("Tracks", "armor"))
    )
    play = Gulf("a|Truck|ground|role=truck ma=8 hex=2014", foot, tracks).at("initiative-1")
    with pytest.raises(Refusal, match="Armor and artillery"):
        play.do("a", "load", units=["Tracks"])
    play.do("a", "load", units=["Foot"])
    play.do("a", "move-ground", units=["Truck"], path="2016")
    play.do("a", "unload")
    assert (play["Foot"].hex, play["Truck"].spent) == ("2016", 2 + 1 + 2)


def test_a_cargo_ship_loads_only_in_an_end_stage_that_it_began_in_port_and_its_cargo_shares_its_fate():
    play = Gulf("a|Cargo|surface|role=trans lift=division capacity=2 hex=2010", "a|Tanks|ground|role=armor hex=2010")
    play.at("end").do("a", "assign-naval-modes", units=["Cargo"])
    with pytest.raises(Refusal, match="began In Port"):
        play.do("a", "load")
    play.at("end", 2).do("a", "load")
    play.do("a", "set-hits", unit="Cargo", hits=2)
    assert play["Tanks"].lost


def test_a_truck_loads_only_what_began_the_segment_in_its_hex():
    play = Gulf("a|Truck|ground|role=truck ma=8 hex=2014", "a|Foot|ground|ma=4 hex=2013").at("initiative-1")
    play.do("a", "move-ground", units=["Foot"], path="2014")
    with pytest.raises(Refusal, match="did not begin the segment"):
        play.do("a", "load", units=["Foot"])


def test_no_ship_lifts_infantry_out_of_the_lock_of_enemy_armor():
    """[Withdrawal]"""
    foe = "b|Tanks|ground|role=armor formation=hasty-defense hex=2015"
    play = Gulf("a|Gator|surface|role=amph ma=3 hex=2014", "a|Foot|ground|hex=2014", foe).at("initiative-1")
    with pytest.raises(Refusal, match="only Withdrawal"):
        play.do("a", "load", units=["Foot"])


@pytest.mark.parametrize(("state", "reason"), [({"airfield_hits": 3}, "out of use"), ({"interdicted": True}, "interd")])
def test_no_airlift_lands_on_a_wrecked_or_interdicted_airfield(state, reason):
    """[Hits; Interdiction]"""
    lift = "a|Herc|air|role=transport nation=US capacity=2 ma=4 base=Home"
    play = Gulf(US_BASE, lift, "a|Foot|ground|nation=US hex=2010").at("initiative-1")
    play.run(lambda t: t.change(play.site("2014"), **state))
    play.fly("a", "Herc", mission="transport", load=["Foot"], to="2014")
    with pytest.raises(Refusal, match=reason):
        play.do("a", "unload", unit="Herc", how="airfield")


@pytest.mark.parametrize(
    ("carrier", "reason"), [("ground|role=truck lift=division", "larger than"), ("surface|role=amph lift=division", "")]
)
def test_a_division_goes_by_ship_and_never_by_truck(carrier, reason):
    play = Gulf(f"a|Lift|{carrier} ma=8 hex=2014", "a|Foot|ground|size=division hex=2014").at("initiative-1")
    with pytest.raises(Refusal, match=reason) if reason else nullcontext():
        play.do("a", "load", units=["Foot"])


def test_a_ship_needs_a_beach_to_load_and_room_for_a_trucks_load():
    units = ("a|Gator|surface|role=amph ma=3 hex=2014", "a|Truck|ground|role=truck hex=2014", "a|Dump|depot|hex=2014")
    play = Gulf(*units).at("initiative-1")
    play.do("a", "load", unit="Truck", units=["Dump"])
    with pytest.raises(Refusal, match="no room"):
        play.do("a", "load", unit="Gator", units=["Truck"])
    play.run(lambda t: t.change(play.site("2014"), terrain="mountain"))
    with pytest.raises(Refusal, match="A beach needs"):
        play.do("a", "load", unit="Gator", units=["Truck"])


def test_an_airlifter_takes_on_no_load_on_the_map():
    """[Reinforcements]"""
    play = Gulf("a|C-5|air|role=transport nation=US ma=99", "a|Foot|ground|nation=US hex=A9").at("initiative-1")
    with pytest.raises(Refusal, match="no load on the map"):
        play.run(lambda t: cargo.embark(t, [play["C-5"]], [play["Foot"]]))


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("pool", ["USSR A", "Iraq", "USSR D"])
def test_the_il76_brings_in_depots_from_source_d_alone(pool, mode):
    """[Reinforcements]"""
    play = Gulf("a|Il-76|air|role=transport nation=USSR ma=99", start="gulf-strike-3", mode=mode).at("end")
    play.do("a", "build-depot", pool=pool)
    depot = f"{pool.split()[0]} Depot 1"
    with nullcontext() if pool == "USSR D" else pytest.raises(Refusal, match="only from Source D"):
        play.at("initiative-1", 2).fly("a", "Il-76", mission="transport", load=[depot])
    assert bool(play[depot].aboard) == (pool == "USSR D")


@pytest.mark.parametrize("foe", ["depot|hex=2014", "depot|hex=2015", "ewda|hex=2015", "surface|mode=in-port hex=2015"])
def test_no_airmobile_landing_is_made_on_or_beside_an_enemy_counter_of_any_kind(foe):
    """[Airmobile Transport]"""
    lift = "a|Chinook|helicopter|role=transport nation=US capacity=2 ma=2 base=Home"
    play = Gulf(US_BASE, lift, "a|Foot|ground|nation=US hex=2010", f"b|Foe|{foe}").at("initiative-1")
    play.fly("a", "Chinook", mission="transport", load=["Foot"], to="2014")
    with pytest.raises(Refusal, match="in or next to that hex"):
        play.do("a", "unload", unit="Chinook", how="field", terrain="clear")


def test_the_soviet_trans_uses_up_its_one_landing_by_unloading_underway_in_a_port():
    """[Scenario 2]"""
    ship = "a|Caspian|surface|role=trans nation=USSR lift=division ma=3 hex=2113"
    play = Gulf(ship, "a|Foot|ground|nation=USSR hex=2113", start="gulf-strike-2").at("initiative-1")
    play.do("a", "load", unit="Caspian", units=["Foot"])
    play.do("a", "unload", unit="Caspian", quay=True)
    with pytest.raises(Refusal, match="must be In Port"):
        play.at("initiative-1", 2).do("a", "load", unit="Caspian", units=["Foot"])


def airlift(model, nation, *loads, to="M5"):
    troops = (f"a|{name}|ground|role=airborne size=regiment nation={nation} ma=4" for name in loads)
    play = Gulf(f"a|{model}|air|role=transport nation={nation} capacity=3 ma=99", *troops).at("initiative-1")
    play.fly("a", model, mission="transport", load=loads, to=to)
    return play


@pytest.mark.parametrize(("model", "nation"), [("C-5", "US"), ("Il-76", "USSR")])
def test_an_airlifter_that_is_hit_takes_its_load_back_off_the_map(model, nation):
    """[Reinforcements]"""
    play = airlift(model, nation, "Paras")
    play.run(lambda t: take_hits(t, play[model], 1))
    with pytest.raises(Refusal, match="must leave the map"):
        play.do("a", "unload", how="airfield")
    play.do("a", "land")
    assert (play["Paras"].hex, play["Paras"].hits, play["Paras"].aboard) == ("", 1, "")
    with pytest.raises(Refusal, match="later Game-Turn"):
        play.run(lambda t: cargo.embark(t, [play[model]], [play["Paras"]]))


def test_an_airlifter_that_is_hit_as_it_comes_in_to_an_airfield_keeps_its_load():
    """[Reinforcements]"""
    play = airlift("C-5", "US", "Paras")
    play.set("C-5", hits=1, aborted=True)
    ids = {"unit": play["C-5"].id, "units": [play["Paras"].id]}
    play.run(lambda t: t.then_as("a", transport.put_down, **ids, how="airfield", terrain="", hits=0))
    assert play["Paras"].aboard


def test_an_airlifter_lands_twice_in_a_flight():
    """[Reinforcements]"""
    play = airlift("Il-76", "USSR", "First", "Second", "Third")
    for name, hex in (("First", "M4"), ("Second", "M3")):
        play.do("a", "unload", units=[name], how="airfield")
        play.do("a", "move-path", path=hex)
    with pytest.raises(Refusal, match="twice"):
        play.do("a", "unload", how="airfield")


def chinook(*loads, to="2014"):
    lift = "a|Chinook|helicopter|role=transport nation=US capacity=2 ma=1 base=Home"
    troops = (f"a|{name}|ground|size=battalion nation=US hex=2010" for name in loads)
    play = Gulf(US_BASE, lift, *troops).at("initiative-1")
    play.fly("a", "Chinook", mission="transport", load=loads, to=to)
    return play


@pytest.mark.parametrize(("hex", "has_points"), [("2016", True), ("2017", False)])
def test_an_aircraft_needs_two_points_to_unload(hex, has_points):
    with nullcontext() if has_points else pytest.raises(Refusal, match="lacks the 2 MP"):
        chinook("Foot", to=hex).do("a", "unload", how="field")


def test_a_helicopter_does_not_fly_on_from_a_landing_in_the_open():
    with pytest.raises(Refusal, match="stays there"):
        chinook("Foot", "More").do("a", "unload", units=["Foot"], how="field")


def test_a_helicopter_in_the_open_returns_to_an_airfield_in_the_next_first_stage():
    play = chinook("Foot")
    play.do("a", "unload", how="field")
    play.at("initiative-1", 2)
    with pytest.raises(Refusal, match="must fly back"):
        play.do("a", "next-phase")
    play.fly("a", "Chinook", mission="transport", load=["Foot"], to="2013")
    with pytest.raises(Refusal, match="must fly back"):
        play.do("a", "unload", how="field")
    play.do("a", "land", base="Home")
    play.do("a", "next-phase")
    assert play["Foot"].hex == "2010"


def test_no_airlift_uses_an_airfield_that_the_enemy_holds():
    play = chinook("Foot")
    play.run(lambda t: t.change(play.site("2014"), holder="b"))
    with pytest.raises(Refusal, match="enemy holds"):
        play.do("a", "unload", how="airfield")


def test_the_c5_flies_to_the_strategic_map_before_the_us_is_at_war():
    """[Scenario 1]"""
    units = ("b|C-5|air|role=transport nation=US ma=99", "b|Spare|base|nation=US")
    play = Gulf(*units, start="gulf-strike-1").at("reaction-3", 2)
    play.fly("b", "C-5", mission="transport", load=["Spare"], to="S22")
    play.do("b", "unload", how="airfield")
    assert play["Spare"].hex == "S22"


def strayed():
    play = chinook("Foot")
    play.do("a", "unload", how="field")
    play.at("initiative-1", 2).fly("a", "Chinook", mission="transport", load=["Foot"], to="2013")
    return play


def test_a_helicopter_does_not_come_home_to_the_open_field_that_it_left():
    """[Airmobile Transport]"""
    play = strayed().at("initiative-2")
    assert (play["Chinook"].base, play["Chinook"].mode, play["Foot"].hex) == (play["Home"].id, "offensive", "2010")


def test_an_airfield_with_no_airbase_will_do_for_a_helicopters_return():
    """[Airmobile Transport]"""
    play = strayed()
    play.do("a", "land", airfield="2013")
    play.do("a", "next-phase")
    assert play["Foot"].hex == "2013"


def test_helicopters_in_different_fields_do_not_take_off_together():
    play = Gulf(*(f"a|{name}|helicopter|role=transport nation=US ma=2" for name in ("One", "Two")))
    play.set("One", hex="2014", mode="stranded")
    play.set("Two", hex="2030", mode="stranded")
    with pytest.raises(Refusal, match="one airbase"):
        play.at("initiative-1").fly("a", "One", "Two", mission="ferry")


def moving_house():
    play = Gulf(US_BASE, EAGLE, "a|Herc|air|role=transport nation=US capacity=2 ma=4 base=Home").at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Home"], escort=["Eagle"], to="2013")
    return play


def test_a_transport_and_its_escort_land_at_the_airbase_that_they_have_moved():
    """[Airbases]"""
    play = moving_house()
    play.do("a", "unload", how="airfield")
    play.do("a", "land", base="Home")
    assert {(play[name].base, play[name].mode) for name in ("Herc", "Eagle")} == {(play["Home"].id, "offensive")}


def test_an_airbase_that_is_not_unloaded_goes_back_to_its_airfield():
    play = moving_house().at("initiative-2")
    assert (play["Home"].hex, play["Herc"].base, play["Eagle"].base) == ("2010", play["Home"].id, play["Home"].id)


def test_a_hit_on_the_supply_head_aboard_a_ship_stops_the_next_income():
    """[Scenario 2]"""
    play = Gulf("b|Head|supply-head", "b|Ship|surface|role=trans nation=US capacity=3 hex=S22", start="gulf-strike-2")
    play.set("Head", aboard="surface", base=play["Ship"].id)
    play.at("initiative-1").run(lambda t: take_hits(t, play["Ship"], 1))
    assert [play.at("assignment", turn).points("US") for turn in (2, 3)] == [40, 52]


@pytest.mark.parametrize("load", ["ground", "base"])
def test_no_ally_carries_off_a_unit_of_a_council_nation_that_is_not_at_war(load):
    """[Scenario 1]"""
    ship = "b|Gator|surface|role=amph nation=US ma=3 hex=J12"
    play = Gulf(ship, f"b|Guard|{load}|nation=Oman hex=J12", start="gulf-strike-1").at("reaction-1")
    with pytest.raises(Refusal, match="Oman is not yet at war"):
        play.do("b", "load", units=["Guard"])


@pytest.mark.parametrize("is_reserve", [False, True])
def test_an_airbase_is_airlifted_only_in_the_segment_of_its_mode(is_reserve):
    """[Ground Unit Modes]"""
    lift = "a|Herc|air|role=transport nation=US ma=9 base=Home"
    play = Gulf(US_BASE, lift, "a|HQ|ground|role=hq nation=US reserve_capacity=1 hex=2011")
    if is_reserve:
        play.do("a", "assign-reserves", units=["Home"])
    with nullcontext() if is_reserve else pytest.raises(Refusal, match="Frontline mode"):
        play.at("initiative-2").fly("a", "Herc", mission="transport", load=["Home"])


def test_an_amphibious_ship_uses_a_painted_port_whatever_its_terrain():
    box = painted("rough: 2014", "port: 2014")
    play = Gulf("a|Gator|surface|role=amph ma=3 hex=2014", "a|Foot|ground|hex=2014", box=box).at("initiative-1")
    play.do("a", "load", units=["Foot"])
    play.do("a", "unload")
    assert (play["Foot"].hex, play["Foot"].beached_in) == ("2014", 0)


@pytest.mark.parametrize("kind", ["ground|role=truck", "surface|role=amph mode=at-sea"])
def test_no_ally_carries_us_troops_onto_the_operational_map_before_the_us_is_at_war(kind):
    """[Scenario 1]"""
    play = Gulf(f"b|Lift|{kind} nation=Oman ma=8 hex=M6", "b|Foot|ground|nation=US hex=M6", start="gulf-strike-1")
    play.run(lambda t: (nations.activate(t, "Oman"), cargo.embark(t, [play["Lift"]], [play["Foot"]])))
    play.at("reaction-3")
    with pytest.raises(Refusal, match="US may not enter"):
        if play["Lift"].is_truck:
            play.do("b", "move-ground", units=["Lift"], path="7237")
        else:
            play.do("b", "move-path", marker=play.marker("Lift").name, path="7237")


def test_no_us_truck_carries_iranian_troops_into_pakistan():
    """[Scenario 2]"""
    units = ("b|Truck|ground|role=truck nation=US ma=8 hex=N6", "b|Foot|ground|nation=Iran hex=N6")
    play = Gulf(*units, start="gulf-strike-2", box=painted("sector Pakistan: N7", area="N5-N9"))
    play.run(lambda t: cargo.embark(t, [play["Truck"]], [play["Foot"]]))
    with pytest.raises(Refusal, match="Pakistan is neutral"):
        play.at("reaction-3", 2).do("b", "move-ground", units=["Truck"], path="N7")


@pytest.mark.parametrize("kind", ["depot", "supply-head"])
def test_us_supplies_are_unloaded_where_iranian_troops_stand(kind):
    """They count against no stacking restriction [Stacking]."""
    units = ("b|Gator|surface|role=amph nation=US ma=3 hex=4556", f"b|Stores|{kind}|nation=US hex=4556")
    play = Gulf(*units, "b|Militia|ground|nation=Iran hex=4555", start="gulf-strike-2").at("reaction-1", 2)
    play.do("b", "load", unit="Gator", units=["Stores"])
    play.do("b", "move-path", path="4555")
    play.do("b", "unload", unit="Gator", quay=True)
    assert play["Stores"].hex == "4555"


@pytest.mark.parametrize(
    ("far", "brigades", "fault"), [("2026", 4, ""), ("2028", 0, "lacks the 2 MP"), ("2026", 5, "6 brigades")]
)
def test_a_transport_that_is_left_aloft_needs_the_points_and_the_room_to_unload_where_it_will_land(
    far, brigades, fault
):
    lift = "a|Herc|air|model=C-130 role=transport nation=US capacity=3 ma=2 base=Home"
    garrison = (f"a|Guard {n}|ground|nation=US hex={far}" for n in range(brigades))
    play = Gulf(US_BASE, lift, "a|Foot|ground|nation=US hex=2010", f"a|Far|base|nation=US hex={far}", *garrison)
    play.at("initiative-1").fly("a", "Herc", mission="transport", load=["Foot"], to=far)
    with pytest.raises(Refusal, match=fault) if fault else nullcontext():
        play.do("a", "next-phase")
        assert play.at("initiative-2")["Foot"].hex == far


def test_an_aircraft_loads_only_in_the_hex_where_it_is_said_to_start():
    play = Gulf("a|Herc|air|role=transport nation=US ma=4", "a|Foot|ground|nation=US hex=2030").at("initiative-1")
    with pytest.raises(Refusal, match="in one hex"):
        play.fly("a", "Herc", mission="transport", load=["Foot"], hex="2010")
    play.fly("a", "Herc", mission="transport", load=["Foot"], hex="2030")


def test_a_transport_whose_hex_the_app_lacks_takes_no_loads_from_two():
    loads = (f"a|{name}|ground|size=battalion hex={hex}" for name, hex in (("Foot", 2010), ("Boots", 2030)))
    play = Gulf("a|Truck|ground|role=truck ma=8", *loads).at("initiative-1")
    with pytest.raises(Refusal, match="in one hex"):
        play.do("a", "load", units=["Foot", "Boots"])


@pytest.mark.parametrize("how", ["airfield", "field"])
def test_no_iranian_aircraft_lands_us_troops_in_pakistan(how):
    """[Scenario 2]"""
    lift, foot = "b|Herc|air|role=transport nation=Iran ma=6 hex=2010", "b|Foot|ground|nation=US hex=2010"
    play = Gulf(lift, foot, start="gulf-strike-2", box=painted("clear: 1910-2220", "sector Pakistan: 2014"))
    play.at("reaction-3", 2).fly("b", "Herc", mission="transport", load=["Foot"], to="2014")
    with pytest.raises(Refusal, match="Pakistan is neutral"):
        play.do("b", "unload", how=how)


def test_an_aircraft_that_is_said_to_start_in_a_hex_brings_its_load_back_there():
    """[Air Unit Movement; Political Events]"""
    lift, foot = "b|Herc|air|role=transport nation=US ma=6", "b|Foot|ground|nation=US"
    play = Gulf(lift, foot, start="gulf-strike-2", box=painted("clear: 1910-2220", "sector Afghanistan: 2014"))
    play.at("reaction-3", 2).fly("b", "Herc", mission="transport", load=["Foot"], hex="2010", to="2014")
    play.do("b", "land")
    assert (play["Herc"].hex, play["Foot"].hex) == ("2010", "2010")


def test_a_transport_needs_two_points_to_unload_at_an_airbase_that_the_app_lacks():
    play = Gulf("a|Herc|air|role=transport nation=US ma=1 hex=2010", "a|Foot|ground|nation=US hex=2010")
    play.at("initiative-1").fly("a", "Herc", mission="transport", load=["Foot"], to="2014")
    with pytest.raises(Refusal, match="lacks the 2 MP"):
        play.do("a", "land")


def test_the_c5_does_not_start_on_the_map_with_an_aircraft_whose_airbase_the_app_lacks():
    """[Reinforcements]"""
    lifts = (f"b|{name}|air|role=transport nation=US ma=60" for name in ("C-130", "C-5"))
    play = Gulf(*lifts, start="gulf-strike-2").at("reaction-3", 2)
    with pytest.raises(Refusal, match="from one airbase"):
        play.fly("b", "C-130", "C-5", mission="transport", hex="2020")


def test_a_detected_flight_does_not_show_the_airfield_that_it_left():
    play = Gulf("a|Herc|air|role=transport nation=US ma=6", mode="blind").at("initiative-1")
    play.fly("a", "Herc", mission="transport", hex="2010", to="2014")
    play.spot("Herc")
    assert named(play.view("b"), "Herc").hex == ""
