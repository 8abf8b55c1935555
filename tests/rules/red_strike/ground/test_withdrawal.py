"""Tactical withdrawal [15.5.2.1]."""

from fractions import Fraction

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from tests.support.ground import battles_won, front, odds_column, options_of, strengths, supply

GAME = game_named("red-strike")
GREY = "nato,Grey,ground,infantry,1010,4,2,brigade,V Corps"
WEST = "wp,West,ground,armor,0911,9,6,division"


@pytest.mark.parametrize(
    ("defender", "attacker", "tenths"),
    [("armor", "armor", 5), ("armor", "infantry", 9), ("infantry", "armor", 1), ("infantry", "infantry", 5)],
)
def test_the_withdrawal_table(defender, attacker, tenths):
    odds = procedure_odds(
        GAME, GAME.procedures["tactical-withdrawal"], {"defender": defender, "attacker": attacker}, {}
    )
    assert ({"withdraws": True}, Fraction(tenths, 10)) in odds.outcomes


def test_a_withdrawal_costs_the_attacker_nothing_and_it_must_follow():
    play = front()
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="da")
    play.answer("nato", dice=[5], stack1="withdraw")
    play.answer("nato", route="0810")
    assert "stay" not in options_of(play, "wp")
    play.answer("wp", advance="1010")
    assert (play["Blue"].hex, play["Red"].hex, supply(play, "wp"), battles_won(play)) == ("0810", "1010", 500, [0, 0])
    assert "Deliberate" not in play.log("nato")


@pytest.mark.parametrize(("way", "roll", "flipped"), [("withdraw", 2, False), ("screen", 6, True)])
def test_after_a_failed_withdrawal_both_choose_again(way, roll, flipped):
    play = front(GREY)
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp")
    play.answer("nato", dice=[roll], stack1=way)
    assert options_of(play, "nato") == ["ac", "hd", "dd", "more"]
    assert play.question("wp")
    assert play["Blue"].flipped == flipped


def test_a_defender_with_no_hex_to_withdraw_to_fights():
    play = front(WEST)
    play.do("wp", "ground-attack", target="Blue", attackers=["Red"])
    play.answer("wp")
    assert "withdraw" not in options_of(play, "nato")
    play.answer("nato", stack1="more")
    play.answer("nato", dice=[1], stack1="withdraw")
    play.answer("nato", route="other")
    play.answer("nato", trapped=True)
    assert (play["Blue"].lost, options_of(play, "nato")) == (False, ["ac", "hd", "dd", "more"])
    play.answer("wp")
    play.answer("nato")
    assert (strengths(play), odds_column(play)) == ((15, 6), "3-1")


def test_a_whole_stack_must_follow_a_withdrawal():
    play = front("wp,Two,ground,armor,1110,4,2,regiment,3 Army")
    play.do("wp", "ground-attack", target="Blue")
    play.answer("wp", stack1="ac")
    play.answer("nato", stack1="withdraw", dice=[1])
    play.answer("nato", route=options_of(play, "nato")[0])
    play.answer("wp", advance="some")
    with pytest.raises(Refusal, match="whole stack"):
        play.answer("wp", units=["Two"], hex="1010")
