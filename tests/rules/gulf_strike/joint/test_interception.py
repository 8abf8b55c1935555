"""Launching interceptors and Combat Air Patrol [Interception; Combat Air Patrol]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import CARRIER, CRUISER, EAGLE, MIGS, PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf
from tests.support.gulf_positions import intercepted

AWACS = "a|Sentry|ewda|model=AWACS nation=US hex={}"


def test_aircraft_intercept_a_moving_ship_from_missile_range():
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=30 mode=interception base=Field"
    units = (CARRIER, SOVIET_BASE.replace("2020", "N15"), backfire, "b|Moss|ewda|nation=USSR hex=N14")
    play = Gulf(*units).at("initiative-1")
    play.spot("CV-63")
    play.do("a", "move-path", path="N12")
    play.do("b", "intercept", target="CV-63", units=["Backfire"], dice=[8])
    assert (play["CV-63"].hits, play["Backfire"].hits, play["Backfire"].marker) == (1, 0, "")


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


TOMCATS = [f"a|Tomcat {n}|air|nation=US aa=0 b=0 capacity=3 mode=interception base=CV-63" for n in (1, 2)]
BACKFIRE = "b|Backfire|air|nation=USSR as=8 capacity=3 base=Field"


def near_a_carrier(carrier, field, hex, **options):
    units = (CARRIER.replace("N11", carrier), *TOMCATS, SOVIET_BASE.replace("2020", field), BACKFIRE)
    play = Gulf(*units, **options).at("reaction-1")
    play.fly("b", "Backfire", to=hex)
    play.spot("Backfire")
    return play


def test_on_the_operational_map_a_second_cap_unit_waits_for_the_flight_to_move_another_hex():
    """[Combat Air Patrol]"""
    play = near_a_carrier("2040", "2020", "2032")
    play.do("a", "intercept", units=["Tomcat 1"])
    with pytest.raises(Refusal, match="must move another hex"):
        play.do("a", "intercept", units=["Tomcat 2"])
    play.do("b", "move-path", path="2033")
    play.do("a", "intercept", units=["Tomcat 2"])
    assert play["Tomcat 2"].sorties == 1


def test_on_the_strategic_map_one_cap_unit_follows_another_into_a_hex():
    """[Combat Air Patrol]"""
    play = near_a_carrier("N11", "N14", "N12")
    for name in ("Tomcat 1", "Tomcat 2"):
        play.do("a", "intercept", units=[name])
    assert play["Tomcat 2"].sorties == 1


@pytest.mark.parametrize(
    ("hexes", "sorties"), [(("2040", "2020", "2029", "2030"), 1), (("N11", "N14", "N13", "N12"), 2)]
)
def test_standing_orders_send_cap_likewise(hexes, sorties):
    """[Combat Air Patrol]"""
    play = near_a_carrier(*hexes[:3], mode="blind")
    play.set("Tomcat 1", sorties=0, flew_in=0)
    play.set("Tomcat 2", sorties=0, flew_in=0)
    play.do("b", "move-path", path=hexes[3], stop=False)
    assert play["Tomcat 1"].sorties + play["Tomcat 2"].sorties == sorties


def test_a_ship_that_fails_to_detect_cap_does_not_fire_at_it_and_meets_one_unit_a_hex():
    """[Combat Air Patrol]"""
    play = Gulf(CARRIER.replace("N11", "2040"), *TOMCATS, CRUISER).at("reaction-1")
    play.do("b", "move-path", path="2031")
    play.spot("Cruiser")
    play.do("a", "intercept", target="Cruiser", units=["Tomcat 1"], dice=[10, 10])
    with pytest.raises(Refusal, match="must move another hex"):
        play.do("a", "intercept", target="Cruiser", units=["Tomcat 2"])


def test_a_strike_that_is_first_seen_over_a_base_attacks_before_its_interceptors_take_off():
    """[Air Interception Combat Procedure]"""
    play = Gulf(US_BASE, PIG, SOVIET_BASE.replace("aa=2", ""), *MIGS).at("initiative-1")
    play.fly("a", "Pig", to="2020")
    play.spot("Pig")
    with pytest.raises(Refusal, match="over their own base"):
        play.do("b", "intercept", units=["MiG 1"])
    play.do("a", "strike", target="Field", dice=[10])
    play.do("b", "intercept", units=["MiG 1"])
    assert play["MiG 1"].sorties == 1


def test_interceptors_may_refuel():
    """[In-Flight Refuelling]"""
    short = MIGS[0].replace("ma=4", "ma=1")
    play = Gulf(US_BASE, PIG, SOVIET_BASE, short, "b|Moss|ewda|nation=USSR hex=2018", refuelling=True)
    play.at("initiative-1").fly("a", "Pig", to="2012")
    play.spot("Pig")
    before = play.points("USSR A")
    with pytest.raises(Refusal, match="lacks the range"):
        play.do("b", "intercept", units=["MiG 1"])
    play.do("b", "intercept", units=["MiG 1"], refuel=True)
    assert before - play.points("USSR A") == 2


def test_a_ship_in_another_hex_fires_at_aircraft_that_intercept_its_consort():
    """[Naval-Air Combat] The cruiser, which has no AA here, sees the F-111; the picket's 1 hits it."""
    ships = (CRUISER.replace("aa=6", ""), CRUISER.replace("Cruiser", "Picket").replace("2030", "2028"))
    bomber = f"{PIG.replace('as=6', '')} mode=interception"
    play = Gulf(US_BASE.replace("2010", "2020"), bomber, "a|Sentry|ewda|nation=US hex=2025", *ships).at("reaction-1")
    play.do("b", "move-path", marker=play.marker("Cruiser").name, path="2029")
    play.spot("Cruiser", "Picket")
    play.do("a", "intercept", target="Cruiser", units=["Pig"], dice=[1, 1])
    assert (play["Pig"].hits, play["Cruiser"].hits) == (1, 0)


