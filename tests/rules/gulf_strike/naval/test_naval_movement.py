"""Naval moves, and what ships spend them on [Naval Unit Movement]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.units import Activations
from tests.support.ghosts import picture
from tests.support.gulf import CRUISER, DESTROYER, TANKS, Gulf


def test_each_ship_takes_a_move_and_is_done_once_another_has_moved():
    play = Gulf(
        DESTROYER,
        DESTROYER.replace("Destroyer", "Second"),
        DESTROYER.replace("Destroyer", "Third").replace("2031", "4040"),
    )
    play.at("initiative-1").moves(1)
    with pytest.raises(Refusal, match="2 naval moves"):
        play.do("a", "move-path", marker="Naval A", path="2032")
    play.moves(3)
    play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("a", "move-path", marker="Naval B", path="4041")
    with pytest.raises(Refusal, match=r"has had its move.*ends when another ship acts"):
        play.do("a", "move-path", marker="Naval A", path="2033")


def test_a_side_corrects_its_own_naval_moves_left_and_may_then_use_them():
    play = Gulf(DESTROYER).at("initiative-1")
    play.do("a", "set-activations", left=0)
    assert [play.view().one(Activations, side).left for side in "ab"] == [0, 5]
    with pytest.raises(Refusal):
        play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("a", "set-activations", left=1)
    play.do("a", "move-path", marker="Naval A", path="2032")
    assert (play.marker("Destroyer").hex, play.view().one(Activations, "a").left) == ("2032", 0)


def test_naval_moves_are_corrected_only_in_an_action_stage_and_to_five_at_most():
    play = Gulf(DESTROYER)
    assert play.fields("a", "set-activations") is None
    with pytest.raises(Refusal):
        play.at("initiative-1").do("a", "set-activations", left=6)


def test_in_a_blind_game_the_enemy_does_not_see_naval_moves_corrected():
    play = Gulf(DESTROYER, mode="blind").at("initiative-1")
    before = picture(play.view("b"))
    play.do("a", "set-activations", left=2)
    assert picture(play.view("b")) == before


def test_a_ship_that_its_stack_leaves_behind_has_had_its_move():
    """[Naval Unit Movement]"""
    play = Gulf(DESTROYER, DESTROYER.replace("Destroyer", "Second")).at("initiative-1")
    play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("a", "move-path", marker="Naval A", units=["Second"], path="2033")
    with pytest.raises(Refusal, match="has had its move"):
        play.do("a", "move-path", marker="Naval A", path="2034")


def test_a_ship_that_leaves_its_stack_gives_no_new_attempt_in_a_range_band():
    """[Detection]"""
    play = Gulf(DESTROYER, DESTROYER.replace("Destroyer", "Second"), CRUISER).at("initiative-1")
    play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("b", "detect", dice=[10])
    play.do("a", "move-path", marker="Naval A", units=["Second"], path="2033")
    play.do("a", "next-phase", dice=[])
    assert not play["Second"].detected


def test_ships_that_begin_a_turn_in_one_hex_are_one_stack():
    """[Naval Unit Movement]"""
    play = Gulf(DESTROYER, DESTROYER.replace("Destroyer", "Second").replace("2031", "2032")).at("initiative-1")
    play.do("a", "move-path", marker="Naval A", path="2032")
    assert play.at("initiative-1", 2)["Destroyer"].marker == play["Second"].marker


@pytest.mark.parametrize("phase", ["assignment", "reaction-1", "end"])
def test_ships_do_not_sail_outside_their_own_movement_segments(phase):
    """[Naval Unit Movement]"""
    with pytest.raises(Refusal, match=r"own segments|nothing to intercept"):
        Gulf(DESTROYER).at(phase).do("a", "move-path", path="2032")


def test_ships_that_are_forced_out_of_port_may_sail_together_in_the_next_movement_phase():
    """[Naval Unit Movement]"""
    docked = (f"b|Ship {n}|surface|role=dd nation=USSR capacity=3 ma=2 hex=2015 mode=in-port" for n in (1, 2))
    play = Gulf(TANKS, *docked).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2015")
    assert play.at("reaction-2")["Ship 1"].marker == play["Ship 2"].marker
