"""Judging a scenario [Scenarios]."""

import pytest

from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.printed import CAPITALS, CITIES
from referee.rules.gulf_strike.naval.mines import Minefield
from referee.rules.gulf_strike.scenarios import victory
from tests.support.gulf import Gulf
from tests.support.play import Play

STRAITS = ["4555", "3557", "4458", "4062", "3664"]


def last_turn():
    play = Gulf(start="gulf-strike-5-practice", mode="blind")
    play.run(lambda t: t.change(t.one(Turn), number=7))
    play.at("end").do("a", "next-phase")
    play.do("b", "next-phase")
    return play


def test_the_result_is_declared_and_the_secrets_wait_for_both_sides():
    play = last_turn()
    assert play.view("table").one(Turn).result.startswith("A draw.")
    play.answer("b", verdict="open")
    assert not play.view().one(Turn).lifts_the_fog
    play.answer("a", verdict="open")
    assert play.view().one(Turn).lifts_the_fog


def test_a_disputed_result_is_judged_again_after_another_turn():
    play = last_turn()
    play.answer("a", verdict="dispute")
    assert (play.view().one(Turn).over, play.view().one(Turn).number) == (False, 8)
    play.at("end").do("a", "next-phase")
    play.do("b", "next-phase")
    assert play.view().one(Turn).over


@pytest.mark.parametrize(
    ("number", "taken", "is_straits_lost", "expected"),
    [
        (1, list(CAPITALS)[:2], False, (None, "")),
        (1, list(CAPITALS)[:2], True, (1, "")),
        (1, list(CAPITALS)[:3], False, (0, "marginal")),
        (1, list(CAPITALS)[:4], False, (0, "substantive")),
        (1, list(CAPITALS)[:4], True, (0, "marginal")),
        (1, list(CAPITALS), False, (0, "decisive")),
        (2, list(CITIES)[:11], False, (None, "")),
        (2, list(CITIES)[1:12], False, (0, "marginal")),
        (3, list(CITIES)[:14], False, (0, "substantive")),
        (2, list(CITIES)[:16], False, (0, "decisive")),
    ],
)
def test_levels_of_victory(number, taken, is_straits_lost, expected):
    play = Gulf(start=f"gulf-strike-{number}")
    play.do("a", "set-control", taken=taken, shores_b=STRAITS * is_straits_lost, cover="b")
    assert victory.standing(play.view()) == expected


def test_mines_leave_the_straits_disputed():
    play = Gulf(start="gulf-strike-1")
    play.do("b", "set-control", shores_b=STRAITS, cover="b")
    play.run(lambda t: t.add(Minefield(side="a", hex="J9", level=1)))
    assert victory.standing(play.view()) == (None, "")


def test_scenario_5_levels():
    play = Gulf("a|CVN-65|surface|hex=T20", start="gulf-strike-5-practice")
    assert victory.standing(play.view()) == (None, "")
    for port in ("Port B13", "Port C14", "Socotra"):
        play.set(port, hits=3)
    assert victory.standing(play.view()) == (0, "")
    for name in ("CV-63", "CVN-65"):
        play.set(name, lost=True)
    assert victory.standing(play.view()) == (1, "substantive")
    play.set("Diego Garcia Airbase", lost=True)
    play.run(lambda t: [geography.mark(t, hex, pressure=3) for hex in ("D15", "D18")])
    assert victory.standing(play.view()) == (1, "decisive")


def test_a_city_with_no_road_to_the_ussr_still_keeps_the_straits_from_player_b():
    play = Gulf(start="gulf-strike-2")
    play.do("a", "set-control", taken=[], shores_a=["4555"], shores_b=["3557"], cover="b")
    assert victory.standing(play.view()) == (None, "")


def test_a_surrounded_abu_dhabi_counts_for_player_a_and_towards_the_straits_for_player_b():
    play = Gulf(start="gulf-strike-1")
    play.do("a", "set-control", taken=list(CAPITALS)[1:], shores_b=STRAITS, cover="b")
    assert (victory.standing(play.view()), victory.straits(play.view())) == ((0, "marginal"), "b")
    play.do("a", "set-control", taken=list(CAPITALS)[1:3], shores_b=STRAITS, cover="b")
    assert victory.standing(play.view()) == (1, "")


def test_scenario_5s_verdict_stands_beside_our_points():
    """Both hexes fall when nobody bombs the offensives, which is a substantive victory [Scenario 5]."""
    play = Play("gulf-strike-5-practice").go_to("end", 7)
    play.do("umpire", "next-phase")
    result = play.view().one(Turn).result
    assert result.startswith("A substantive victory for USSR. USSR leads on points")
    assert result.endswith("The scoring is ours, not the game's.")
    assert "10 for D15 held" in play.log()