def with_a_ship_under_way(*units, base, start, path, box=None):
    """The AWACS sees everything, and the ship's own radar nothing."""
    ship = f"b|Tanker|surface|nation=USSR ecm=0 capacity=4 ma=9 hex={start}"
    cells = {("detection", "Soviet surface v air", "range"): -1, ("detection", "AWACS v air", "range"): 25}
    play = Gulf(US_BASE.replace("2010", base), ship, *units, box=cells | (box or {})).at("reaction-1")
    play.spot("Tanker")
    play.do("b", "move-path", path=path)
    return play


def hunter(ma):
    return f"{PIG.replace('ma=9', f'ma={ma}')} mode=interception"


def test_an_interceptor_that_bombs_needs_the_range_to_reach_the_ship_itself():
    """[Air Interception; Air Unit Movement] The ship is 12 hexes off, and a missile goes 4."""
    play = with_a_ship_under_way(hunter(2), AWACS.format("2015"), base="2010", start="2023", path="2022")
    with pytest.raises(Refusal, match="lacks the range"):
        play.do("a", "intercept", target="Tanker", units=["Pig"], rating="b")
    play.do("a", "intercept", target="Tanker", units=["Pig"], rating="as", dice=[1])
    assert play["Tanker"].hits == 1


@pytest.mark.parametrize(("missile", "ma", "flies"), [(18, 2, True), (5, 5, False)])
def test_on_the_strategic_map_an_interceptor_flies_whole_hexes_to_its_launch_point(missile, ma, flies):
    """[Air Unit Movement] The ship is three hexes off."""
    box = {("weapon-ranges", "US air", "ASM"): missile}
    play = with_a_ship_under_way(hunter(ma), AWACS.format("N12"), base="N10", start="N14", path="N13", box=box)
    with nullcontext() if flies else pytest.raises(Refusal, match="lacks the range"):
        play.do("a", "intercept", target="Tanker", units=["Pig"], rating="as", dice=[1])


def test_an_interceptor_launches_its_missile_from_the_other_map():
    """[Inter-Map Combat] From 6565 it is 18 hexes to N-10, out of reach of the ship's guns."""
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=8 capacity=3 ma=30 mode=interception base=Field"
    units = (CARRIER, SOVIET_BASE.replace("2020", "6565"), backfire, "b|Moss|ewda|nation=USSR hex=M9")
    play = Gulf(*units).at("initiative-1")
    play.spot("CV-63")
    play.do("a", "move-path", path="N10")
    play.do("b", "intercept", target="CV-63", units=["Backfire"], dice=[8])
    assert (play["CV-63"].hits, play["Backfire"].hits) == (1, 0)


