"""Recon, the end of a scenario and Bomb Damage Assessment [24.4, 35.82]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, TaskForce
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import (
    FLEET,
    GAME,
    harpoons,
    order,
    raid,
    ssm_game,
    two,
)
from tests.support.play import Play

VP = {"damaged_vp": 2, "crippled_vp": 5, "sunk_vp": 10}


def assessed(play):
    play.do("umpire", "end-scenario")
    return play


def wreck(hits, limit=12, level=RADAR):
    units = f"side,name,type,hex,force,limit,size,target_class,hits\nwp,Wreck,FF,3414,1,{limit},medium,P3,{hits}"
    play = Play(GAME, units, ssms="neither", **VP).go_to("detection")
    if level:
        play.do("wp", "reveal", force="TF 1", level="radar identified")
    return play


@pytest.mark.parametrize(("photographed", "points"), [(False, 3), (True, 0)])
def test_a_scenario_ends_by_consent_and_a_target_without_bda_scores(photographed, points):
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", ship="3")
    play.answer("wp", fire="hold")
    play.answer("nato", ship="3", result_3=4, dice=[*two(20), 4])
    with pytest.raises(Refusal, match=r"24\.4"):
        play.do("nato", "recon-run", sar=True)
    play.do("nato", "recon-run", success=photographed)
    play.do("nato", "end-scenario")
    play.answer("wp", agree="no")
    assert "EWR" not in play.log("nato")
    play.do("nato", "end-scenario")
    play.answer("wp", agree="yes")
    assert "sunk and EWR [12/6/6] out" in play.last("nato") and play.view().one(Turn).phase == "recovery"
    assert (score(play.view(), "wp"), score(play.view(), "nato")) == (points, 0)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).over


def test_ships_score_what_the_scenario_gives_and_a_sinking_one_as_sunk():
    play = raid(level=RADAR, damaged_vp=1, crippled_vp=4, sunk_vp=16)
    for ship, dp in (("Granite", 9), ("Basalt", 6), ("Flint", 7)):
        play.set(ship, dp=dp)
    play.do("umpire", "end-scenario")
    play.do("umpire", "next-phase")
    assert (score(play.view("table"), "nato"), score(play.view("table"), "wp")) == (21, 0)
    assert play.view().one(Turn).over and "NATO leads by 21" in play.view("table").one(Turn).result


@pytest.mark.parametrize(("start", "end", "vp"), [(7, 7, 0), (7, 10, 0), (7, 13, 10), (3, 7, 5), (0, 3, 2), (7, 3, 0)])
def test_only_a_status_reached_in_play_scores(start, end, vp):
    play = wreck(start)
    if end != start:
        play.do("wp", "set-hits", unit="Wreck", hits=end)
    assert score(assessed(play).view(), "nato") == vp


def test_damage_entered_during_set_up_is_starting_damage():
    play = Play(GAME, order(FLEET), **VP)
    play.do("wp", "set-hits", unit="Granite", hits=10)
    play.do("umpire", "correct-anything", kind="ship", thing="Flint", **{"set:dp": 3})
    play.go_to("detection").do("wp", "reveal", force="TF 1", level="radar identified")
    assert score(assessed(play).view(), "nato") == 0


def test_forgotten_starting_damage_is_entered_in_the_open():
    play = wreck(0)
    play.do("wp", "set-hits", unit="Wreck", hits=7, starting_dp=7)
    assert "7 of them from the start" in play.last("nato")
    with pytest.raises(Refusal, match="cannot have started with 8"):
        play.do("wp", "set-hits", unit="Wreck", hits=7, starting_dp=8)
    assert score(assessed(play).view(), "nato") == 0


@pytest.mark.parametrize("level", [0, RADAR])
def test_a_missing_limit_is_asked_for_before_the_score(level):
    play = wreck(0, limit="", level=level)
    play.do("wp", "set-hits", unit="Wreck", hits=7)
    assessed(play).answer("wp", limit=12)
    assert (score(play.view(), "nato"), play.view().one(Turn).phase) == (5, "recovery")


def test_a_ship_hit_by_an_arm_alone_is_still_only_a_ship_at_assessment():
    play = raid(fleet="wp,A,FF,,3414,1,,,,,12/6/6", level=DETECTED)
    play.set("A", out=["ewr"])
    play.do("umpire", "end-scenario")
    view = play.view("nato")
    assert view.all(TaskForce)[0].card(view).detail == "3414 · 1 ship"


def test_24_4_ssms_need_no_bda_from_a_side_that_flies_no_raid():
    play = ssm_game().go_to("first-ssms")
    play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    play.go_to("movement", turn=5).do("wp", "missile-run")
    play.answer("nato", fire="impact", dice=two(2))
    assert play["TF 5"].attacked and score(assessed(play).view(), "nato") == 0


@pytest.mark.parametrize(("task", "points"), [("other", 0), ("sead", 0), ("naval-strike", 3)])
def test_24_4_only_a_naval_strike_raid_owes_bda(task, points):
    play = ssm_game().go_to("first-ssms")
    play.set("Albatros", task=task)
    play.do("wp", "ssm-launch", ship="Granite", force="TF 5", relay="Albatros")
    play.go_to("movement", turn=4).do("wp", "missile-run")
    play.answer("nato", fire="impact", dice=two(2))
    assert score(assessed(play).view(), "nato") == points


def test_24_4_a_flight_with_no_task_given_is_a_raid_once_it_bombs_ships():
    play = ssm_game()
    play.set("Albatros", task="other", uncounted=False)
    play.do("wp", "bomb-run", flight="Albatros", force="TF 5")
    play.answer("nato", fire="hold")
    play.answer("wp", result_1=0)
    assert score(assessed(play).view(), "nato") == 3


@pytest.mark.parametrize(("shots", "points"), [(1, 1), (2, 1 + 3)])
def test_24_4_missiles_that_are_all_shot_down_before_they_attack_make_no_raid_target(shots, points):
    play = harpoons(raid(level=VISUAL), shots)
    play.do("nato", "missile-run", dice=[1] * shots)
    play.do("wp", "engage-missiles", by="sam")
    play.answer("wp", kills=1)
    if shots > 1:
        play.answer("wp", fire="impact", dice=two(2))
    assert score(assessed(play).view(), "wp") == points
