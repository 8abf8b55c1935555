"""Who may do what, and when. The expectations are written from the book, and not from the timetable."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import timing
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.conditions import Progress
from referee.rules.baltic.counters.ships import DETECTED, RADAR, TaskForce
from tests.support.baltic import ESCORT, FLEET, FLIGHTS, GAME, MISSILES, harpoons, order, raid, seen_by
from tests.support.play import Play

AT_ANY_TIME = {"flight-visual-id", "remove-dummy", "add-flight", "update-flight", "spot-jam", "sam-release"}
AT_ANY_TIME |= {"settle-crew", "score", "end-scenario"}
ATTACKS = {"bomb-run", "asm-launch", "arm-attack", "asm-flight", "missile-run", "recon-run"}  # [17.8, 24.4, 35.8]
DEFENSES = {"fire-aaa", "naval-sam", "engage-missiles"}  # [17.85, 35.3]
ALLOWED = {
    "planning": {"add-ship", "form-task-force", "add-dummy", "roll-weather"},  # [22.21, 31.2]
    "radar": {"tf-radar"},  # [31.9]
    "detection": {"detect", "search", "watch"},  # [35.4, 35.72]
    "movement": ATTACKS | DEFENSES | {"recover-flight"},
    "fuel": {"recover-flight"},  # [20.3]
    "acquisition": {"sam-acquire"},  # [35.3]
    "admin": {"tf-radar", "crew-down"},  # [26.3, 35.3]
    "recovery": {"recover-flight", "crew-down"},  # [20.3]
}
LAUNCHES = {"first-ssms": "nato", "second-ssms": "wp"}  # [35.92]


def test_every_action_in_every_phase_for_both_sides():
    play = raid(ESCORT, ssms="both")

    def ready_for_anything(t):
        t.change(t.one(Turn), initiative="nato")
        t.add(Flight(side="wp", name="Striker", number=2, task="naval-strike"))
        for force in t.all(TaskForce):
            t.change(force, level=RADAR, radar_on=True)

    play.run(ready_for_anything)
    game = play.state.game
    for phase in (each.id for each in game.phases):
        play.run(lambda t, phase=phase: t.change(t.one(Turn), phase=phase))
        play.run(lambda t, phase=phase: t.change(t.one(Progress), deployed=phase != "planning"))
        for side in ("nato", "wp"):
            expected = (
                AT_ANY_TIME | ALLOWED.get(phase, set()) | ({"ssm-launch"} if LAUNCHES.get(phase) == side else set())
            )
            found = {id for id in game.timetable_rows if not timing.objection(play.view(), side, id)}
            assert (phase, side, found) == (phase, side, expected)


@pytest.mark.parametrize(("phase", "tracked"), [("planning", True), ("radar", True), ("planning", False)])
def test_35_72_nothing_is_detected_during_the_set_up(phase, tracked):
    play = Play(GAME, order(FLEET, FLIGHTS), nato_level="A", track_sequence=tracked).go_to(phase)
    with pytest.raises(Refusal):
        play.do("nato", "detect", drm=20)
    assert not play["TF 1"].level


def test_17_85_missiles_are_engaged_only_in_the_movement_phase():
    play = harpoons(raid(level=RADAR)).go_to("admin")
    with pytest.raises(Refusal, match="Movement Phase"):
        play.do("wp", "engage-missiles", missiles=MISSILES, by="sam")


def test_35_52_in_the_movement_phase_aaa_may_be_readied_but_nothing_else_switched():
    play = raid()
    play.do("wp", "tf-radar", guns=["TF 1"])
    for change in ({"guns": []}, {"radars": ["TF 1"]}):
        with pytest.raises(Refusal, match="Admin Phase"):
            play.do("wp", "tf-radar", **change)
    assert play["TF 1"].aaa_active and not play.view().all(Missiles)


def test_35_4_an_overridden_lookout_that_fails_is_still_a_secret():
    play = raid(level=DETECTED)
    play.do("nato", "update-flight", flight="Petrel")
    heard = seen_by(play, "nato")
    for _ in range(2):
        play.do("wp", "watch", range=4, drm=-20, anyway=True)
    assert seen_by(play, "nato") == heard
