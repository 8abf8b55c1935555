"""SSBNs going into hiding [30.12]."""

import pytest

from tests.support.fleets import points, position


@pytest.mark.parametrize(("hunter", "hidden"), [("1030", True), ("1011", False)])
def test_an_ssbn_hides_only_out_of_detection_range(hunter, hidden):
    boats = "nato Trident submarine 1010 role=ssbn capacity=1", f"wp Onyx submarine {hunter} capacity=1"
    play = position(*boats, phase="end", ssbn=True)
    play.do("nato", "hide-ssbn")
    assert (points(play, "nato"), play.knows("nato", "Trident")) == (2 * hidden, not hidden)
