"""Convoys [17.8, 27.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.strike.ledger import LedgerLine
from referee.rules.strike.practice_score import Goals
from tests.support.fleets import hex_of, marker_of, points, position, sail, supply
from tests.support.play import quick_roll

CHART = "area: 0101-2020; sea: 0101-2020; port: 1015; zone North Sea: 0101-2010; zone Channel: 0111-2020"
CEDAR = "nato Cedar surface 1015 role=convoy convoy=3 delivers=100"
DIVISION = "nato 24th ground strength=8 reduced=5 arrives=GT2-C3"
RAIDER = "wp Onyx submarine 1015 ss=9 capacity=2"


@pytest.mark.parametrize(("die", "hex"), [(1, "A1"), (2, "A1"), (3, "A2"), (8, "A4"), (0, "A5")])
def test_a_convoys_entry_hex(die, hex):
    assert quick_roll("convoy-entry", [die]) == {"hex": hex}


def test_a_hit_convoy_docks_and_a_turn_later_lands_flipped_troops_and_two_thirds_of_its_supply():
    play = position(CEDAR, DIVISION, RAIDER, chart=CHART, seen=["Cedar"], initiative="wp")
    play.do("wp", "naval-attack", dice=[9])
    play.go_to("assignment", 2).do("nato", "assign-naval-modes", units=["Cedar"])
    assert play["24th"].kind == "reinforcement"
    play.go_to("assignment", 3)
    assert (play["24th"].hex, play["24th"].flipped, play["24th"].hits) == ("1015", True, 0)
    play.go_to("supply")
    delivered = [line.points for line in play.view("nato").all(LedgerLine, "nato")][-1]
    assert delivered == 67 and not play.knows("nato", "Cedar")


def test_a_score_of_ours_pays_for_the_share_of_the_cargo_that_is_unloaded():
    play = position(CEDAR + " hits=1", chart=CHART, phase="assignment")
    play.run(lambda t: t.add(Goals(cargo=9)))
    play.do("nato", "assign-naval-modes", units=["Cedar"])
    play.go_to("supply", 2)
    assert points(play, "nato") == 6


def test_three_hits_sink_a_convoy_with_its_cargo_for_five_points():
    play = position(CEDAR + " hits=2", DIVISION, RAIDER, seen=["Cedar"], initiative="wp")
    before = supply(play, "nato")
    play.do("wp", "naval-attack", dice=[9])
    assert (points(play, "wp"), supply(play, "nato"), play.knows("nato", "24th")) == (5, before, False)


def test_a_convoy_caught_in_port_is_lost():
    play = position(CEDAR, DIVISION, "wp Tanks ground 1016 strength=8", initiative="wp", phase="assignment")
    play.do("nato", "assign-naval-modes", units=["Cedar"])
    play.go_to("initiative-1").do("wp", "move-ground", units=["Tanks"], hex="1015")
    assert play["Cedar"].lost and not play.knows("nato", "24th")


def test_a_new_convoy_rolls_its_entry_and_has_moved():
    play = position("nato Larch surface role=convoy convoy=1 arrives=GT1", advanced=True, phase="assignment")
    play.do("nato", "bring-on", dice=[3])
    assert hex_of(play, "Larch") == "A2"
    with pytest.raises(Refusal, match="its one move"):
        sail(play.go_to("initiative-1"), "nato", "Larch", hex="B2")


def test_blind_a_convoy_that_mines_sink_unseen_is_not_reported_to_their_layer():
    play = position(CEDAR.replace("1015", "1010") + " hits=2", chart=CHART, mode="blind")
    play.do("wp", "set-mine-level", zone="Channel", level=8)
    before = play.view("wp").seq
    play.do("nato", "move-path", marker=marker_of(play, "Cedar"), path="1012", anyway=True, dice=[8])
    assert (play["Cedar"].lost, points(play, "wp"), play.view("wp").seq) == (True, 5, before)


def test_a_convoy_with_no_hex_takes_its_cargo_with_it_when_its_port_is_destroyed():
    """[8.4, 20.4.7]"""
    play = position(CEDAR.replace(" 1015", ""), DIVISION, initiative="wp", phase="assignment")
    play.do("nato", "assign-naval-modes", units=["Cedar"])
    play.go_to("initiative-1").do("wp", "nuclear-attack", target="Cedar", anyway=True)
    assert play["Cedar"].lost and not play.knows("nato", "24th")
    assert "a convoy sunk" in play.log("wp")


@pytest.mark.parametrize("late", ["counter", "troops", "number"])
def test_troops_ride_their_convoy_whichever_is_entered_once_the_game_has_begun(late):
    """[12.2]"""
    first = {"counter": [DIVISION], "troops": [CEDAR], "number": [CEDAR.replace(" convoy=3", ""), DIVISION]}[late]
    play = position(*first, chart=CHART, advanced=True)
    if late == "counter":
        play.do("nato", "add-unit", type="surface", name="Cedar", role="convoy", convoy=3, hex="1014")
        sail(play, "nato", "Cedar", hex="1015")
    elif late == "troops":
        row = {"side": "nato", "name": "24th", "type": "ground", "strength": 8, "arrives": "GT2-C3"}
        play.run(lambda t: t.game.add_units(t, [row]))
    else:
        play.do("nato", "edit-unit", unit="Cedar", convoy=3)
    play.go_to("assignment", 2).do("nato", "assign-naval-modes", units=["Cedar"])
    play.go_to("assignment", 3)
    assert play["24th"].kind == "unit" and play["24th"].hex == "1015"


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("scheduled", "landed"), [("1015", "1015"), ("D15", ""), ("1016", ""), ("", "")])
def test_a_convoy_puts_no_troops_on_the_strategic_map(mode, scheduled, landed):
    """[25, 27.1]"""
    forces = (CEDAR.replace("1015", "D15"), DIVISION.replace("ground", f"ground {scheduled}"), "wp Tanks ground 1016")
    play = position(*forces, advanced=True, phase="assignment", mode=mode)
    play.do("nato", "assign-naval-modes", units=["Cedar"])
    assert play.go_to("assignment", 2)["24th"].hex == landed


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("site", ["base", "adn"])
def test_a_convoy_cannot_use_a_port_in_the_hex_of_an_enemy_site(site, mode):
    """[1.4.1.1, 8.4]"""
    play = position(CEDAR, DIVISION, f"wp Site {site} 1015", chart=CHART, phase="assignment", mode=mode)
    with pytest.raises(Refusal, match="enemy holds the port"):
        play.do("nato", "assign-naval-modes", units=["Cedar"])


def test_a_strategic_hex_has_room_for_a_port_and_an_enemy_site():
    """[1.4.1.1]"""
    play = position(CEDAR.replace("1015", "D15"), "wp Site adn D15", phase="assignment")
    play.do("nato", "assign-naval-modes", units=["Cedar"])
    assert play["Cedar"].in_port
