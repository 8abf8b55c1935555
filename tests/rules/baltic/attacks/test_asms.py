"""Launching ASMs [17.82]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR
from tests.support.baltic import (
    raid,
)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"range": 1}, r"2 to 20 hexes.*17\.82"),
        ({"range": 21}, r"2 to 20 hexes.*17\.82"),
        ({"altitude": "medium"}, r"from Deck or Low.*17\.82"),
        ({"ahead": False}, r"forward arc.*17\.82"),
        ({"moved": False}, r"spending an MP.*17\.82"),
        ({"obstacle": True}, r"Urban.*17\.82"),
        ({"speed": 6}, r"16\.23"),
        ({"shots": 7}, r"carries 6.*17\.82"),
    ],
)
def test_an_illegal_launch_is_refused_with_its_rule_and_changes_nothing(change, reason):
    play = raid(level=RADAR)
    before = dict(play.view().things.by_id), play.log()
    with pytest.raises(Refusal, match=reason):
        play.do("nato", "asm-launch", **{"flight": "Osprey", "force": "TF 1", "range": 6, **change})
    assert (play.view().things.by_id, play.log()) == before


def test_one_target_a_turn_rockets_only_on_the_deck_and_patrols_do_not_attack():
    play = raid("wp,Gneiss,FF,,3616,2,9,medium", level=RADAR)
    play.do("wp", "reveal", force="TF 2", level="radar identified")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=6)
    with pytest.raises(Refusal, match="share one target"):
        play.do("nato", "asm-launch", flight="Osprey", force="TF 2", shots=1, range=6)
    with pytest.raises(Refusal, match=r"17\.63"):
        play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="level", altitude="low", rockets=True)
    with pytest.raises(Refusal, match="not one you can pick"):
        play.do("nato", "bomb-run", flight="Petrel", force="TF 1")
    with pytest.raises(Refusal, match="turn after launch"):
        play.do("nato", "missile-run")


def test_17_82_six_deck_missiles_from_low_are_flights_of_four_and_two_at_deck():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=6, range=6, altitude="low", heading=90)
    flights = [(m.number, m.altitude, m.heading, m.detected) for m in play.view().all(Missiles)]
    assert flights == [(4, "deck", 90, False), (2, "deck", 90, False)]
