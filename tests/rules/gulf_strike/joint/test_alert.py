"""Interceptors and CAP that go up on standing orders, in a blind game [Interception; Combat Air Patrol]."""

import pytest

from tests.support.gulf import CARRIER, CRUISER, DESTROYER, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf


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


def test_standing_orders_do_not_scramble_under_a_strike():
    """[Air Interception Combat Procedure]"""
    play = Gulf(US_BASE.replace("2010", "2019"), PIG, SOVIET_BASE.replace("aa=2", ""), *MIGS, mode="blind")
    play.at("initiative-1").fly("a", "Pig")
    play.spot("Pig")
    play.do("a", "move-path", path="2020", stop=False)
    assert play["MiG 1"].sorties == 0


def test_standing_orders_do_not_intercept_a_ship_that_is_itself_intercepting():
    """[Interception]"""
    bomber = f"{PIG} mode=interception"
    play = Gulf(US_BASE, bomber, "a|Sentry|ewda|nation=US hex=2020", DESTROYER, CRUISER, mode="blind").at(
        "initiative-1"
    )
    play.do("a", "set-order", reaction="intercept-ships", answer="yes")
    play.do("a", "move-path", path="2032", stop=False)
    play.spot("Destroyer")
    play.spot("Cruiser")
    play.do("b", "move-path", path="2029", stop=False)
    assert play["Pig"].sorties == 0


ROWS = ("Soviet ground", "Soviet air defense", "US surface")
UNSEEING = {("detection", f"{row} v air", str(hexes)): 0 for row in ROWS for hexes in range(13)}


def raid_on_the_field(*defenders):
    units = (US_BASE.replace("2010", "2019"), PIG.replace("b=8", "b=1"), SOVIET_BASE.replace("aa=2", ""), *defenders)
    play = Gulf(*units, mode="blind", box=UNSEEING).at("initiative-1")
    play.fly("a", "Pig", to="2020")
    return play


def test_guns_in_range_fire_on_orders_at_a_strike_that_its_bombs_give_away():
    """[Air-Ground Combat]"""
    play = raid_on_the_field("b|SAM|ground|role=air-defense nation=USSR aa=10 hex=2022")
    play.do("a", "strike", target="Field")
    assert play["Pig"].hits == 1


@pytest.mark.parametrize("is_seen", [False, True])
def test_interceptors_take_off_on_orders_once_the_strike_on_their_base_is_made(is_seen):
    """[Air Interception Combat Procedure]"""
    play = raid_on_the_field(MIGS[0])
    if is_seen:
        play.spot("Pig")
    play.do("a", "strike", target="Field", bonus=-9)
    assert play["MiG 1"].sorties == 1


def test_cap_goes_up_on_orders_at_a_strike_that_its_missiles_give_away():
    """[Combat Air Patrol]"""
    tomcat = "a|F-14|air|nation=US aa=8 capacity=3 mode=interception base=CV-63"
    backfire = "b|Backfire|air|model=Tu-26 nation=USSR as=0 capacity=3 base=Field"
    units = (CARRIER, tomcat, SOVIET_BASE.replace("2020", "N14"), backfire)
    play = Gulf(*units, mode="blind", box=UNSEEING).at("reaction-1")
    play.spot("CV-63")
    play.fly("b", "Backfire", to="N12")
    play.do("b", "strike", target="CV-63")
    assert play["F-14"].sorties == 1


def test_standing_orders_do_not_intercept_a_strike_that_has_not_moved():
    """[Air Interception]"""
    units = (US_BASE.replace("2010", "N14"), PIG, SOVIET_BASE.replace("2020", "N14").replace("aa=2", ""), MIGS[0])
    play = Gulf(*units, mode="blind").at("initiative-1")
    play.fly("a", "Pig")
    play.spot("Pig")
    play.do("a", "strike", target="Field", bonus=-9)
    assert play["MiG 1"].sorties == 0


def test_cap_meets_a_minelayer_that_takes_off_in_the_carriers_hex():
    """[Combat Air Patrol]"""
    tomcat = "a|F-14|air|nation=US aa=8 capacity=3 mode=interception base=CV-63"
    layer = "b|Badger|air|nation=USSR mines=lay capacity=3 base=Field"
    play = Gulf(CARRIER, tomcat, SOVIET_BASE.replace("2020", "N11"), layer, mode="blind").at("reaction-1")
    play.fly("b", "Badger", mission="mines")
    play.spot("Badger")
    play.do("b", "mines")
    assert play["F-14"].sorties == 1


def test_one_cap_unit_meets_a_ship_that_attacks_from_the_carriers_hex():
    """[Combat Air Patrol]"""
    bombers = [f"a|{name}|air|nation=US b=0 capacity=3 ma=4 mode=interception base=CV-63" for name in ("A-6", "A-7")]
    play = Gulf(CARRIER, *bombers, CRUISER.replace("2030", "N11"), mode="blind").at("reaction-1")
    play.do("a", "set-order", reaction="intercept-ships", answer="yes")
    play.do("b", "naval-attack", target="CV-63", rating="as")
    assert play["A-6"].sorties + play["A-7"].sorties == 1


def raid_in_sight_of_the_moss(*defenders):
    sure = {("detection", "Soviet EWDA v air", str(hexes)): 10 for hexes in range(17)}
    units = (US_BASE, PIG, "b|Moss|ewda|nation=USSR hex=2030", *defenders)
    play = Gulf(*units, mode="blind", box=sure).at("initiative-1")
    play.fly("a", "Pig")
    return play


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_base_that_cannot_launch_leaves_the_interception_to_the_next(is_cut):
    """[Air Interception]"""
    rear = ("b|Rear|base|nation=USSR hex=2024", "b|MiG 3|air|nation=USSR aa=6 capacity=3 ma=4 base=Rear")
    tanks = [] if is_cut else ["a|Tanks|ground|role=armor nation=US size=division strength=12 hex=2121"]
    play = raid_in_sight_of_the_moss(SOVIET_BASE, *MIGS, *rear, *tanks)
    if is_cut:
        play.set("Field", line="cut")
    play.do("a", "move-path", path="2014", stop=False)
    assert [play[f"MiG {n}"].sorties for n in (1, 2, 3)] == [0, 0, 1]


def test_as_many_interceptors_go_up_as_their_base_can_pay_for():
    """[Air Supply]"""
    play = raid_in_sight_of_the_moss(SOVIET_BASE, *MIGS)
    for source in "ABCD":
        play.stock(f"USSR {source}", 1)
    play.do("a", "move-path", path="2014", stop=False)
    assert [play[f"MiG {n}"].sorties for n in (1, 2)] == [1, 0]


def test_interceptors_whose_airbase_the_app_lacks_go_up_from_one_hex_at_a_time():
    """[Air Interception]"""
    fighters = (mig.replace("base=Field", f"hex={hex}") for mig, hex in zip(MIGS, ("2020", "2024"), strict=True))
    play = raid_in_sight_of_the_moss(*fighters)
    play.do("a", "move-path", path="2014", stop=False)
    assert [play[f"MiG {n}"].sorties for n in (1, 2)] == [1, 0]


def test_interceptors_do_not_fight_again_with_a_mission_that_they_have_turned_back():
    """[Air Interception Combat Procedure]"""
    play = raid_in_sight_of_the_moss(SOVIET_BASE, MIGS[0].replace("aa=6", "aa=20"))
    play.do("a", "move-path", path="2019", stop=False)
    assert play["Pig"].aborted
    play.do("a", "land")
    assert (play["Pig"].hits, play["MiG 1"].sorties) == (1, 1)
    assert not play["MiG 1"].marker
