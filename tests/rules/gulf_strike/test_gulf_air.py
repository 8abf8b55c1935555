"""Missions, strikes and interception, with the rulebook's examples."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters import geography
from tests.support.gulf import (
    CARRIER,
    EAGLE,
    MIGS,
    ONE_HIT_A_BOX,
    PIG,
    SOVIET_BASE,
    US_BASE,
    Gulf,
    rolled,
)


@pytest.mark.parametrize(("target", "is_lost"), [("6162", False), ("6161", True)])
def test_an_a6_has_sixty_points_for_the_round_trip(target, is_lost):
    play = Gulf(CARRIER, "a|Intruder|air|model=A-6 nation=US b=7 capacity=3 ma=6 base=CV-63").at("initiative-1")
    play.do("a", "launch", units=["Intruder"], path=f"M10 L10 6167 {target}", anyway=is_lost)
    assert play.marker("Intruder").spent == 30 + is_lost
    play.do("a", "land", anyway=is_lost)
    assert play["Intruder"].lost == is_lost


@pytest.mark.parametrize(("nation", "sorties"), [("US", 3), ("USSR", 2), ("Iran", 1)])
def test_sortie_rates_and_one_mission_a_stage(nation, sorties):
    play, flown = Gulf(*(line.replace("=US", f"={nation}") for line in (US_BASE, PIG))), 0
    for phase in ("initiative-1", "initiative-2", "initiative-3"):
        while play.at(phase).fields("a", "launch")["units"].choices:
            play.fly("a", "Pig")
            play.do("a", "land")
            flown += 1
    assert flown == sorties


def test_a_strike_costs_two_and_an_escort_one_and_a_carrier_nothing():
    play = Gulf(US_BASE, EAGLE, PIG, CARRIER, PIG.replace("Pig", "Intruder").replace("Home", "CV-63")).at(
        "initiative-1"
    )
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


def test_at_a_table_with_no_hexes_fighters_are_declared_to_reach_ewda_and_the_ussr():
    play = Gulf("a|Jet|air|nation=US aa=5 capacity=3 mode=offensive", "b|Moss|ewda|nation=USSR").at("initiative-1")
    play.fly("a", "Jet", mission="anti-air")
    play.do("a", "enter-ussr", dice=[1])
    assert play.fields("a", "enter-ussr") is None
    play.do("a", "drive-off-ewda")
    play.let_pass("b")
    assert play["Moss"].away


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


def test_aircraft_intercept_a_moving_ship_from_missile_range():
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=30 mode=interception base=Field"
    units = (CARRIER, SOVIET_BASE.replace("2020", "N15"), backfire, "b|Moss|ewda|nation=USSR hex=N14")
    play = Gulf(*units).at("initiative-1")
    play.spot("CV-63")
    play.do("a", "move-path", path="N12")
    play.do("b", "intercept", target="CV-63", units=["Backfire"], dice=[8])
    assert (play["CV-63"].hits, play["Backfire"].hits, play["Backfire"].marker) == (1, 0, "")


def test_a_ferry_goes_twice_as_far_and_at_a_bare_airfield_is_a_ground_target():
    play = Gulf(US_BASE.replace("2010", "A10"), EAGLE).at("initiative-1")
    play.fly("a", "Eagle", mission="ferry", to="A20")
    with pytest.raises(Refusal, match="needs 30 MP to land, and has 20"):
        play.do("a", "land", airfield="A23")
    play.do("a", "land", airfield="A22")
    assert (play["Eagle"].hex, play.knows("b", "Eagle")) == ("A22", True)
    assert not play.at("initiative-2").fields("a", "launch")["units"].choices


def test_an_airbase_assigns_modes_to_three_units_and_cannot_fly_from_a_zone_of_control():
    play = Gulf(US_BASE, *(PIG.replace("Pig", f"Pig {n}") for n in range(4)), "b|Tanks|ground|role=armor hex=2011")
    assert play["Pig 3"].mode == "unassigned"
    with pytest.raises(Refusal, match="Too many"):
        play.do("a", "assign-air-modes", interception=[], idle=[])
    with pytest.raises(Refusal, match="Zone of Control"):
        play.at("initiative-1").fly("a", "Pig 0")


@pytest.mark.parametrize(
    ("rating", "terrain", "formation", "die", "hits"),
    [
        (6, "rough", "movement-to-contact", 7, 0),
        (6, "rough", "movement-to-contact", 3, 1),
        (6, "rough", "movement-to-contact", 2, 2),
        (6, "mountain", "hasty-defense", 5, 0),
        (6, "city", "deliberate-assault", 6, 1),
        (6, "desert", "travel", 0, 1),
        (6, "clear", "reconstitution", 6, 2),
        (6, "impassable", "movement-to-contact", 4, 1),
        (6, "town", "deliberate-defense", 7, 0),
        (2, "mountain", "movement-to-contact", 1, 0),
        (0, "clear", "movement-to-contact", 1, 1),
        (10, "clear", "travel", 0, 2),
    ],
)
def test_bombardment(rating, terrain, formation, die, hits):
    assert rolled("bombardment", die, rating=rating, terrain=terrain, formation=formation) == {"hits": hits}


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


def test_air_defense_fires_first_only_if_it_has_detected():
    for dice, base_hits in (([1, 1], 0), ([10, 6, 1], 1)):
        play = Gulf(US_BASE, PIG, SOVIET_BASE).at("initiative-1")
        play.fly("a", "Pig", to="2020")
        play.do("a", "strike", target="Field", terrain="rough", dice=dice)
        assert (play["Field"].hits, play["Pig"].hits, play["Pig"].aborted) == (base_hits, 1, True)


def test_two_hits_on_a_base_are_shared_by_its_aircraft_and_the_airfield_mends():
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS).at("initiative-1")
    play.fly("a", "Pig", to="2020")
    play.do("a", "strike", target="Field", dice=[10, 1, 10])
    play.answer("b", unit0=2, unit1=0, dice=[])
    assert (play["MiG 1"].hits, play["MiG 2"].hits, play.site("2020").airfield_hits) == (2, 0, 2)
    assert not play.knows("a", "MiG 1")
    assert (play.at("end").site("2020").airfield_hits, play["Field"].hits) == (0, 2)


def test_bombardment_never_gives_an_assault_unit_its_last_hit_but_kills_a_truck():
    for role, is_lost in (("infantry", False), ("truck", True)):
        play = Gulf(US_BASE, PIG, f"b|Target|ground|role={role} hits=2 hex=2020").at("initiative-1")
        play.fly("a", "Pig", to="2020")
        play.do("a", "strike", dice=[10, 1])
        assert play["Target"].lost == is_lost


def test_one_idle_air_unit_a_base_is_repaired_for_one_point():
    play = Gulf(US_BASE, f"{EAGLE} hits=1", f"{EAGLE} hits=1".replace("Eagle", "Other")).at("end")
    with pytest.raises(Refusal, match="one air unit"):
        play.do("a", "repair", units=["Eagle", "Other"])
    play.do("a", "repair", units=["Eagle"])
    assert (play["Eagle"].hits, play["Other"].hits, play.points("US")) == (0, 1, 39)


def intercepted(*flight, **fields):
    play = Gulf(US_BASE, EAGLE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2021").at("initiative-1")
    marker = play.fly("a", *flight, to="2016", **fields)
    play.spot(*flight, *fields.get("escort", ()))
    return play, marker


def test_the_enemy_never_sees_the_mission_marker():
    play, _ = intercepted("Pig", escort=["Eagle"])
    assert not any(
        getattr(thing, "mission", "") or getattr(thing, "task", "") for thing in play.view("b").things.by_id.values()
    )


def test_escorts_are_fought_first_and_surplus_interceptors_reach_the_rest():
    play, marker = intercepted("Pig", escort=["Eagle"])
    play.do("b", "intercept", target=marker, units=["MiG 1", "MiG 2"])
    # Eagle detects them; both MiGs and Eagle miss; the one surplus MiG hits, past Eagle's ECM.
    play.answer("b", dice=[1, 10, 10, 10, 1, 10])
    assert (play["Eagle"].hits, play["Pig"].hits, play["Pig"].aborted) == (0, 1, True)
    assert not play["MiG 1"].marker


def test_interceptors_that_are_not_detected_are_not_fired_at():
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 10])
    # The Eagle's attempt to detect, and the MiG's shot.
    assert [side for side, _, _ in play.rolled()] == ["a", "b"]


def test_detected_fighters_fire_together():
    play, marker = intercepted("Eagle", mission="anti-air")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[1, 1, 10, 8])
    assert (play["Eagle"].hits, play["MiG 1"].hits) == (1, 1)


def test_interception_needs_a_common_detector_of_the_same_nation():
    play, marker = intercepted("Pig")
    play.set("Moss", nation="Iran")
    with pytest.raises(Refusal, match="no one unit of its nation"):
        play.do("b", "intercept", target=marker, units=["MiG 1"])


def test_cap_is_placed_on_a_flight_one_strategic_hex_from_the_carrier():
    tomcat = "a|Tomcat|air|nation=US aa=8 capacity=3 base=CV-63"
    play = Gulf(
        CARRIER, tomcat, SOVIET_BASE.replace("2020", "N14"), "b|Backfire|air|nation=USSR as=8 capacity=3 base=Field"
    )
    marker = play.at("reaction-1").fly("b", "Backfire", to="N12")
    play.spot("Backfire")
    play.do("a", "intercept", target=marker, units=["Tomcat"], dice=[10, 1])
    assert (play["Backfire"].aborted, play["Tomcat"].sorties, play["Tomcat"].marker) == (True, 1, "")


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


def test_fighters_drive_off_ewda_but_not_an_e2_over_its_carrier():
    play, _ = intercepted("Eagle", mission="anti-air")
    play.do("a", "move-path", path="2021")
    play.let_pass("b")
    assert play["Moss"].away
    play.at("assignment", 2).do("b", "place-ewda", hex="2030")
    assert not play["Moss"].away
    play = Gulf(
        CARRIER,
        "a|Hawkeye|ewda|model=E-2 nation=US base=CV-63",
        SOVIET_BASE.replace("2020", "N14"),
        f"{MIGS[0]} mode=offensive",
    )
    play.at("initiative-1").do("a", "move-path", path="N12")
    play.at("reaction-1").fly("b", "MiG 1", mission="anti-air", to="N12")
    assert not play.question("a")
    assert (play["Hawkeye"].hex, play["Hawkeye"].away) == ("N12", "")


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
    with pytest.raises(Refusal, match="nowhere to land"):
        play.do("a", "land")
    play.do("a", "land", marker="Air A", base="Dump 3")
    assert not play.at("initiative-2").fields("a", "launch")["units"].choices


@pytest.mark.parametrize(("arm", "die", "hits"), [(False, 2, 1), (False, 3, 0), (True, 1, 1), (True, 2, 0)])
def test_arm_lowers_air_defense_to_one_at_least(arm, die, hits):
    play = Gulf(US_BASE, PIG, "b|SAM|adn|aa=2 hits=2 hex=2016", arm=arm).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[die])
    assert play["Pig"].hits == hits
    assert play.fields("b", "anti-air") is None


def test_in_a_blind_game_a_raid_is_found_and_intercepted_on_standing_orders():
    sure = {("detection", "Soviet EWDA v air", str(hexes)): 10 for hexes in range(17)}
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2030", mode="blind", box=sure).at(
        "initiative-1"
    )
    play.fly("a", "Pig", to="2012")
    assert "Pig" not in play.log("b")
    play.do("a", "move-path", path="2019")
    assert "intercepts" in play.log("a")
    assert [play[f"MiG {n}"].sorties for n in (1, 2)] == [1, 1]
    assert "intercepts" not in play.log("table")


def test_an_air_unit_flies_only_from_a_base_of_its_own_nation():
    play = Gulf("a|Field|base|nation=Iran", "a|Fencer|air|nation=USSR b=5 base=Field").at("initiative-1")
    with pytest.raises(Refusal, match="its own nation"):
        play.do("a", "launch", unready=["Fencer"])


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
