"""The Initiative, and the Hits that lose it [Initiative]."""

import pytest

from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters.initiative import Tally
from tests.support.gulf import RIFLES, TANKS, Gulf
from tests.support.gulf_positions import battle


@pytest.mark.parametrize(("hits", "holder"), [(14, "a"), (15, "b")])
def test_the_initiative_passes_next_turn_after_fifteen_hits(hits, holder):
    second = TANKS.replace("Tanks", "More").replace("2014", "1915")
    play = battle(TANKS, second, RIFLES, result=(hits, 0), attackers=("Tanks", "More"))
    play.do("a", "ground-attack", dice=[5])
    assert play.at("assignment", 2).view().one(Turn).initiative == "a"
    assert play.at("initiative-1").view().one(Turn).initiative == holder


@pytest.mark.parametrize(("hits", "next_holder"), [(14, "b"), (15, "a")])
def test_a_corrected_initiative_and_its_hits_decide_who_has_it_next_turn(hits, next_holder):
    play = Gulf().at("initiative-1")
    play.do("a", "set-initiative", holder="b", hits=hits)
    assert play.view("table").one(Turn).initiative == "b"
    assert play.at("initiative-1", 2).view().one(Turn).initiative == next_holder


def test_correcting_the_initiative_alone_leaves_the_hits_as_they_were():
    play = Gulf().at("initiative-1")
    play.do("umpire", "set-initiative", holder="b", hits=7)
    play.do("umpire", "set-initiative", holder="a")
    play.do("umpire", "set-initiative", holder="b")
    assert [play.view().one(Tally, side).hits for side in "ab"] == [0, 7]
