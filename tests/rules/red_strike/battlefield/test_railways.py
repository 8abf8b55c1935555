"""Railroad capacity [11.1.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.railways import room_by_rail
from tests.support.ground import front, hit


def test_rail_capacity_is_used_reset_and_lost():
    play = front(phase="initiative-1")
    play.do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=3)
    with pytest.raises(Refusal, match="has 0 left"):
        play.do("wp", "move-ground", by="rail", units=["3 Army HQ"], hex="1310")
    with pytest.raises(Refusal, match="by rail"):
        play.go_to("combat-1").do("wp", "ground-attack", target="Blue", attackers=["Red"])
    assert room_by_rail(play.go_to("assignment").view(), "wp") == 3
    play.do("nato", "take-objective", what="city", hex="2020")
    play.do("wp", "retake-objective")
    play.do("nato", "take-objective", what="city", hex="2020")
    assert room_by_rail(play.view(), "wp") == 2


def test_a_destroyed_port_costs_rail_capacity_once():
    play = front("wp,Port,installation,port,2020", phase="initiative-1")
    play.do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=9)
    hit(play, "Port", 7)
    assert room_by_rail(play.view(), "wp") == 6
    hit(play, "Port", 1)
    assert room_by_rail(play.view(), "wp") == 5
