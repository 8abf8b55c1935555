"""A missile flight's bomb run [17.84]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR, VISUAL, TaskForce
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    throw,
    two,
)
from tests.support.play import Play


def test_missiles_wait_for_a_run_on_their_target_even_while_it_is_rolling_for_ships():
    play = harpoons(raid(level=VISUAL), 6)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "missile-run", missiles=MISSILES)
    with pytest.raises(Refusal, match="not finished"):
        play.do("nato", "missile-run", missiles="NATO missiles 2")


def test_missiles_cannot_start_their_run_while_a_sam_at_them_is_unsettled():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, range=3, loal=True)
    assert not play.fields("nato", "missile-run")
    play.answer("wp", sam_1="none")
    assert play.fields("nato", "missile-run")


def test_real_dice_for_missiles_targets_and_for_close_defense_each_go_on_one_screen():
    play = harpoons(raid(level=VISUAL), 3)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "missile-run", missiles=MISSILES)
    throw(play, "wp", 1, 10, 1)
    assert play[MISSILES].aimed == (play["Granite"].id, play["Flint"].id, play["Granite"].id)
    play.answer("wp", fire="close-defense")
    throw(play, "wp", *two(2, 20))
    assert "at Harpoon 2 of 2" in throw(play, "wp", *two(20))
    assert play[MISSILES].number == 2


@pytest.mark.parametrize("hex", ["", "1414"])
def test_17_82_missiles_of_speed_4_launched_from_20_hexes_fly_for_five_turns(hex):
    play = raid(level=RADAR)
    play.set("Osprey", hex=hex)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=20)
    for turn in (2, 5):
        with pytest.raises(Refusal, match="cannot reach their target"):
            play.go_to("movement", turn=turn).do("nato", "missile-run")
    play.go_to("movement", turn=6).do("nato", "missile-run")
    assert play[MISSILES].on_run


def test_17_82_a_move_and_a_run_in_one_turn_share_the_missiles_speed():
    play = raid(level=RADAR)
    play.set("Osprey", hex="3410")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    play.go_to("movement", turn=2).do("nato", "asm-flight", hex="3110")
    for action, fields in (("asm-flight", {"hex": "3112"}), ("missile-run", {})):
        with pytest.raises(Refusal, match="the most is 1"):
            play.do("nato", action, **fields)
    assert play[MISSILES].due == 4


def test_17_82_missiles_that_are_put_in_a_hex_fly_on_from_there():
    play = harpoons(raid(level=RADAR)).go_to("admin")
    play.do("nato", "place", unit=MISSILES, hex="3402")
    assert play[MISSILES].due == 5


def test_17_82_deck_missiles_cannot_enter_an_urban_port():
    play = Play("baltic-practice").go_to("movement")

    def arrange(t):
        port = t.add(TaskForce(side="wp", name="TF 77", hex="3721", in_port=True, level=VISUAL, deployed=True))
        t.add(Missiles(side="nato", name="M", label="M", number=1, speed=4, altitude="deck", target=port.id))

    play.run(arrange)
    with pytest.raises(Refusal, match="Urban"):
        play.do("nato", "missile-run")
