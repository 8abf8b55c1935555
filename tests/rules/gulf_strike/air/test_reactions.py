"""The defender's chance to detect, intercept and fire before a mission or a ship goes on [Detection; Interception]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.state.questions import Deed
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.naval import mines
from tests.support.ghosts import picture
from tests.support.gulf import CARRIER, CRUISER, DESTROYER, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf

MOSS = "b|Moss|ewda|nation=USSR hex=2022"
DEPOT = "b|Dump|depot|nation=USSR hex=2016"
SAM = "b|SAM|adn|nation=USSR aa=6 hex=2013"
NO_LOOKOUTS = {("detection", f"Soviet {kind} v air", "range"): -1 for kind in ("base", "air defense", "ground")}
SURE = {("detection", "Soviet EWDA v air", "range"): 5} | {
    ("detection", "Soviet EWDA v air", str(hexes)): 10 for hexes in range(6)
}
OVERHEAD = {("weapon-ranges", "Soviet air defense", "AA"): 0}
NEAR = (SOVIET_BASE, *MIGS, MOSS.replace("2022", "2019"))


def raid(*defenders, **options):
    """An F-111 over a depot in 2016. An EWDA that is within 5 hexes of its path cannot miss it."""
    play = Gulf(US_BASE, PIG, DEPOT, *defenders, box=NO_LOOKOUTS | SURE | OVERHEAD, **options).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    return play


def test_a_quick_strike_is_detected_on_its_way_and_intercepted_before_it_bombs():
    play = raid(*NEAR)
    play.do("a", "strike", target="Dump", dice=[10])
    assert (play["Pig"].detected, play["Dump"].hits) == (True, 0)
    play.do("b", "intercept", units=["MiG 1"])
    closing = next(each for each in play.questions("b") if "catch" in each.title)
    # The F-111 fails to see the MiG, which rolls 1 against its AA of 6.
    play.answer_to(closing, dice=[10, 1])
    play.let_pass("b", dice=[])
    assert (play["Pig"].aborted, play["Dump"].hits) == (True, 0)


def test_a_strike_that_nobody_can_meet_asks_nothing():
    play = raid(MOSS.replace("2022", "2040"))
    play.do("a", "strike", target="Dump", dice=[9])
    play.do("a", "land", dice=[])
    assert (play["Dump"].hits, play["Pig"].marker, play.question("b")) == (1, "", None)


def test_the_question_does_not_show_whether_a_base_has_interceptors():
    twins = [raid(*NEAR), raid(SOVIET_BASE, NEAR[-1])]
    for play in twins:
        play.do("a", "strike", target="Dump", dice=[10])
        assert play.question("b")
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))


def test_an_undetected_ship_that_tries_and_fails_leaves_no_trace():
    twins = [raid(ship) for ship in (CRUISER.replace("2030", "2018"), "b|Cruiser|submarine|nation=USSR hex=2018")]
    twins[0].do("a", "strike", target="Dump", dice=[10, 10, 9])
    twins[1].do("a", "strike", target="Dump", dice=[9])
    assert picture(twins[0].view("a")) == picture(twins[1].view("a"))


@pytest.mark.parametrize("watcher", [MOSS.replace("2022", "2019"), CRUISER.replace("2030", "2018")])
def test_where_the_detection_chart_is_not_entered_the_defender_is_asked(watcher):
    play = Gulf(US_BASE, PIG, DEPOT, watcher, practice=False).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.do("a", "strike", target="Dump")
    assert (play["Dump"].hits, play.question("b").title) == (0, "React to Player A's Air A?")


def test_guns_fire_in_a_hex_that_the_flight_passed_once_it_was_detected():
    play = raid(SAM, MOSS.replace("2022", "2011"))
    play.do("a", "strike", target="Dump", dice=[10])
    play.do("b", "anti-air", dice=[1])
    assert play.fields("b", "anti-air") is None
    play.let_pass("b", dice=[])
    assert (play["Pig"].hits, play["Dump"].hits, play.marker("Pig").hex) == (1, 0, "2016")


def test_guns_do_not_fire_in_a_hex_that_it_passed_unseen():
    play = raid(SAM, MOSS.replace("2022", "2021"))
    play.do("a", "strike", target="Dump", dice=[10, 9])
    assert (play["Dump"].hits, play.question("b")) == (1, None)


def test_a_mission_is_met_on_its_way_home():
    play = raid(SAM)
    play.do("a", "strike", target="Dump", dice=[9])
    play.do("a", "land", dice=[])
    play.do("b", "anti-air", dice=[1])
    play.let_pass("b")
    assert (play["Pig"].hits, play["Pig"].marker) == (1, "")


@pytest.mark.parametrize(("answer", "is_asked_again"), [("waived", False), ("asked", True)])
def test_one_answer_can_cover_the_way_home(answer, is_asked_again):
    play = raid(*NEAR)
    play.do("a", "strike", target="Dump")
    play.answer("b", react=answer)
    play.do("a", "land")
    assert bool(play.question("b")) == is_asked_again == bool(play["Pig"].marker)


def test_a_ferry_flown_by_landing_alone_is_met_too():
    far = "a|Far|base|nation=US hex=2030"
    play = Gulf(US_BASE, far, PIG, *NEAR, box=NO_LOOKOUTS | SURE).at("initiative-1")
    play.fly("a", "Pig", mission="ferry")
    play.do("a", "land", marker="Air A", base="Far", dice=[10])
    assert play.knows("b", "Pig")
    play.do("b", "intercept", units=["MiG 1"])
    assert play["MiG 1"].sorties == 1


def test_done_gives_the_enemy_its_chance_at_a_flight():
    play = raid(*NEAR)
    play.do("a", "next-phase", dice=[10])
    play.do("b", "intercept", units=["MiG 1"])
    assert play["MiG 1"].sorties == 1


def test_a_paradrop_is_stopped_by_a_hit_on_the_way():
    lift = "a|Herc|air|role=transport nation=US capacity=3 ma=6 base=Home"
    troops = "a|Paras|ground|role=airborne nation=US hex=2010"
    play = Gulf(US_BASE, lift, troops, SAM, MOSS.replace("2022", "2011"), box=NO_LOOKOUTS | SURE | OVERHEAD)
    play.at("initiative-1").fly("a", "Herc", mission="transport", load=["Paras"], to="2016")
    play.do("a", "unload", unit="Herc", how="drop", dice=[10])
    play.do("b", "anti-air", dice=[1])
    play.let_pass("b", dice=[])
    assert (play["Paras"].aboard, play["Paras"].hits) == ("air", 1)


def test_mines_are_not_laid_by_an_aircraft_that_is_hit_first():
    layer = "b|Bear|mpa|nation=USSR mines=lay capacity=3 base=Field"
    play = Gulf(CARRIER, "a|Tomcat|air|nation=US aa=8 capacity=3 base=CV-63", SOVIET_BASE.replace("2020", "N14"), layer)
    play.at("reaction-1").fly("b", "Bear", mission="mines", to="N12")
    play.do("b", "mines", unit="Bear", dice=[1])
    play.do("a", "intercept", units=["Tomcat"], dice=[1])
    play.let_pass("a")
    assert mines.level(play.view(), "N12") == 0


def test_a_ship_is_intercepted_before_its_attack():
    play = Gulf(f"{DESTROYER} hits=2".replace("2031", "2036"), CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "move-path", path="2032")
    play.do("a", "naval-attack", rating="as", dice=[1])
    with pytest.raises(Refusal, match="may react"):
        play.do("a", "naval-attack", target="Cruiser", unit=play["Destroyer"].id, anyway=True)
    play.do("b", "naval-attack", target="Destroyer", rating="as", dice=[1])
    play.answer("a", rating="hold", dice=[])
    play.let_pass("b", dice=[])
    assert (play["Destroyer"].lost, play["Destroyer"].fired, play["Cruiser"].hits) == (True, 0, 0)


def test_soviet_guns_may_fire_the_first_shot_before_the_bombs_fall():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.fly("a", "Warthog 1", to="C16")
    play.do("a", "strike", target="Offensive at C16", dice=[1])
    play.do("b", "anti-air", units=["Air Defense North"], dice=[1, 10])
    play.let_pass("b", dice=[])
    assert (play["Warthog 1"].aborted, play["Offensive at C16"].hits) == (True, 0)
    assert play.view().one(War).soviets_fired


@pytest.mark.parametrize("how", ["land", "next-phase"])
def test_in_a_blind_game_a_mission_flies_home_past_the_guns_however_it_ends(how):
    play = Gulf(US_BASE, PIG, SAM.replace("aa=6", "aa=10"), box=NO_LOOKOUTS | OVERHEAD, mode="blind").at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    if how == "land":
        play.do("a", "land")
    play.at("initiative-2")
    assert (play["Pig"].hits, play["Pig"].marker) == (1, "")


def test_in_a_blind_game_the_way_home_between_the_maps_is_flown():
    guns = SAM.replace("aa=6", "aa=10").replace("2013", "6167")
    intruder = "a|Intruder|air|model=A-6 nation=US b=7 ecm=0 capacity=3 ma=9 base=CV-63"
    play = Gulf(CARRIER, intruder, guns, box=NO_LOOKOUTS | OVERHEAD, mode="blind").at("initiative-1")
    play.fly("a", "Intruder", to="M10 L10 6167 6162")
    play.spot("Intruder")
    play.do("a", "land")
    assert play["Intruder"].hits == 1


def test_in_a_blind_game_cap_meets_a_strike_from_the_carrier_s_own_hex():
    kiev, forger = "b|Kiev|surface|role=cvh nation=USSR capacity=5 hex=N11", "b|Yak|air|nation=USSR b=3 base=Kiev"
    play = Gulf(
        CARRIER, "a|Tomcat|air|nation=US aa=8 capacity=3 base=CV-63", kiev, f"{forger} capacity=2", mode="blind"
    )
    play.at("reaction-1").fly("b", "Yak")
    play.spot("Yak")
    play.do("b", "strike", target="CV-63")
    assert play["Tomcat"].sorties == 1


@pytest.mark.parametrize("is_ordered", [False, True])
def test_in_a_blind_game_soviet_guns_fire_the_first_shot_only_on_an_order(is_ordered):
    play = Gulf(start="gulf-strike-5-practice", mode="blind").at("initiative-1")
    if is_ordered:
        play.do("b", "set-order", reaction="anti-air", answer="yes")
    marker = play.fly("a", "Warthog 1")
    play.spot("Warthog 1")
    play.do("a", "move-path", marker=marker, path="C16", stop=False)
    assert play.view().one(War).soviets_fired == is_ordered


def test_a_strike_is_not_undone_from_under_the_interception_that_its_detection_allowed():
    play = raid(*NEAR)
    play.do("a", "strike", target="Dump", dice=[10])
    play.do("b", "intercept", units=["MiG 1"])
    play.answer_to(next(each for each in play.questions("b") if "catch" in each.title), dice=[10, 1])
    play.let_pass("b", dice=[])
    strike = next(each for each in play.view().all(Deed) if each.action == "strike")
    with pytest.raises(Refusal, match="depends on it"):
        play.do("umpire", "undo", deed=strike.id)


def test_cap_comes_before_the_attack_of_a_ship_that_already_shares_the_carriers_hex():
    """[Combat Air Patrol]"""
    intruder = "a|A-6|air|nation=US b=0 capacity=3 ma=4 mode=interception base=CV-63"
    play = Gulf(CARRIER, intruder, CRUISER.replace("2030", "N11").replace("b=3", "b=0"))
    for turn in (1, 2):
        play.at("reaction-1", turn).do("b", "naval-attack", target="CV-63", rating="b")
        play.do("a", "intercept", target="Cruiser", units=["A-6"])
        play.let_pass("a")
        play.answer("a", rating="hold")
        play.do("b", "naval-attack", target="CV-63", rating="b")
        play.answer("a", rating="hold")


def test_a_ship_whose_anti_air_range_is_not_entered_may_fire_before_a_missile_strike():
    """[Naval-Air Combat]"""
    play = Gulf(US_BASE, PIG, CRUISER.replace("2030", "2019"), practice=False).at("initiative-1")
    play.fly("a", "Pig", to="2017")
    play.spot("Cruiser", "Pig")
    play.do("a", "strike", target="Cruiser", rating="as", dice=[])
    play.do("b", "anti-air", units=["Cruiser"], dice=[1])
    play.let_pass("b", dice=[])
    assert (play["Pig"].aborted, play["Cruiser"].hits) == (True, 0)


def test_a_target_ship_keeps_its_attempts_in_the_outer_range_bands_when_their_numbers_are_not_entered():
    """[Detection]"""
    play = Gulf(US_BASE, PIG, CRUISER.replace("2030", "2019"), practice=False).at("initiative-1")
    play.spot("Cruiser")
    play.fly("a", "Pig", to="2019")
    play.do("a", "strike", target="Cruiser", rating="b", dice=[])
    assert play.question("b").title.startswith("React to")


def test_every_unit_in_the_target_hex_has_its_attempt_when_its_number_is_not_entered():
    """[Detection]"""
    box = {("detection", "Soviet EWDA v air", "range"): 0}
    play = Gulf(US_BASE, PIG, DEPOT, MOSS.replace("2022", "2016"), practice=False, box=box).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.do("a", "strike", target="Dump", dice=[])
    assert "Soviet EWDA v air" in play.question("b").title


def test_air_defense_that_has_no_hex_gets_its_attempt_before_a_strike():
    """[Air-Ground Combat]"""
    targets = ("b|Rifles|ground|role=infantry nation=Iran", "b|SAM|ground|role=air-defense nation=Iran aa=5")
    play = Gulf("a|Home|base|nation=US", PIG, *targets).at("initiative-1")
    marker = play.fly("a", "Pig")
    play.do("a", "strike", marker=marker, target="Rifles", dice=[])
    play.do("b", "detect", marker=marker, others=["SAM"], range=0, dice=[1])
    play.do("b", "anti-air", marker=marker, units=["SAM"], dice=[5])
    play.let_pass("b", dice=[])
    assert (play["Pig"].hits, play["Rifles"].hits) == (1, 0)


@pytest.mark.parametrize("is_entered", [True, False])
def test_cap_meets_a_strike_that_takes_off_in_the_carriers_hex(is_entered):
    """[Detection; Combat Air Patrol] A shared hex permits an attempt, though the flight has not moved."""
    tomcat, fencer = "a|Tomcat|air|nation=US aa=8 capacity=3 base=CV-63", "b|Fencer|air|nation=USSR b=3 base=Field"
    units = (CARRIER, f"{tomcat} mode=interception", SOVIET_BASE.replace("2020", "N11"), f"{fencer} capacity=2")
    box = (
        {("detection", "US surface v air", "5"): 10} if is_entered else {("detection", "US surface v air", "range"): 4}
    )
    play = Gulf(*units, box=box, practice=is_entered).at("reaction-1")
    play.fly("b", "Fencer")
    play.do("b", "strike", target="CV-63")
    assert play.question("a").title.startswith("React to")
    assert play["Fencer"].detected == is_entered


def give_chase(**options):
    """An undetected cruiser closes with a destroyer that has moved."""
    play = Gulf(DESTROYER.replace("2031", "2040"), CRUISER, **options).at("initiative-1")
    play.spot("Destroyer")
    play.do("a", "move-path", marker=play.marker("Destroyer").name, path="2037")
    play.do("b", "move-path", marker=play.marker("Cruiser").name, path="2036")
    return play


def test_a_ship_that_closes_to_intercept_is_tried_for_before_it_fires():
    """[Naval-Naval Detection]"""
    play = give_chase()
    play.do("b", "naval-attack", target="Destroyer", unit="Cruiser", rating="as", dice=[10, 1, 1])
    assert [name for _, name, _ in play.rolled()] == ["detection", "detection", "attack"]
    assert play["Destroyer"].hits == 0  # The reply is simultaneous.
    play.answer("a", rating="as", dice=[5])
    assert (play["Destroyer"].hits, play["Cruiser"].hits) == (1, 1)


def test_the_enemy_is_asked_to_try_for_an_intercepting_ship_when_a_number_is_not_entered():
    """[Naval-Naval Detection]"""
    box = {("detection", "US surface v surface", "1"): 7, ("detection", "US surface v submarine", "range"): -1}
    play = give_chase(practice=False, box=box)
    play.do("b", "naval-attack", target="Destroyer", unit="Cruiser", rating="as", dice=[10])
    play.do("a", "detect", marker=f"b:{play.marker('Cruiser').name}", hex="2031")
    play.answer("a", dice=[1], **{field.name: 10 for field in play.questions("a")[0].fields})
    assert play["Cruiser"].detected and play["Cruiser"].fired == 0
    play.let_pass("a", dice=[10])
    assert play["Cruiser"].fired == 1


def test_a_gun_in_another_hex_may_fire_first_at_a_strike_that_only_its_target_can_detect():
    """[Air-Ground Combat]"""
    box = {("detection", "Soviet air defense v air", "range"): 0, ("weapon-ranges", "Soviet air defense", "AA"): 2}
    units = ("b|Rifles|ground|role=infantry nation=USSR hex=2016", SAM.replace("2013", "2017"))
    play = Gulf(US_BASE, PIG, *units, practice=False, box=box).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.do("a", "strike", target="Rifles", dice=[])
    assert play.question("b").title.startswith("React to")
