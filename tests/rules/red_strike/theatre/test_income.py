"""Supply income and the lines of communication [8.6, 19.2, 21.2]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.railways import room_by_rail
from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.ground import acting, front, reinforcement_row, supply


def test_income_stands_until_it_is_changed():
    play = front(phase="supply")
    play.do("nato", "set-income", ports=30)
    play.do("nato", "set-income", ports=20)
    assert supply(play, "nato") == 520
    assert supply(play.go_to("supply", 2), "nato") == 540


@pytest.mark.parametrize(("cards", "levels"), [(False, [515, 530, 555, 577]), (True, [504, 508, 528, 548])])
def test_the_wp_table_pays_by_turn_and_a_typed_figure_stands_until_its_next_one(cards, levels):
    cells = {("1", "line 1"): 10, ("1", "line 4"): 5, ("4", "line 1"): 17, ("1", "line 1 with cards"): 4}
    play = front(phase="supply", cards=cards, box={("wp-supply", *place): n for place, n in cells.items()})
    found = [supply(play, "wp"), supply(play.go_to("supply", 2), "wp")]
    play.go_to("supply", 3).do("wp", "set-income", line1=20)
    assert [*found, supply(play, "wp"), supply(play.go_to("supply", 4), "wp")] == levels


def test_the_nato_table_pays_for_each_source_that_works():
    sources = {"Westport 0815": 30, "Bayhead 1911": 20, "South edge": 5}
    play = front(phase="supply", box={("nato-supply", row, "SP"): n for row, n in sources.items()})
    assert supply(play, "nato") == 555
    play.do("nato", "set-income", closed=["South edge"])
    play.do("wp", "take-objective", what="port", hex="1911")
    assert (supply(play, "nato"), supply(play.go_to("supply", 2), "nato")) == (550, 580)
    play.run(lambda t: hexmarks.interdict(t, "wp", "0815", 1))
    play.do("nato", "retake-objective")
    play.go_to("supply", 3).do("nato", "set-income", closed=[])
    assert supply(play, "nato") == 605


def test_a_broken_line_pays_nothing_delays_its_troops_and_is_repaired():
    play = front(reinforcement_row("Far", "GT3-L2", side="wp"), phase="supply", advanced=True)
    play.do("wp", "set-income", line1=10, line2=20)
    play.go_to("initiative-1").do("wp", "move-ground", by="rail", units=["Red"], hex="1111", capacity=9)
    for hits, is_asked in ((4, False), (1, True)):
        acting(play, "nato", lambda t, hits=hits: hexmarks.interdict(t, "nato", "E20", hits))
        assert bool(play.question("nato")) == is_asked
    play.answer("nato", line="2")
    assert play["Far"].due == 4
    assert supply(play.go_to("end", 2), "wp") == 500 + 30 + 10
    play.do("wp", "repair-line")
    with pytest.raises(Refusal, match="this turn's repair"):
        play.do("wp", "repair-line")
    assert supply(play.go_to("supply"), "wp") == 540 - 2 + 30
    assert room_by_rail(play.view(), "wp") == 9 - 5


def test_a_mined_port_pays_nothing():
    """[8.4, 17.7.2]"""
    play = front("nato,Harbor,installation,port,0815", phase="assignment", box={("nato-supply", "Port 0815", "SP"): 30})
    play.set("Harbor", mined=True)
    assert supply(play.go_to("supply"), "nato") == 500


def test_a_break_delays_troops_that_are_due_in_this_turn_and_have_not_yet_come():
    """[12.5, 21.2]"""
    play = front(reinforcement_row("Far", "GT1-L2", side="wp"), phase="initiative-1", advanced=True, initiative="nato")
    acting(play, "nato", lambda t: hexmarks.interdict(t, "nato", "E20", 5))
    play.answer("nato", line="2")
    assert play["Far"].due == 2


def test_a_break_delays_troops_that_were_held_back():
    """[12, 21.2]"""
    play = front(reinforcement_row("Far", "GT1-L2", side="wp"), advanced=True, initiative="nato")
    acting(play.go_to("initiative-1", 3), "nato", lambda t: hexmarks.interdict(t, "nato", "E20", 5))
    play.answer("nato", line="2")
    assert play["Far"].due == 4


@pytest.mark.parametrize(("state", "level"), [("in", 500), ("out", 530)])
def test_an_enemy_blocks_a_map_edge_source_only_until_it_is_out_of_supply(state, level):
    """[8.4]"""
    play = front(phase="assignment", box={("nato-supply", "Edge 1110", "SP"): 30})
    play.set("Red", supply=state)
    assert supply(play.go_to("supply"), "nato") == level


def test_fallout_closes_no_source():
    """It is not among what makes one inoperative [8.4, 8.6]."""
    play = front(phase="assignment", box={("nato-supply", "Port 0815", "SP"): 30})
    play.run(lambda t: t.add(Cloud(side="wp", hex="0815", age=2)))
    assert supply(play.go_to("supply"), "nato") == 530