def test_a_ship_is_not_intercepted_in_the_hex_that_it_set_out_from():
    """[Interception]"""
    play = with_a_ship_under_way(hunter(2), AWACS.format("2015"), base="2010", start="2020", path="2021")
    with pytest.raises(Refusal, match="lacks the range"):
        play.do("a", "intercept", target="Tanker", units=["Pig"], rating="b")


def test_a_ship_that_is_intercepted_on_its_way_has_no_cover_from_guns_at_the_end_of_its_path():
    """[Air Interception]"""
    sam = "b|SAM|adn|nation=USSR aa=9 hex=2041"
    play = with_a_ship_under_way(hunter(2), AWACS.format("2015"), sam, base="2010", start="2019", path="2040")
    play.do("a", "intercept", target="Tanker", units=["Pig"], rating="b", dice=[1])
    assert (play["Tanker"].hits, play["Pig"].hits, play.marker("Tanker").hex) == (1, 0, "2040")


@pytest.mark.parametrize(("sentry", "is_seen"), [("2022", True), ("2062", False)])
def test_interceptors_are_tried_for_in_the_hex_where_they_meet_a_flight(sentry, is_seen):
    """[Air-Air Detection] They reach the Eagle as far off as 2025, and it flies on to 2045."""
    mig = MIGS[0].replace("ma=4", "ma=1")
    units = (US_BASE, EAGLE.replace("ma=6", "ma=9"), SOVIET_BASE, mig, "b|Moss|ewda|nation=USSR hex=2121")
    play = Gulf(*units, AWACS.format(sentry)).at("initiative-1")
    marker = play.fly("a", "Eagle", mission="anti-air")
    play.spot("Eagle")
    play.do("a", "move-path", marker=marker, path="2045")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 1, 10, 10] if is_seen else [10, 10])
    assert play.marker("Eagle").hex == "2045"


def test_cap_does_not_attack_a_ship_in_a_combat_phase():
    """[Air-Naval Combat]"""
    intruder = "a|Intruder|air|model=A-6 nation=US b=7 capacity=3 mode=interception base=CV-63"
    play = Gulf(CARRIER, intruder, CRUISER.replace("2030", "N12"), TANKS, RIFLES, start_supply=400).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    with pytest.raises(Refusal, match="Movement"):
        play.at("initiative-support-1").do("a", "intercept", target="Cruiser", units=["Intruder"])


def carrier_and_cruiser(*aircraft):
    planes = [f"a|{each} nation=US capacity=3 mode=interception base=CV-63" for each in aircraft]
    play = Gulf(CARRIER.replace("N11", "2040"), *planes, CRUISER.replace("aa=6", "")).at("reaction-1")
    play.spot("Cruiser")
    play.do("b", "move-path", path="2031")
    return play


def test_two_units_from_a_carrier_are_flown_and_need_the_range():
    """[Combat Air Patrol]"""
    play = carrier_and_cruiser("Helo 1|helicopter|b=2 ma=1", "Helo 2|helicopter|b=2 ma=1")
    with pytest.raises(Refusal, match="lacks the range"):
        play.do("a", "intercept", target="Cruiser", units=["Helo 1", "Helo 2"])
    play.do("a", "intercept", target="Cruiser", units=["Helo 1"])


def test_a_missile_carrier_and_a_bomber_intercept_a_ship_together():
    play = carrier_and_cruiser("A-6|air|as=10 ma=6", "A-7|air|b=10 ma=4")
    play.do("a", "intercept", target="Cruiser", units=["A-6", "A-7"], rating="as")
    assert play["Cruiser"].hits == 2


def test_interceptors_that_race_a_strike_home_take_no_hits_from_its_bombs():
    """[Air Interception Combat Procedure]"""
    play, marker = intercepted("Pig")
    for name, values in {"MiG 1": {"aa": 0}, "Field": {"aa": 0}}.items():
        play.set(name, **values)
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b")
    play.do("a", "move-path", path="2020")
    play.set("Pig", b=1)
    play.do("a", "strike", target="Field", dice=[1])
    assert [play[name].hits for name in ("Field", "MiG 1", "MiG 2")] == [1, 0, 1]
    assert not play["MiG 1"].circling


