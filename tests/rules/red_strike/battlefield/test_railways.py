"""Railroad capacity [11.1.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.railways import Railway, room_by_rail
from tests.support.fleets import position
from tests.support.ground import acting, front, hit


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


def _railway(*units, **options):
    play = position("nato Blue ground 1010", *units, advanced=True, **options)
    play.run(lambda t: [t.change(t.one(Railway, side), capacity=9) for side in t.sides])
    return play


@pytest.mark.parametrize("fate", ["captured", "bombed", "nuked", "overrun"])
def test_a_port_on_the_strategic_map_costs_no_rail_capacity(fate):
    """[11.1.1.1, 25]"""
    play = _railway("nato Narvik installation O23 role=port")
    if fate == "captured":
        play.do("wp", "take-objective", what="port", hex="O23")
    elif fate == "bombed":
        hit(play, "Narvik", 8)
    elif fate == "nuked":
        play.do("wp", "nuclear-attack", target="Narvik", anyway=True)
    else:
        play.do("wp", "record-feba-hits", hits=5)
        play.go_to("end").answer("wp", hex="O23")
    assert room_by_rail(play.view(), "nato") == 9


def test_every_hit_on_a_line_costs_rail_capacity_and_takes_its_own_repair():
    """[11.1.1.1, 16.4.3.13, 19.2]"""
    play = _railway()
    for hits in (4, 2):
        acting(play, "nato", lambda t, hits=hits: hexmarks.interdict(t, "nato", "E20", hits))
    play.answer("nato", line="2")
    play.go_to("end").do("wp", "repair-line")
    assert (room_by_rail(play.view(), "wp"), hexmarks.interdicted(play.view(), "E20")) == (3, True)


@pytest.mark.parametrize(("chart", "hits"), [("", 5), ("area: A1-Q26; clear: E20 F20; loc: F20", 2)])
def test_hits_beside_the_lines_cost_no_rail_capacity(chart, hits):
    """[11.1.1.1]"""
    play = _railway(chart=chart)
    acting(play, "nato", lambda t: hexmarks.interdict(t, "nato", "E20", hits))
    if not chart:
        play.answer("nato", line="none")
    play.go_to("end").do("wp", "repair-line")
    assert room_by_rail(play.view(), "wp") == 9
