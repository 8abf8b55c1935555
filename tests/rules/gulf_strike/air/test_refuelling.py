"""Doubling an air unit's range [In-Flight Refuelling]."""

from referee.rules.strike import ledger
from tests.support.gulf import CARRIER, EAGLE, MIGS, PIG, SOVIET_BASE, US_BASE, Gulf


def test_only_the_units_that_refuel_pay_double():
    play = Gulf(US_BASE, f"{EAGLE} mode=offensive", PIG, refuelling=True).at("initiative-1")
    before = play.points("US")
    play.fly("a", "Pig", escort=["Eagle"], refuel=True, unrefuelled=["Pig"])
    assert (play["Eagle"].refuelled, play["Pig"].refuelled, before - play.points("US")) == (True, False, 4)


def test_a_carrier_refuels_one_unit_of_a_flight():
    bombers = [f"a|{name}|air|nation=US b=6 capacity=3 ma=4 base=CV-63" for name in ("A-6", "A-7")]
    play = Gulf(CARRIER, *bombers, refuelling=True).at("initiative-1")
    play.fly("a", "A-6", "A-7", refuel=True, unrefuelled=["A-6"])
    assert (play["A-6"].refuelled, play["A-7"].refuelled) == (False, True)


def soviet_points(play):
    return sum(pool.points for pool in play.view().all(ledger.Pool, "b"))


def test_one_of_two_interceptors_refuels():
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS, "b|Moss|ewda|nation=USSR hex=2021", refuelling=True)
    marker = play.at("initiative-1").fly("a", "Pig", to="2016")
    play.spot("Pig")
    before = soviet_points(play)
    play.do("b", "intercept", target=marker, units=["MiG 1", "MiG 2"], refuel=True, unrefuelled=["MiG 2"])
    assert before - soviet_points(play) == 3


def test_the_escort_of_a_ferry_refuels():
    play = Gulf(US_BASE, f"{EAGLE} mode=offensive", PIG, refuelling=True).at("initiative-1")
    before = play.points("US")
    play.fly("a", "Pig", mission="ferry", escort=["Eagle"], refuel=True)
    assert (play["Eagle"].refuelled, play["Pig"].refuelled, before - play.points("US")) == (True, False, 3)


def test_an_interceptor_that_refuels_meets_a_flight_in_a_hex_that_it_passed():
    units = (US_BASE, PIG, SOVIET_BASE, MIGS[0].replace("ma=4", "ma=1"), "b|Moss|ewda|nation=USSR hex=2015")
    play = Gulf(*units, refuelling=True).at("initiative-1")
    marker = play.fly("a", "Pig")
    play.spot("Pig")
    play.do("a", "move-path", path="2012 2008")
    play.do("b", "intercept", target=marker, units=["MiG 1"], refuel=True)
    assert play["MiG 1"].sorties == 1


def test_a_unit_refuels_from_an_airbase_that_the_app_lacks():
    play = Gulf("a|Pig|air|nation=US b=8 ma=4 hex=2010", refuelling=True).at("initiative-1")
    play.fly("a", "Pig", refuel=True)
    assert play["Pig"].refuelled
