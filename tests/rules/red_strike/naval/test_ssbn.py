"""SSBNs going into hiding [30.12]."""

import pytest

from tests.support.fleets import points, position


@pytest.mark.parametrize(("hunter", "hidden"), [("1030", True), ("1011", False)])
def test_an_ssbn_hides_only_out_of_detection_range(hunter, hidden):
    boats = "nato Trident submarine 1010 role=ssbn capacity=1", f"wp Onyx submarine {hunter} capacity=1"
    play = position(*boats, phase="end", ssbn=True)
    play.do("nato", "hide-ssbn")
    assert (points(play, "nato"), play.knows("nato", "Trident")) == (2 * hidden, not hidden)


def test_at_a_table_a_detection_range_that_is_not_entered_is_its_owners_word():
    boats = "nato Trident submarine 1010 role=ssbn", "wp Onyx submarine 1030 nation=Poland"
    play = position(*boats, phase="end", ssbn=True, advanced=True, practice=False)
    play.do("nato", "hide-ssbn")
    play.answer("wp", answer="no")
    assert not play.knows("nato", "Trident")
