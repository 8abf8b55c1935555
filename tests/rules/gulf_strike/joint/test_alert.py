"""Interceptors and CAP that go up on standing orders, in a blind game [Interception; Combat Air Patrol]."""

from tests.support.gulf import CRUISER, DESTROYER, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf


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
