"""A missile flight's bomb run [17.84]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    throw,
    two,
)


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
