from fractions import Fraction

import pytest

from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from tests.support.blind import painted
from tests.support.detecting import table

GAME = game_named("red-strike")


def test_sonobuoys_miss_one_submarine_in_twenty():
    odds = procedure_odds(GAME, GAME.procedures["sonobuoy"], {}, {})
    assert ({"detected": False}, Fraction(1, 20)) in odds.outcomes


@pytest.mark.parametrize(("dice", "found"), [([2, 4], False), ([3, 4], True)])
def test_a_submarine_enters_a_sonobuoy_hex(dice, found):
    play = table("wp,Victor,submarine,,,,K11", advanced=True)
    painted(play, {"sea sonobuoy": "K10"})
    play.do("umpire", "move-marker", hex="K10", dice=dice)
    assert play.knows("nato", "Victor") == found
    assert ("onobuoy" in play.log("nato")) == found


def test_destroyed_sonobuoys_hear_nothing():
    play = table("wp,Victor,submarine,,,,K11", advanced=True)
    painted(play, {"sea sonobuoy": "K10"})
    play.do("wp", "destroy-sonobuoys", hex="K10")
    play.do("umpire", "move-marker", hex="K10", dice=[])


@pytest.mark.parametrize(("dice", "found"), [([1, 4], True), ([2, 4], False), ([3, 4], True)])
def test_with_no_map_the_wp_says_when_it_crosses_sonobuoys_and_only_a_6_passes(dice, found):
    play = table("wp,Victor,submarine,,,,K11", advanced=True).go_to("initiative-1")
    play.do("wp", "cross-sonobuoys", dice=dice)
    assert play.knows("nato", "Victor") == found
    assert ("24.8" in play.cited("nato")) == found


@pytest.mark.parametrize(
    ("side", "type", "advanced"), [("nato", "submarine", True), ("wp", "surface", True), ("wp", "submarine", False)]
)
def test_sonobuoys_are_crossed_only_by_wp_submarines_in_the_advanced_game(side, type, advanced):
    play = table(f"{side},Boat,{type},,,,K11", advanced=advanced)
    assert play.fields(side, "cross-sonobuoys") is None
