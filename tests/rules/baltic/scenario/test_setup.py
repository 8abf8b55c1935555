"""Setting up task forces and dummies [31.2-31.4, 35.2]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.baltic.counters.ships import Ship, TaskForce
from referee.rules.baltic.scenario.setup import LEFT_OUT
from tests.support.baltic import (
    FLEET,
    GAME,
    STRAY,
    order,
    raid,
    seen_by,
)
from tests.support.blind import painted
from tests.support.play import Play


def test_no_side_ends_the_others_set_up():
    play = Play(GAME, order(FLEET))
    play.do("nato", "next-phase")
    with pytest.raises(Refusal, match="has not finished its set-up"):
        play.do("nato", "next-phase", anyway=True)
    assert not play["TF 1"].deployed


def test_done_warns_its_own_side_of_a_ship_in_no_task_force():
    play, twin = Play(GAME, order(FLEET, STRAY)), Play(GAME, order(FLEET))
    assert LEFT_OUT.read(play.view("wp")) == [("In no task force yet", "Stray")]
    assert LEFT_OUT.read(play.view("nato")) == []
    with pytest.raises(Refusal, match=r"no task force.*Stray") as refusal:
        play.do("wp", "next-phase")
    assert refusal.value.overridable
    play.do("wp", "next-phase", anyway=True)
    twin.do("wp", "next-phase")
    assert seen_by(play, "nato") == seen_by(twin, "nato")


def test_a_scenarios_spare_ships_are_named_but_do_not_hold_up_done():
    play = Play("baltic-practice")
    assert LEFT_OUT.read(play.view("nato")) == [("In no task force yet", "Damson and Elder")]
    play.do("nato", "next-phase")
    play.do("wp", "next-phase")
    assert play.view().one(Turn).phase == "radar"


def test_a_sixth_ship_is_refused_with_its_rule_and_changes_nothing():
    play = Play(GAME, order(*(f"nato,S{n},FF" for n in range(6))))
    before = dict(play.view().things.by_id), play.view("nato").seq
    with pytest.raises(Refusal, match=r"6 ships.*35\.21"):
        play.do("nato", "form-task-force", ships=[f"S{n}" for n in range(6)], hex="2012", anyway=True)
    assert (play.view().things.by_id, play.view("nato").seq) == before


def test_dummies_keep_to_the_allowance_and_never_come_back():
    play = Play(GAME, order(FLEET), wp_dummies=1)
    with pytest.raises(Refusal, match=r"do not stack.*35\.2"):
        play.do("wp", "add-dummy", hex="3414", claims="2")
    play.do("wp", "add-dummy", hex="3118", claims="2", number=7)
    with pytest.raises(Refusal, match=r"allowance.*35\.22"):
        play.do("wp", "add-dummy", hex="3119", claims="2")
    play.go_to("radar")
    assert "TF 7" not in [label.split("\n")[0] for _, label in play.fields("wp", "tf-radar")["radars"].choices]
    play.do("wp", "remove-dummy")
    assert [force.hex for force in play.view("nato").all(TaskForce)] == ["3414"]
    with pytest.raises(Refusal, match=r"once play has begun.*35\.22"):
        play.do("wp", "add-dummy", hex="3119", claims="2")


def test_the_enemys_hidden_hex_is_not_refused_and_the_clash_is_named_at_deployment():
    play = Play(GAME, order(FLEET), nato_dummies=1)
    play.do("nato", "add-dummy", hex="3414", claims="1")
    assert "Both sides chose 3414" in play.go_to("radar").log("table")


def test_a_scenarios_task_force_with_no_hex_is_offered_whole():
    play = Play(GAME, order("nato,A,FF,,,4", "nato,B,FF,,,4", "nato,C,FF,,,6"))
    play.do("nato", "form-task-force", hex="2012")
    assert (play["TF 4"].count, play["C"].force) == (2, "")


def test_ships_in_port_start_visually_identified():
    play = Play(GAME, order("wp,A,LST,Shelf,,,9,medium"))
    play.do("wp", "form-task-force", hex="3620", in_port=True)
    assert not play.view("nato").all(Ship)
    assert "in port in 3620: 1 Shelf LST" in play.go_to("radar").log("nato")


def test_35_72_a_dummy_claims_any_number_and_may_change_it_unseen_until_it_is_detected():
    play = raid("wp,Decoy,dummy,,3616,2,,,,,,,,,,,3", phase="detection")
    heard = seen_by(play, "nato")
    play.do("wp", "dummy-claim", force="TF 2", claims=6)
    assert seen_by(play, "nato") == heard
    play.do("wp", "reveal", force="TF 2", level="detected")
    assert "6 ships" in play.last("nato") and not play.fields("wp", "dummy-claim")


def test_35_81_no_task_force_is_in_port_in_a_sea_hex():
    play = Play(GAME, order(STRAY))
    painted(play, {"sea": "0101-1040"})
    with pytest.raises(Refusal, match="a Sea hex"):
        play.do("wp", "form-task-force", ships=["Stray"], hex="0505", in_port=True)


def test_35_731_a_damaged_ship_in_port_shows_its_status_from_the_start():
    play = Play(GAME, "side,name,type,hex,force,size,hits,in_port\nwp,A,FF,3414,1,small,6,yes")
    play.do("umpire", "next-phase")
    play.answer("wp", limit=7)
    assert [ship.status for ship in play.view("nato").all(Ship)] == ["crippled"]
