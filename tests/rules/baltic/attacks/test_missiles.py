"""Missiles on their way [17.82]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.map.terrain import ScenarioMap
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    ssm_game,
)
from tests.support.play import Play


def test_missiles_move_and_strike_no_further_than_their_speed():
    play = raid(level=RADAR)
    play.do("nato", "update-flight", flight="Osprey", hex="3404")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    play.go_to("admin").go_to("movement")
    with pytest.raises(Refusal, match="5 hexes from 3404, and the most is 4"):
        play.do("nato", "asm-flight", hex="3409")
    play.do("nato", "asm-flight", hex="3408")
    with pytest.raises(Refusal, match="6 hexes from 3408"):
        play.do("nato", "missile-run")
    play.do("nato", "missile-run", anyway=True)
    assert play.question("wp")


def test_a_hex_off_the_map_or_in_a_city_is_refused_for_missiles_on_the_deck():
    play = Play("baltic-practice").go_to("movement")
    play.run(lambda t: t.add(Missiles(side="nato", name="M", label="M", number=1, speed=4, altitude="deck")))
    for hex, reason in (("6060", "off the map"), ("3721", "Urban")):
        with pytest.raises(Refusal, match=reason):
            play.do("nato", "asm-flight", hex=hex)


def test_2_23_a_town_is_an_urban_hex_that_deck_missiles_neither_enter_nor_are_launched_in():
    play = raid(level=RADAR)
    play.run(lambda t: t.add(ScenarioMap(text="area: 3001-3620\nsea: 3001-3620\ntown: 3410")))
    play.do("nato", "update-flight", flight="Osprey", hex="3410")
    with pytest.raises(Refusal, match="Urban"):
        play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    play.do("nato", "update-flight", flight="Osprey", hex="3408")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    play.go_to("admin").go_to("movement")
    with pytest.raises(Refusal, match="Urban"):
        play.do("nato", "asm-flight", hex="3410")


def test_a_missile_turns_once_keeps_out_of_sweden_and_is_lost_in_the_track_phase():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "asm-flight", missiles=MISSILES, turn="60", detected=True)
    with pytest.raises(Refusal, match="only 1 turn"):
        play.do("nato", "asm-flight", missiles=MISSILES, turn="-30")
    with pytest.raises(Refusal, match=r"29\.22"):
        play.do("nato", "asm-flight", missiles=MISSILES, sweden=True)
    assert play[MISSILES].detected and not play.go_to("admin")[MISSILES].detected


def test_an_as_6_turns_twice_can_be_intercepted_and_dives_from_medium():
    play = raid("nato,Whale,air,Big,,,,,,,,,,,,,,1,naval-strike,AS-6,2", level=RADAR)
    play.do("nato", "asm-launch", flight="Whale", force="TF 1", range=10, altitude="high")
    play.go_to("admin").go_to("movement")
    for _ in range(2):
        play.do("nato", "asm-flight", missiles=MISSILES, turn="60")
    play.do("wp", "engage-missiles", by="aircraft")
    play.answer("wp", kills=1)
    play.do("nato", "missile-run")
    assert (play[MISSILES].number, play[MISSILES].altitude, score(play.view(), "wp")) == (1, "medium", 1)


@pytest.mark.parametrize(("moved", "range"), [({}, None), ({"hex": "3014"}, 10)])
def test_no_range_is_worked_out_from_a_hex_that_missiles_have_left(moved, range):
    play = ssm_game().go_to("first-ssms")
    play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    assert play.go_to("detection").fields("nato", "watch")["range"].default == 14
    play.go_to("movement")
    if moved:
        play.do("wp", "asm-flight", **moved)
    assert play.go_to("detection").fields("nato", "watch")["range"].default == range


def test_a_first_hex_is_no_nearer_the_target_than_the_missiles_can_have_flown():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=13)
    play.go_to("admin").go_to("movement")
    with pytest.raises(Refusal, match="3406 is 8 hexes from their target, and they are still at least 9"):
        play.do("nato", "asm-flight", hex="3406")
    play.do("nato", "asm-flight", hex="3405")
    assert [each.hex for each in play.view().all(Missiles)] == ["3405"]