def test_a_strike_that_is_first_seen_over_a_carrier_attacks_before_any_but_cap_is_up():
    """[Air Interception Combat Procedure]"""
    play = near_a_carrier("2040", "2020", "2040")
    with pytest.raises(Refusal, match="over their own base"):
        play.do("a", "intercept", units=["Tomcat 1", "Tomcat 2"])
    play.do("a", "intercept", units=["Tomcat 1"])
    assert play["Tomcat 1"].sorties == 1


def test_a_ships_interception_is_over_once_aircraft_begin_another():
    """[Interception]"""
    frigate = "a|Frigate|surface|nation=US b=3 capacity=3 ma=4 hex=2024"
    play = with_a_ship_under_way(hunter(9), AWACS.format("2015"), frigate, base="2010", start="2023", path="2022")
    play.do("a", "move-path", path="2022")
    play.do("a", "intercept", target="Tanker", units=["Pig"], rating="b", dice=[10])
    with pytest.raises(Refusal, match="has had its move"):
        play.do("a", "naval-attack", target="Tanker", rating="b")


def alert_at_a_depot(home):
    """An AV-8B with 10 MP at a depot in 2012, and a detected MiG in 2014."""
    harrier = "a|Harrier|air|model=AV-8B nation=US aa=5 capacity=3 ma=1 base=Home mode=interception"
    units = (US_BASE.replace("2010", home), harrier, "a|Dump|depot|nation=US hex=2012", AWACS.format("2011"))
    play = Gulf(*units, SOVIET_BASE, f"{MIGS[0]} mode=offensive", mobile_supply=True).at("reaction-1")
    play.set("Harrier", base=play["Dump"].id)
    play.fly("b", "MiG 1", mission="patrol", to="2014")
    play.spot("MiG 1")
    return play


def test_an_interceptor_whose_depot_is_expended_lands_at_a_base_in_range():
    """[Mobile Supply Points]"""
    play = alert_at_a_depot("2006")
    play.do("a", "intercept", units=["Harrier"])
    play.answer("a")
    assert (play["Dump"].lost, play["Harrier"].lost, play["Harrier"].base) == (True, False, play["Home"].id)


def test_an_interceptor_at_a_depot_needs_the_range_to_land_elsewhere():
    """[Mobile Supply Points; Air Unit Movement]"""
    with pytest.raises(Refusal, match="no base is in range"):
        alert_at_a_depot("2005").do("a", "intercept", units=["Harrier"])


def test_an_e6_goes_up_with_interceptors_but_not_alone():
    """[Air Units]"""
    prowler = "a|Prowler|air|model=E-6 nation=US ecm=9 capacity=2 ma=6 base=Home mode=interception"
    alert = (f"{EAGLE} mode=interception", prowler, AWACS.format("2011"))
    play = Gulf(US_BASE, *alert, SOVIET_BASE, f"{MIGS[0]} mode=offensive").at("reaction-1")
    play.fly("b", "MiG 1", mission="anti-air", to="2014")
    play.spot("MiG 1")
    with pytest.raises(Refusal, match="can attack"):
        play.do("a", "intercept", units=["Prowler"])
    play.do("a", "intercept", units=["Eagle", "Prowler"])
    # The MiG sees them, and the Eagle misses. The MiG's box 5 is pushed off the track by 9 - 3.
    play.answer("a", dice=[1, 10, 1, 3])
    assert (play["Prowler"].sorties, play["Prowler"].hits, play["Eagle"].hits, play.question("a")) == (1, 0, 0, None)


def test_cap_does_not_attack_a_ship_in_port_under_optional_detection():
    """[Combat Air Patrol]"""
    intruder = "a|Intruder|air|model=A-6 nation=US b=8 capacity=3 ma=6 base=CV-63 mode=interception"
    play = Gulf(CARRIER.replace("N11", "2031"), intruder, f"{CRUISER} mode=in-port", lose_ships=True).at("reaction-1")
    play.spot("Cruiser")
    assert play.fields("a", "intercept") is None


