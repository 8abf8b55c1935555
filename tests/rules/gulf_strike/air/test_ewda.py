"""Early warning aircraft: always detected, and driven off but never shot down [Air Unit Missions]."""

from tests.support.gulf import CARRIER, MIGS, SOVIET_BASE, Gulf
from tests.support.gulf_positions import intercepted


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
