"""Slips in set-up can be put right, and the mending tells the enemy nothing that it may not know."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, TaskForce
from tests.support.baltic import (
    FLEET,
    GAME,
    STRAY,
    harpoons,
    order,
    raid,
    seen_by,
)
from tests.support.play import Play


def alike(*fixes):
    """Whether NATO and the table see the same after each of these, in a game with a real TF 1 and a dummy TF 2."""
    seen = []
    for action, fields in fixes:
        play = raid(STRAY, "wp,Decoy,dummy,,3118,2,,,,,,,,,,,3", wp_dummies=3)
        before = seen_by(play, "nato")
        play.do("wp", action, anyway=True, **fields)
        seen.append((seen_by(play, "nato"), seen_by(play, "table")))
        assert seen[-1][0] != before
    return all(each == seen[0] for each in seen)


def test_a_late_counter_reads_the_same_whether_real_or_dummy():
    assert alike(
        ("place", {"unit": "Stray", "hex": "3010"}),
        ("form-task-force", {"ships": ["Stray"], "hex": "3010"}),
        ("add-dummy", {"hex": "3010", "claims": "2"}),
    )


def test_a_late_change_of_contents_does_not_say_which_counter_or_whether_it_is_real():
    assert alike(
        ("place", {"unit": "Stray", "hex": "3414"}),
        ("remove-unit", {"unit": "Flint"}),
        ("edit-force", {"force": "TF 1", "ships": ["Granite", "Stray"]}),
        ("edit-force", {"force": "TF 1", "ships": []}),
        ("edit-force", {"force": "TF 2", "claims": 5}),
        ("edit-force", {"force": "TF 2", "ships": ["Stray"]}),
    )


def test_a_counter_is_taken_off_in_the_same_words_whether_real_or_dummy():
    real = raid(fleet="wp,Only,FF,,3414,1")
    dummy = raid(fleet="wp,Decoy,dummy,,3414,1,,,,,,,,,,,3")
    real.do("wp", "remove-unit", unit="Only")
    dummy.do("wp", "disband", force="TF 1")
    assert seen_by(real, "nato") == seen_by(dummy, "nato")
    assert not real.view("nato").all(TaskForce) and not real.view().all(Ship)


def test_a_detected_task_force_shows_its_corrected_count_and_no_more():
    play = raid(STRAY, level=DETECTED)
    play.do("wp", "edit-force", force="TF 1", ships=["Granite", "Stray"])
    assert [force.count for force in play.view("nato").all(TaskForce)] == [2]
    assert not play.view("nato").all(Ship)
    assert (play["Stray"].slot, play["Flint"].force) == (2, "")


def test_before_play_every_correction_is_unseen():
    play = Play(GAME, order(FLEET, STRAY, "wp,Sokol,air,Bomber"), wp_dummies=1)
    seq = play.view("nato").seq
    play.do("wp", "edit-force", force="TF 1", ships=["Stray"], number=4, in_port=True)
    assert play["TF 4"].level == VISUAL
    play.do("wp", "edit-force", force="TF 4", in_port=False)
    play.do("wp", "edit-flight", unit="Sokol", name="Berkut", aircraft=2, asm="AS-6", asms=4)
    play.do("wp", "remove-unit", unit="Granite")
    assert play.view("nato").seq == seq
    assert (play["TF 4"].level, play["TF 4"].count, play["Berkut"].asms, play["Berkut"].number) == (0, 1, 4, 2)


def test_a_flight_is_corrected_or_removed_without_coming_into_view():
    play = raid()
    seq = play.view("wp").seq
    play.do("nato", "edit-flight", unit="Osprey", asm="none", task="sead")
    play.do("nato", "remove-unit", unit="Kestrel")
    assert (play["Osprey"].asms, play["Osprey"].task, play.knows("nato", "Kestrel")) == (0, "sead", False)
    assert play.view("wp").seq == seq
    with pytest.raises(Refusal, match="how many ASMs"):
        play.do("nato", "edit-flight", unit="Shrike", asm="Harpoon")


def test_a_flight_that_the_enemy_has_seen_leaves_its_view_but_not_while_it_guides_missiles():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "update-flight", flight="Kestrel")
    play.do("nato", "remove-unit", unit="Kestrel")
    assert [flight.name for flight in play.view("wp").all(Flight)] == ["NATO flight 1"]
    with pytest.raises(Refusal, match="guides missiles"):
        play.do("nato", "remove-unit", unit="Osprey")


@pytest.mark.parametrize(("agree", "left"), [("no", 1), ("yes", 0)])
def test_disbanding_a_possible_target_needs_the_enemys_word(agree, left):
    play = harpoons(raid(level=RADAR))
    play.do("wp", "disband", force="TF 1")
    assert len(play.view("wp").all(Missiles)) == 1
    play.answer("nato", agree=agree)
    assert (len(play.view().all(Missiles)), len(play.view().all(TaskForce))) == (left, left)


def test_a_task_force_under_attack_keeps_its_ships():
    play = raid(level=RADAR)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    for action, fields in (("remove-unit", {"unit": "Flint"}), ("disband", {"force": "TF 1"})):
        with pytest.raises(Refusal):
            play.do("wp", action, **fields)
    assert play["wp:TF 1"].count == 3
