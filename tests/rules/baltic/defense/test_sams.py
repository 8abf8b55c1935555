"""Naval SAMs [35.6]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import (
    MISSILES,
    default_choice,
    harpoons,
    raid,
)
from tests.support.baltic_cards import game_with_cards


def test_a_slip_in_a_sams_outcome_can_be_amended():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, range=3, loal=True)
    play.answer("wp", sam_1="K")
    play.do("wp", "amend", sam_1="none")
    assert (play[MISSILES].number, score(play.view(), "wp"), play["Granite"].spent) == (1, 0, {"sam1": 1})


def test_a_flight_cannot_leave_while_a_sam_at_it_is_unsettled():
    play = raid()
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("wp", "naval-sam", force="TF 1", target="NATO flight 1", range=3, loal=True)
    with pytest.raises(Refusal, match="not finished"):
        play.do("nato", "recover-flight", flight=play["Kestrel"].id, where="landed")


def test_a_sam_needs_radar_acquisition_and_stock_and_loses_a_flight_below_the_horizon():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel", hex="3420")
    aim = {"force": "TF 1", "target": "NATO flight 1", "mount": "1-sam1"}
    with pytest.raises(Refusal, match="only a LOAL"):
        play.do("wp", "naval-sam", **aim)
    play.go_to("acquisition").do("wp", "sam-acquire", **aim, state="full", quick=True)
    assert "Granite" not in play.log("nato") and play.view("nato").all(Acquisition)[0].system == ""
    play.go_to("movement").do("wp", "naval-sam", **aim, shots=2)
    play.answer("wp", sam_1="avoid")
    assert play["Petrel"].evasion == "sam-avoid"
    with pytest.raises(Refusal, match="1 missile left"):
        play.do("wp", "naval-sam", **aim, shots=2)
    play.do("nato", "update-flight", flight="Petrel", hex="3423", altitude="deck")
    assert play.view().all(Acquisition)
    play.do("nato", "update-flight", flight="Petrel", hex="3424")
    assert not play.view().all(Acquisition)


@pytest.mark.parametrize(
    ("mount", "altitude", "range", "reason"),
    [
        ("1-sam1", "low", 10, "range is 9"),
        ("1-sam1", "low", 1, "minimum range is 2"),
        ("1-sam1", "deck", 5, "at Deck"),
        ("2-sam1", "low", 3, "LOAL"),
    ],
)
def test_a_sam_keeps_to_its_data(mount, altitude, range, reason):
    play = game_with_cards(ssms="neither").go_to("movement")
    play.do("nato", "update-flight", flight="Kestrel", altitude=altitude)
    with pytest.raises(Refusal, match=reason):
        play.do("wp", "naval-sam", force="TF 1", target="NATO flight 1", mount=mount, range=range, loal=True)


def test_a_sam_acquires_within_its_range_and_its_firer_alone_is_told_its_modifiers():
    play = game_with_cards(ssms="neither").go_to("movement")
    play.do("nato", "update-flight", flight="Kestrel", altitude="high")
    at = {"force": "TF 1", "target": "NATO flight 1", "mount": "1-sam1"}
    with pytest.raises(Refusal, match="acquisition range is 11"):
        play.go_to("acquisition").do("wp", "sam-acquire", **at, range=12, state="full", quick=True)
    play.do("wp", "sam-acquire", **at, range=11, state="full", quick=True)
    play.go_to("movement").do("wp", "naval-sam", **at, range=8)
    assert "at High is -2. 8 hexes is long range" in play.last("wp") and "long range" not in play.log("nato")


def test_a_second_acquisition_starts_on_a_free_sam_and_a_shot_on_the_one_that_has_the_target():
    play = harpoons(raid(level=VISUAL)).go_to("acquisition")
    for target in ("NATO flight 1", "NATO missiles 1"):
        play.do("wp", "sam-acquire", target=target, range=2, state="full", quick=True)
    assert play["Granite"].markers == {"sam1": "1", "sam2": "2"}
    assert default_choice(play, "wp", "naval-sam", "mount", target="NATO missiles 1") == "SAM Perch"


def test_35_6_sams_acquire_a_raid_that_has_no_hexes_and_keep_it_for_its_run():
    play = game_with_cards(ssms="neither").go_to("acquisition", turn=1)
    play.do("wp", "sam-acquire", force="wp:TF 1", mount="2-sam1", range=5, state="full", quick=True)
    play.go_to("movement").do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    # This SAM makes no LOAL attacks, so only its acquisition puts it on the card.
    assert "2-sam1" in dict(play.question("wp").fields[0].choices)


def test_35_6_the_acquisition_phase_passes_for_ships_that_are_known_to_have_no_sam():
    play = raid(fleet="wp,A,FF,,3414,1,7,small", level=VISUAL)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).phase == "admin"


def test_15_25_with_no_hexes_a_sam_still_loses_a_flight_below_the_horizon():
    play = raid(fleet="wp,A,CG,,3414,1,,,,,,Pike r12")
    play.do("nato", "update-flight", flight="Petrel", altitude="deck")
    shot = {"force": "TF 1", "target": "NATO flight 1", "range": 9, "loal": True}
    with pytest.raises(Refusal, match=r"15\.25"):
        play.do("wp", "naval-sam", **shot)
    play.do("wp", "naval-sam", **shot, dived=True)
    assert play["A"].spent == {"sam1": 1}


def test_a_task_force_whose_radar_is_off_is_pointed_to_quick_acquisition():
    play = raid().go_to("acquisition")
    aim = {"force": "TF 1", "mount": "1-sam1", "range": 3, "state": "full"}
    with pytest.raises(Refusal, match="only a quick acquisition"):
        play.do("wp", "sam-acquire", **aim)
    play.do("wp", "sam-acquire", **aim, quick=True)
    assert len(play.view().all(Acquisition)) == 1
