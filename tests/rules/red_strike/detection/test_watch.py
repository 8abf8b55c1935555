"""Detection ranges that rest on a row which has not been entered, in a blind game [13.2, 24, 30.12.1]."""

import pytest

from referee.engine.actions.umpire import Umpire
from tests.support.fleets import fire, position

TRIDENT = "nato Trident submarine 1010 role=ssbn capacity=1 ecm=0"
ONYX = "wp Onyx submarine 1030 nation=Poland capacity=1"
WORDS = pytest.mark.parametrize(("umpire", "is_in_range"), [("", False), ("no", False), ("yes", True)])


def blind(*units, umpire="", **more):
    play = position(*units, mode="blind", range_bands=True, practice=False, **more)
    play.run(lambda t: t.change(t.one(Umpire), seated=bool(umpire)))
    return play


def settle(play, umpire):
    assert not play.question("nato") and not play.question("wp")
    if umpire:
        play.answer("umpire", answer=umpire)


@WORDS
def test_an_ssbn_hides_from_a_missing_row(umpire, is_in_range):
    play = blind(TRIDENT, ONYX, umpire=umpire, phase="end", ssbn=True)
    play.do("nato", "hide-ssbn")
    settle(play, umpire)
    assert play.knows("nato", "Trident") == is_in_range


@WORDS
def test_a_missing_row_keeps_no_track(umpire, is_in_range):
    play = blind(TRIDENT, ONYX, umpire=umpire, phase="combat-3", seen=["Trident"])
    boat = play["Trident"].id
    play.go_to("end")
    settle(play, umpire)
    assert play.view().lookup(boat).detected == is_in_range


@WORDS
def test_a_missing_row_sees_no_launch(umpire, is_in_range):
    play = blind(f"{TRIDENT} missile=Tomahawk", ONYX, "wp Field base 1020 capacity=5", umpire=umpire)
    row = {"cell:targets": "ground", "cell:range": 30, "cell:die": "d100", "cell:HE": 40, "cell:hits": 1}
    fire(play, "Trident", "nato", **row, target="Field")
    settle(play, umpire)
    assert play["Trident"].detected == is_in_range


@pytest.mark.parametrize(("hex", "is_in_range"), [("1011", True), ("1012", True), ("1013", False)])
def test_a_row_reaches_at_least_as_far_as_its_known_numbers(hex, is_in_range):
    """The book gives a Soviet submarine's number at 2 hexes, but not its greatest range [24.5]."""
    play = blind(TRIDENT, f"wp Onyx submarine {hex} nation=USSR", phase="end", ssbn=True)
    play.do("nato", "hide-ssbn")
    assert play.knows("nato", "Trident") == is_in_range
