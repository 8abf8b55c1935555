"""Income, the US Supply Head, and the Soviet sources [Supply Networks]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.strike.ledger import Pool
from tests.support.gulf import Gulf
from tests.support.gulf_positions import in_turn, painted


def test_a_surrounded_source_has_no_income_and_feeds_only_those_inside():
    inside, outside = (
        f"b|{name}|ground|nation=Saudi strength=2 hex={hex}" for name, hex in (("In", "0462"), ("Out", "0470"))
    )
    play = Gulf(inside, outside, start="gulf-strike-1")
    play.do("b", "set-source", who="Saudi Arabia", state="surrounded")
    play.at("assignment", 2)
    assert (play.points("Saudi Arabia"), play["In"].hits, play["Out"].hits) == (20, 0, 1)
    play.do("b", "set-source", who="Saudi Arabia", state="functioning")
    assert play.at("assignment", 3).points("Saudi Arabia") == 30


@pytest.mark.parametrize(("side", "name", "points"), [("b", "US", 52), ("b", "Iran", 100), ("a", "USSR", 60)])
def test_only_the_other_countries_lose_their_income_to_a_siege(side, name, points):
    """[Supply Networks]"""
    play = Gulf(start="gulf-strike-2")
    play.do(side, "set-source", who=name, state="surrounded")
    assert play.at("assignment", 2).points(name) == points


@pytest.mark.parametrize(
    ("number", "first", "second"),
    [
        (
            1,
            {
                "USSR D": 100,
                "Iran": 80,
                "Kuwait": 20,
                "Saudi Arabia": 20,
                "Bahrain": 5,
                "Qatar": 10,
                "UAE": 15,
                "Oman": 20,
                "US": 40,
            },
            {
                "USSR D": 100,
                "Iran": 100,
                "Kuwait": 20,
                "Saudi Arabia": 30,
                "Bahrain": 5,
                "Qatar": 12,
                "UAE": 20,
                "Oman": 25,
                "US": 52,
            },
        ),
        (2, {"USSR": 100, "Iran": 80, "US": 40}, {"USSR": 60, "Iran": 100, "US": 52}),
        (3, {"USSR": 100, "Iran": 80, "US": 40, "Iraq": 80}, {"USSR": 60, "Iraq": 100}),
        (4, {"Iran": 30, "Iraq": 40}, {"Iran": 35, "Iraq": 50}),
        (5, {}, {}),
    ],
)
def test_printed_supply(number, first, second):
    play = Gulf(start=f"gulf-strike-{number}")
    assert {pool.name: pool.points for pool in play.view().all(Pool)} == first
    play.at("assignment", 2)
    assert {name: play.points(name) for name in second} == second


def test_soviet_supply_is_apportioned_takes_three_turns_to_transfer_and_falls_from_turn_16():
    play = Gulf(start="gulf-strike-2")
    play.do("a", "apportion-supply", a=50, b=20, c=0)
    play.do("a", "transfer-supply", pool="USSR A", to="C", points=10)
    assert [play.points(f"USSR {source}") for source in "ABD"] == [40, 20, 30]
    for turn in (2, 3):
        play.at("assignment", turn).do("a", "apportion-supply", a=0, b=0, c=0)
    assert play.at("assignment", 4).points("USSR C") == 10
    assert in_turn(play, 15).at("assignment", 16).points("USSR") == 40


def test_soviet_supply_is_transferred_only_to_another_source():
    """[Supply Networks]"""
    play = Gulf(start="gulf-strike-2")
    play.do("a", "apportion-supply", a=50, b=20, c=0)
    with pytest.raises(Refusal, match="already"):
        play.do("a", "transfer-supply", pool="USSR A", to="A", points=10)
    assert play.points("USSR A") == 50


def test_a_lost_supply_head_returns_after_three_turns_with_half_the_points():
    play = Gulf("b|Head|supply-head|hex=S22", "b|Marines|ground|nation=US hex=4555", start="gulf-strike-2")
    play.do("b", "set-hits", unit="Head", hits=3)
    assert (play.at("assignment", 3).points("US"), play["Marines"].hits) == (40, 2)
    assert (play.at("assignment", 4).points("US"), play["Head"].lost) == (20 + 12, False)


def test_the_supply_head_does_not_return_to_a_hex_that_the_enemy_holds():
    play = Gulf("b|Head|supply-head|hex=4555", "a|Tanks|ground|role=armor ma=8 hex=4554", start="gulf-strike-2")
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="4555")
    assert play.at("assignment", 4)["Head"].hex == "S22"


def test_one_point_keeps_soviets_on_the_strategic_map_in_supply_but_does_not_pay_for_a_strike():
    """[Supply Networks; Air Supply]"""
    play = Gulf("a|Field|base|nation=USSR hex=N6", "a|Bear|air|nation=USSR b=5 ma=9 base=Field").at("initiative-1")
    play.stock("USSR D", 1)
    with pytest.raises(Refusal, match="costs 2 SP"):
        play.fly("a", "Bear")
    assert play.at("assignment", 2)["Field"].hits == 0


@pytest.mark.parametrize("transport", ["ground|role=truck ma=8", "surface|role=amph lift=brigade capacity=3 ma=4"])
@pytest.mark.parametrize("victim", ["Head", "Carrier"])
def test_a_supply_head_that_was_lost_as_cargo_may_return_to_that_hex(transport, victim):
    play = Gulf("a|Head|supply-head|hex=4555", f"a|Carrier|{transport} nation=US hex=4555").at("initiative-1")
    play.do("a", "load", unit="Carrier", units=["Head"])
    play.run(lambda t: take_hits(t, play[victim], 3))
    in_turn(play.at("end"), 3).do("umpire", "next-phase")
    play.answer("a", hex="4555")
    assert (play["Head"].lost, play["Head"].hex) == (False, "4555")


@pytest.mark.parametrize(("answer", "hex"), [("there", ""), ("S22", "S22")])
def test_without_hexes_the_supply_head_may_still_return_to_where_it_was_lost(answer, hex):
    """[Supply Networks]"""
    play = Gulf("a|Head|supply-head")
    play.do("a", "set-hits", unit="Head", hits=3)
    in_turn(play.at("end"), 3).do("umpire", "next-phase")
    play.answer("a", hex=answer)
    assert (play["Head"].lost, play["Head"].hex) == (False, hex)


@pytest.mark.parametrize("victim", ["Head", "Ship"])
def test_a_supply_head_that_was_lost_at_sea_returns_at_diego_garcia(victim):
    ship = "a|Ship|surface|role=amph lift=brigade capacity=3 ma=4 nation=US hex=2010"
    play = Gulf("a|Head|supply-head|hex=2010", ship, box=painted("sea: 1910-2220", "clear: 2010", "coast: 2010"))
    play.at("initiative-1").do("a", "load", unit="Ship", units=["Head"])
    play.do("a", "move-path", path="2012")
    play.run(lambda t: take_hits(t, play[victim], 3))
    in_turn(play.at("end"), 3).do("umpire", "next-phase")
    assert (play["Head"].lost, play["Head"].hex) == (False, "S22")
