"""What each level of detection tells the enemy [35.71-35.732]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import DETECTED, VISUAL, Ship, TaskForce
from tests.support.baltic import (
    FLEET,
    FLIGHTS,
    GAME,
    SURE,
    classes_seen,
    order,
    raid,
)
from tests.support.play import Play

FIVE = """
wp,A,DDG,Lütjens,3414,1,12,medium,P1
wp,B,FF,Koln,3414,1,9,medium,P1
wp,C,FF,Koln,3414,1,9,medium,P1
wp,D,FFL,Thetis,3414,1,5,small,P2
wp,E,FFL,Thetis,3414,1,5,small,P2
wp,Decoy,dummy,,3118,2,,,,,,,,,,,5
"""


def test_35_72_a_task_force_and_a_dummy_both_report_five_ships():
    play = raid(fleet=FIVE, phase="detection")
    for hex, name in (("3414", "TF 1"), ("3118", "TF 2")):
        play.do("nato", "search", force=f"TF ? in {hex}", flight="Petrel", range=12, **SURE)
        seen = next(force for force in play.view("nato").all(TaskForce) if force.hex == hex)
        assert (seen.name, seen.level, seen.count, seen.dummy) == (name, DETECTED, 5, False)
        assert "5 ships" in play.last("nato")
    assert not play.view("nato").all(Ship)


def test_35_732_visual_identification_gives_classes_and_damage():
    play = raid(fleet=FIVE, level=DETECTED, phase="detection")
    play.set("A", dp=7)
    play.do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=3, **SURE)
    assert classes_seen(play) == ["Koln FF", "Koln FF", "Lütjens DDG", "Thetis FFL", "Thetis FFL"]
    hurt = [(ship.slot, ship.status) for ship in play.view("nato").all(Ship) if ship.dp]
    assert hurt == [(play["A"].slot, "crippled")]
    assert play.cited("nato")[-2:] == ["35.731", "35.731"], "its classes are announced, and then its damage"


def test_35_732_radar_identification_gives_sizes_and_visual_attempts_wait_a_turn():
    play = raid(fleet=FIVE, level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", flight="Petrel", method="radar", range=8, **SURE)
    assert sorted(ship.size for ship in play.view("nato").all(Ship)) == ["medium"] * 3 + ["small"] * 2
    assert "Koln" not in play.log("nato")
    look = {"force": "TF 1", "flight": "Petrel", "method": "visual", "range": 2, **SURE}
    with pytest.raises(Refusal, match=r"next turn.*35\.732"):
        play.do("nato", "search", **look)
    play.go_to("detection", turn=2).do("nato", "search", **look)
    assert classes_seen(play).count("Koln FF") == 2


def test_a_force_that_starts_radar_identified_can_be_looked_at_in_turn_one():
    play = Play(GAME, order(FLEET, FLIGHTS)).go_to("radar")
    play.do("wp", "reveal", force="TF 1", level="radar identified")
    play.go_to("detection").do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=3, **SURE)
    assert play["TF 1"].level == VISUAL


def test_a_line_says_whose_task_force_it_is():
    play = raid("nato,Alder,DDG,Oak,2014,1,14,medium", phase="detection")
    for side in ("nato", "wp"):
        play.do(side, "reveal", force=f"{side}:TF 1", level="radar identified")
        assert f"{side.upper()} TF 1 is radar identified" in play.last("table")


def test_35_731_a_missing_limit_is_asked_for_to_tell_damaged_from_crippled():
    play = Play(GAME, "side,name,type,hex,force,size,hits\nwp,A,FF,3414,1,small,6").go_to("detection")
    play.do("wp", "reveal", force="TF 1", level="visually identified")
    play.answer("wp", limit=7)
    assert [ship.status for ship in play.view("nato").all(Ship)] == ["crippled"]
