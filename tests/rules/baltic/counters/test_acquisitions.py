"""SAM acquisition markers [35.6]."""

import pytest

from referee.rules.baltic.counters.acquisitions import Acquisition
from tests.support.baltic import (
    raid,
)


@pytest.mark.parametrize("harm", [{"out": ["sam1"]}, {"dp": 18}])
def test_the_marker_of_a_sam_that_is_out_can_be_lifted_with_the_radar_on(harm):
    play = raid()
    play.do("nato", "update-flight", flight="Petrel")
    play.go_to("acquisition").do("wp", "sam-acquire", force="TF 1", mount="1-sam1", range=4, state="full", quick=True)
    play.set("Granite", **harm)
    assert "lift the marker" in play.go_to("admin").last("wp") and "lift" not in play.log("nato")
    play.do("wp", "sam-release", markers=[play.view("wp").all(Acquisition)[0].id])
    assert play["TF 1"].radar_on and not play.view("nato").all(Acquisition)


def taken_back(play):
    play.do("wp", "undo")
    if play.question("nato"):
        play.answer("nato", agree="yes")
    return [play.last(side) for side in ("wp", "nato")]


def acquired():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel")
    aim = {"force": "TF 1", "target": "NATO flight 1", "mount": "1-sam1"}
    play.go_to("acquisition").do("wp", "sam-acquire", **aim, range=4, state="full", quick=True)
    return play


def test_undoing_an_acquisition_takes_its_markers_off():
    for told in taken_back(acquired()):
        assert "take Acquisition marker 1 off" in told and "remove “Radar On” from " in told


def test_undoing_a_release_says_where_the_marker_goes():
    play = acquired()
    play.do("wp", "sam-release", markers=[play.view("wp").all(Acquisition)[0].id])
    for told in taken_back(play):
        assert "put Acquisition marker 1 back (full, on NATO flight 1)" in told
