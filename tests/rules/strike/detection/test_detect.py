"""When the home page offers Detect."""

import pytest

from tests.support.fleets import position, sail
from tests.support.gulf import CRUISER, PIG, US_BASE, Gulf


def is_offered(play, side):
    view = play.view(side)
    return view.game.actions["detect"].now(view)


@pytest.mark.parametrize(
    ("ours", "theirs", "offered"),
    [("1010", "1012", True), ("1010", "1060", False), ("", "1060", True), ("1010", "", True)],
)
def test_detect_is_offered_unless_the_hexes_show_nobody_in_range(ours, theirs, offered):
    play = position(f"nato Alder surface {ours}", f"wp Flint surface {theirs}")
    assert is_offered(play, "nato") == offered
    assert play.fields("nato", "detect") is not None


def test_ships_may_have_passed_a_detector_on_their_way():
    play = position("nato Alder surface 1001", "wp Flint surface 1030")
    sail(play, "nato", "Alder", hex="1060")
    assert is_offered(play, "wp")


@pytest.mark.parametrize(("hex", "offered"), [("2016", True), ("2090", False)])
def test_a_flight_is_sought_along_its_path(hex, offered):
    play = Gulf(US_BASE, PIG, CRUISER.replace(CRUISER.split("hex=")[1][:4], hex)).at("initiative-1")
    play.fly("a", "Pig", to="2025 2015")
    assert is_offered(play, "b") == offered