def _unplaced(*more):
    intruder = "a|Intruder|air|model=A-6 nation=US as=6 ecm=0 capacity=3 ma=6 mode=interception base=CV-63"
    return Gulf(CARRIER.replace(" hex=N11", ""), intruder, CRUISER.replace(" hex=2030", ""), *more)


def test_cap_is_declared_where_the_app_lacks_the_hexes():
    """It flies in its own side's segment, and a ship that fails to detect it does not fire [Combat Air Patrol]."""
    play = _unplaced().at("initiative-1")
    play.spot("Cruiser")
    with pytest.raises(Refusal, match="Only CAP"):
        play.do("a", "intercept", target="Cruiser", units=["Intruder"], cap=False)
    play.do("a", "intercept", target="Cruiser", units=["Intruder"], dice=[10, 6])
    assert (play["Cruiser"].hits, play["Intruder"].hits) == (1, 0)


def test_an_interceptor_stands_off_at_the_range_given_where_the_app_lacks_the_hexes():
    play = _unplaced().at("reaction-1")
    play.spot("Cruiser")
    play.do("a", "intercept", target="Cruiser", units=["Intruder"], range=4)
    play.let_pass("b", dice=[1, 6])
    assert (play["Cruiser"].hits, play["Intruder"].hits) == (1, 0)


def test_other_units_try_for_interceptors_and_fire_at_them_where_the_app_lacks_the_hexes():
    """[Naval-Air Detection; Naval-Air Combat]"""
    play = _unplaced("b|Consort|surface|role=dd nation=USSR aa=5 capacity=3").at("reaction-1")
    play.spot("Cruiser", "Consort")
    play.do("a", "intercept", target="Cruiser", units=["Intruder"], range=4, dice=[])
    play.do("b", "detect", marker="Interceptor A", others=["Consort"], range=1, dice=[1])
    play.let_pass("b", dice=[])
    play.answer("b", units=["Consort"], dice=[5])
    assert (play["Cruiser"].hits, play["Intruder"].hits) == (0, 1)


def test_an_interceptor_that_expends_a_depot_with_no_hex_lands_where_its_owner_says():
    """[Mobile Supply Points]"""
    units = (
        *("a|Dump|depot|nation=US", "a|Home|base|nation=US", "a|Away|base|nation=US", "b|Field|base|nation=USSR"),
        "a|Harrier|air|model=AV-8B nation=US aa=4 capacity=3 ma=2 base=Away mode=interception",
        "b|Fencer|air|nation=USSR b=6 capacity=3 ma=4 base=Field",
    )
    play = Gulf(*units, mobile_supply=True).at("reaction-1")
    play.set("Harrier", base=play["Dump"].id)
    marker = play.fly("b", "Fencer")
    play.spot("Fencer")
    play.do("a", "intercept", target=marker, units=["Harrier"])
    play.answer("a", dice=[1, 10])
    assert not play["Harrier"].lost
    play.answer("a", base="Home")
    assert (play["Harrier"].base, play["Harrier"].lost) == (play["Home"].id, False)


def test_a_lone_carrier_unit_may_be_flown_within_the_curtain_and_stand_off():
    """[Air Interception] After CAP has been, the second goes to missile range, beyond the ship's guns."""
    bombers = [each.replace("b=0", "as=0 b=0") for each in TOMCATS]
    play = Gulf(CARRIER.replace("N11", "2040"), *bombers, CRUISER).at("reaction-1")
    play.do("b", "move-path", path="2031")
    play.spot("Cruiser")
    play.do("a", "intercept", target="Cruiser", units=["Tomcat 1"], dice=[10, 10])
    play.do("a", "intercept", target="Cruiser", units=["Tomcat 2"], flown=True, dice=[1, 10])
    assert play.rolled() == [("b", "detection", 1), ("a", "attack", 10)]


def test_a_carrier_unit_that_is_flown_is_no_cap():
    """[Combat Air Patrol] It does not use up the hex's CAP attack."""
    play = near_a_carrier("2040", "2020", "2032")
    play.do("a", "intercept", units=["Tomcat 1"], flown=True)
    play.answer("a")
    play.do("a", "intercept", units=["Tomcat 2"])
    assert play["Tomcat 2"].sorties == 1


