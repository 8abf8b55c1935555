"""Early warning aircraft: always detected, and driven off but never shot down [Air Unit Missions]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.hits import take_hits
from tests.support.gulf import CARRIER, EAGLE, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf
from tests.support.gulf_positions import border, intercepted


def test_at_a_table_with_no_hexes_fighters_are_declared_to_reach_ewda_and_the_ussr():
    play = Gulf("a|Jet|air|nation=US aa=5 capacity=3 mode=offensive", "b|Moss|ewda|nation=USSR").at("initiative-1")
    play.fly("a", "Jet", mission="anti-air")
    play.do("a", "enter-ussr", dice=[1])
    assert play.fields("a", "enter-ussr") is None
    play.do("a", "drive-off-ewda")
    play.let_pass("b")
    assert play["Moss"].away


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


def test_an_escort_drives_off_ewda():
    """[Air Unit Missions] It has an Anti-Air Mission marker."""
    play, _ = intercepted("Pig", escort=["Eagle"])
    play.do("a", "move-path", path="2021")
    play.let_pass("b")
    assert (bool(play["Moss"].away), play["Pig"].task) == (True, "strike")


def test_an_e2_that_was_placed_in_a_carriers_hex_is_not_driven_off():
    """[EWDA Mission]"""
    units = (
        "a|Hawkeye|ewda|model=E-2 nation=US hex=N11",
        SOVIET_BASE.replace("2020", "N12"),
        f"{MIGS[0]} mode=offensive",
    )
    play = Gulf(CARRIER, *units).at("reaction-1")
    play.fly("b", "MiG 1", mission="anti-air", to="N11")
    assert not play.at("end")["Hawkeye"].away


@pytest.mark.parametrize(("hex", "is_lost"), [("N11", True), ("N12", False)])
def test_an_e2_that_was_placed_in_a_carriers_hex_is_lost_with_it(hex, is_lost):
    """[EWDA Mission]"""
    play = Gulf(CARRIER, f"a|Hawkeye|ewda|model=E-2 nation=US hex={hex}")
    carrier = play["CV-63"]
    play.run(lambda t: take_hits(t, carrier, 7))
    assert play["Hawkeye"].lost == is_lost


@pytest.mark.parametrize(("start", "side"), [("gulf-strike-1", "b"), ("gulf-strike-5", "a")])
def test_ewda_keeps_off_the_operational_map_when_its_nation_must(start, side):
    """[Scenario 1; Scenario 5]"""
    play = Gulf(f"{side}|Sentry|ewda|model=AWACS nation=US hex=N11", start=start)
    with pytest.raises(Refusal, match="Operational Map"):
        play.do(side, "place-ewda", hex="2030")


def test_gulf_council_ewda_is_set_up_and_then_stays_until_its_nation_is_at_war():
    """[Scenario 1]"""
    play = Gulf("b|Sentry|ewda|model=AWACS nation=Saudi_Arabia", start="gulf-strike-1")
    play.do("b", "place-ewda", hex="0462")
    with pytest.raises(Refusal, match="not yet at war"):
        play.at("assignment", 2).do("b", "place-ewda", hex="0463")


def test_ewda_brings_the_gulf_council_nation_that_it_enters_into_the_war():
    """[Scenario 1]"""
    play = Gulf("a|Tomcat|ewda|nation=Iran", start="gulf-strike-1", box=border("Kuwait"))
    play.do("a", "place-ewda", hex="1244")
    assert play.nation("Kuwait").active


def test_interceptors_drive_off_ewda_in_the_hex_where_they_meet_their_target():
    """[EWDA Mission] They have an Anti-Air Mission marker."""
    sentries = ("a|Sentry|ewda|model=AWACS nation=US hex=2016", "b|Moss|ewda|nation=USSR hex=2021")
    play = Gulf(US_BASE, EAGLE, PIG, SOVIET_BASE, *MIGS, *sentries).at("initiative-1")
    play.fly("a", "Pig", to="2016")
    play.spot("Pig")
    play.do("b", "intercept", units=["MiG 1"])
    while play.question("b"):
        play.answer("b")
    assert (play["MiG 1"].sorties_flown, bool(play["Sentry"].away)) == (1, True)


SENTRIES = [f"b|Moss {n}|ewda|nation=USSR hex=2012" for n in (1, 2)]


def test_fighters_drive_off_every_ewda_unit_in_the_hex():
    play = Gulf(US_BASE, f"{EAGLE} mode=offensive", *SENTRIES).at("initiative-1")
    play.fly("a", "Eagle", mission="anti-air", to="2012")
    assert [play[f"Moss {n}"].away for n in (1, 2)] == ["driven off"] * 2


def test_an_escort_drives_off_ewda_on_the_way_home():
    play = Gulf(US_BASE, f"{EAGLE} mode=offensive", PIG, SENTRIES[0]).at("initiative-1")
    play.fly("a", "Pig", escort=["Eagle"], to="2210 2214 2014")
    assert not play["Moss 1"].away
    play.do("a", "land")
    assert play["Moss 1"].away == "driven off"


def test_an_e2_that_was_placed_in_a_light_carriers_hex_is_lost_with_it():
    """[EWDA Mission]"""
    ships = (
        "a|Tarawa|surface|role=lha nation=US ecm=0 capacity=1 ma=4 hex=N12",
        "b|Cruiser|surface|nation=USSR b=3 ecm=0 capacity=4 ma=4 hex=N12",
    )
    play = Gulf(*ships, "a|Hawkeye|ewda|model=E-2 nation=US hex=N12").at("reaction-1")
    play.do("b", "naval-attack", target="Tarawa", dice=[1])
    assert (play["Tarawa"].lost, play["Hawkeye"].lost) == (True, True)
