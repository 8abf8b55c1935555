"""Repairing units and airfields in the End Stage [Repair]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import EAGLE, TANKS, US_BASE, Gulf


def test_one_idle_air_unit_a_base_is_repaired_for_one_point():
    play = Gulf(US_BASE, f"{EAGLE} hits=1", f"{EAGLE} hits=1".replace("Eagle", "Other")).at("end")
    with pytest.raises(Refusal, match="one air unit"):
        play.do("a", "repair", units=["Eagle", "Other"])
    play.do("a", "repair", units=["Eagle"])
    assert (play["Eagle"].hits, play["Other"].hits, play.points("US")) == (0, 1, 39)


def test_a_reconstituting_armored_division_mends_one_hit_for_four_points_and_not_from_a_depot():
    play = Gulf(f"{TANKS} hits=7 formation=reconstitution", "a|Dump|depot|nation=USSR hex=2014").at("end")
    play.set("Tanks", line="cut")
    with pytest.raises(Refusal, match="from a source"):
        play.do("a", "repair", units=["Tanks"])
    play.set("Tanks", line="source")
    before = play.points("USSR A")
    play.do("a", "repair", units=["Tanks"])
    assert (play["Tanks"].hits, play["Tanks"].flipped, play.points("USSR A")) == (6, True, before - 4)
    with pytest.raises(Refusal, match="has been repaired"):
        play.do("a", "repair", units=["Tanks"])