def beside_an_undetected(kind, hex, **options):
    """The cruiser has no AA here, and sees the F-111 that comes to bomb it."""
    picket = f"b|Picket|{kind}|nation=USSR aa=10 capacity=3 hex={hex}"
    bomber = f"{PIG.replace('as=6', '')} mode=interception"
    box = {("detection", "Soviet surface v air", str(n)): 10 for n in range(12)}
    units = (US_BASE.replace("2010", "2020"), bomber, "a|Sentry|ewda|nation=US hex=2025", CRUISER.replace("aa=6", ""))
    blind_to_ships = {("detection", f"US {kind} v surface", "range"): -1 for kind in ("EWDA", "air")}
    play = Gulf(*units, picket, box=box | blind_to_ships, **options).at("reaction-1")
    play.spot("Cruiser")
    return play


def intercept_the_cruiser(play):
    play.do("b", "move-path", marker=play.marker("Cruiser").name, path="2029")
    play.do("a", "intercept", target="Cruiser", units=["Pig"])
    return play


def test_an_undetected_ship_may_fire_at_interceptors():
    """[Naval-Air Combat]"""
    play = intercept_the_cruiser(beside_an_undetected("surface", "2028"))
    play.answer("b", units=["Picket"], dice=[1])
    assert (play["Pig"].hits, play["Cruiser"].hits, play.knows("a", "Picket")) == (1, 0, False)


def test_the_question_does_not_show_what_the_undetected_marker_is():
    assert intercept_the_cruiser(beside_an_undetected("submarine", "2028")).question("b")
    assert not intercept_the_cruiser(beside_an_undetected("surface", "2036")).question("b")


def test_in_a_blind_game_an_undetected_ship_fires_at_interceptors_on_orders():
    play = beside_an_undetected("surface", "2028", mode="blind")
    play.do("a", "set-order", reaction="intercept-ships", answer="yes")
    play.do("b", "set-order", reaction="ship-anti-air", answer="yes")
    play.do("b", "move-path", marker=play.marker("Cruiser").name, path="2029")
    assert (play["Pig"].hits, play["Cruiser"].hits) == (1, 0)


SURE_OF_SUBMARINES = {("detection", "US patrol v submarine", "0"): 10}
LURKER = "b|Lurker|submarine|nation=USSR ss=5 capacity=2 ma=3 hex={}"


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("base", ["Home", "CV-63"])
def test_interceptors_and_cap_try_for_a_submarine_where_they_attack_a_ship(base, mode):
    """[Air-Naval Detection]"""
    viking = f"a|Viking|air|model=S-3 nation=US b=5 ss=6 capacity=3 ma=9 mode=interception base={base}"
    ours = (US_BASE, CARRIER.replace("N11", "2021"), viking, AWACS.format("2015"))
    unseeing = {("detection", "US surface v submarine", "range"): 0}
    theirs = (CRUISER.replace("aa=6", "aa=0"), LURKER.format("2031"))
    play = Gulf(*ours, *theirs, mode=mode, box=SURE_OF_SUBMARINES | unseeing).at("reaction-1")
    play.spot("Cruiser")
    play.do("b", "move-path", marker=play.marker("Cruiser").name, path="2031")
    assert not play["Lurker"].detected
    play.do("a", "intercept", target="Cruiser", units=["Viking"])
    assert play["Lurker"].detected


@pytest.mark.parametrize(("hex", "is_found"), [("2025", True), ("2045", False)])
def test_interceptors_search_in_the_hex_where_they_meet_a_flight(hex, is_found):
    """[Air-Naval Detection] They reach the Eagle as far off as 2025, and it flies on to 2045."""
    units = (US_BASE, EAGLE.replace("ma=6", "ma=9"), SOVIET_BASE, MIGS[0].replace("ma=4", "ma=1"))
    sure = {("detection", "Soviet air v surface", "0"): 10}
    play = Gulf(*units, "b|Moss|ewda|nation=USSR hex=2121", box=sure).at("initiative-1")
    play.do("a", "add-unit", name="Frigate", type="surface", hex=hex, nation="US")
    marker = play.fly("a", "Eagle", mission="anti-air")
    play.spot("Eagle")
    play.do("a", "move-path", marker=marker, path="2045")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b")
    assert play["Frigate"].detected == is_found
