"""The computer's radars, lookouts, SAMs and guns against flights that pass by."""

from referee.rules.baltic.counters.acquisitions import Acquisition
from tests.support.baltic_computer import RAIDER, defended, found, roll_for_it, think


def overflown(hex, phase):
    play, computer = found("nato,Snooper,air,,6053,,,,,,,,,,,,,2", phase="admin")
    think(play, computer)
    play.go_to(phase).set("Snooper", hex=hex, detected=phase != "detection")
    return play, computer


def test_it_keeps_silent_until_it_is_identified():
    play, computer = defended()
    think(play.go_to("admin"), computer)
    assert not play["TF 1"].radar_on and not play["TF 1"].aaa_active
    play, computer = found(phase="admin")
    think(play, computer)
    assert play["TF 1"].radar_on and play["TF 1"].aaa_active


def test_it_lights_up_for_a_flight_that_its_sams_can_reach():
    for hex, is_on in (("6058", True), ("6059", False)):
        play, computer = defended(f"nato,Snooper,air,,{hex},,,,,,,,,,,,,2")
        think(play.go_to("admin"), computer)
        assert play["TF 1"].radar_on == is_on


def test_it_switches_off_a_radar_that_is_gone():
    play, computer = found(fleet="wp,Flint,FFL,Scree,6050,1,7,small,P1,0,12/6/6", phase="admin")
    play.set("TF 1", radar_on=True)
    play.set("Flint", out=("ewr",))
    think(play, computer)
    assert not play["TF 1"].radar_on


def test_it_looks_for_ships_by_its_detection_level():
    play, computer = defended(RAIDER, wp_level="A")
    assert [each.action for each in think(play.go_to("detection"), computer)] == ["detect"]


def test_it_watches_by_radar_beyond_the_four_hexes_of_its_lookouts():
    assert [each.fields["method"] for each in think(*overflown("6055", "detection"))] == ["ewr"]
    assert not think(*overflown("", "detection"))


def test_its_opponent_rolls_its_acquisitions_and_it_fires_at_what_it_has_acquired():
    play, computer = overflown("6055", "acquisition")
    asked = roll_for_it(play, computer, state="full")
    assert len(asked) == 2 and "SAM Pike" in asked[0].help and "Granite" not in asked[0].help
    shots = roll_for_it(play.go_to("movement"), computer, sam_1="none")
    assert ["full acquisition" in each.help for each in shots] == [True]  # Granite keeps its three for a run.
    play.go_to("acquisition").set("Snooper", hex="6059")
    think(play, computer)
    assert not play.view().all(Acquisition)


def test_radar_aaa_fires_once_at_a_flight_next_to_it():
    play, computer = overflown("6051", "movement")
    play.set("Snooper", number=8)
    assert [each.action for each in think(play, computer)] == ["fire-aaa"] * 2
