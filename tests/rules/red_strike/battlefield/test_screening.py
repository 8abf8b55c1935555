"""Screening, and civil shipping [17.9]."""

import pytest

from referee.rules.strike.counters import markers
from tests.support.fleets import detect, position

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 capacity=4 ma=30"
ELM = "nato Elm submarine 1010 as=5 ss=8 capacity=2"
SCREEN = (
    "wp Barge surface 1010 role=convoy ecm=1",
    "wp Flint surface 1010 role=sag ecm=4 capacity=4",
    "wp Jasper surface 1010 role=sag ecm=2 capacity=2",
)


@pytest.mark.parametrize(("ecm_die", "hits"), [(6, 1), (5, 0)])
def test_a_screen_lends_its_best_ecm_with_minus_one_for_each_sag(ecm_die, hits):
    play = position(ELM, *SCREEN, seen=["Barge", "Flint", "Jasper"])
    play.do("nato", "naval-attack", target="Barge", unit="Elm", rating="ss", dice=[8, ecm_die])
    assert (play["Barge"].hits, play["Flint"].hits) == (hits, 0)


def test_a_sag_of_the_owners_choice_takes_the_first_missile_hit():
    play = position(ELM, *SCREEN, seen=["Barge", "Flint", "Jasper"])
    play.do("nato", "naval-attack", target="Barge", unit="Elm", rating="as", dice=[1, 10])
    play.answer("wp", units=["Jasper"])
    assert [play[name].hits for name in ("Barge", "Flint", "Jasper")] == [1, 0, 1]


@pytest.mark.parametrize(("turn", "hits"), [(1, 0), (2, 1)])
def test_civil_shipping_hinders_missiles_in_the_first_turn(turn, hits):
    play = position(ALDER, "wp Barge surface 1010 role=convoy", civil_shipping=True).go_to("initiative-1", turn)
    detect(play, "Barge")
    play.do("nato", "naval-attack", rating="as", dice=[6])
    assert play["Barge"].hits == hits


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_ship_that_fires_keeps_its_stacks_best_ecm_against_the_reply(mode):
    """The reply is in box 1. Only the escort's ECM of 9 takes it off the track [13, 17.9]."""
    escort = "nato Oak surface 1010 role=sag ecm=9 capacity=4"
    play = position(ALDER, escort, "wp Flint surface 1011 role=sag b=3 capacity=4", seen=["Flint"], mode=mode)
    play.run(lambda t: markers.conceal(t, [play["Alder"], play["Oak"]]))
    if mode == "blind":
        play.do("nato", "naval-attack", unit="Alder", rating="b", dice=[10, 2, 7])
    else:
        play.do("nato", "naval-attack", unit="Alder", rating="b", dice=[10])
        play.answer("wp", rating="b", dice=[2, 7])
    assert (play["nato:Alder"].hits, play["nato:Oak"].detected) == (0, True)


def test_a_sag_screens_although_it_was_not_detected_with_the_ship_it_joined():
    play = position(ELM, *SCREEN[:2], seen=["Barge"])
    play.run(lambda t: markers.conceal(t, [play["Flint"]]))
    play.do("nato", "naval-attack", target="Barge", unit="Elm", rating="as", dice=[5, 10])
    assert (play["Barge"].hits, play["Flint"].hits) == (0, 1)
