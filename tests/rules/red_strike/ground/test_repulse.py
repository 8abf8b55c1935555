"""Repulse [11.1.2]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.ground import flip_hits_hex, front, is_allowed, mapped, settle
from tests.support.play import quick_roll

WEST = "wp,West,ground,armor,0911,9,6,division"


@pytest.mark.parametrize(
    ("attack", "dice", "possible", "repulsed"),
    [(10, [], False, False), (11, [5], True, True), (18, [6], True, False), (19, [], True, True)],
)
def test_repulse_odds(attack, dice, possible, repulsed):
    assert quick_roll("repulse", dice, attack=attack, defense=2) == {"possible": possible, "repulsed": repulsed}


def test_a_repulse_drives_the_defender_back_once_a_move():
    play = front(phase="initiative-1")
    play.set("Blue", strength=2, hits=1)
    play.do("wp", "repulse", dice=[5], target="Blue")
    assert "15 against 2" in play.last()
    play.answer("nato", route="0910")
    play.do("wp", "move-ground", units=["Red"], hex="1010")
    with pytest.raises(Refusal, match="already"):
        play.do("wp", "repulse", target="Blue")


def test_a_failed_repulse_ends_the_move():
    play = front(phase="initiative-1")
    play.set("Blue", strength=2)
    play.do("wp", "repulse", dice=[6], target="Blue")
    with pytest.raises(Refusal, match="moved in this turn"):
        play.do("wp", "move-ground", units=["Red"], hex="1111")


def test_a_repulse_is_no_combat_so_its_hit_does_not_flip():
    play = front(WEST, phase="initiative-1")
    play.set("Blue", strength=2)
    play.do("wp", "repulse", dice=[1], target="Blue", units=["Red"])
    play.answer("nato", route="0910")
    assert flip_hits_hex(play, "Blue") == (False, 1, "0910")


def test_a_repulse_asks_for_a_strength_that_was_never_entered():
    play = front(phase="initiative-1")
    play.set("Blue", strength=None)
    play.do("wp", "repulse", target="Blue")
    play.answer("nato", strength=5)
    assert (play["Blue"].strength, play["Blue"].hex, play["Red"].repulsed_in) == (5, "1010", 0)
    assert not play.rolled() and not play.question("nato")


def test_a_repulse_gives_no_second_move_in_a_later_segment():
    """[11.1]"""
    for first, second in (("move-ground", "repulse"), ("repulse", "move-ground")):
        play = front(phase="initiative-2")
        play.set("Red", mode="reserve")
        play.set("Blue", strength=1)
        fields = {"move-ground": {"units": ["Red"], "hex": "1111"}, "repulse": {"target": "Blue", "units": ["Red"]}}
        play.do("wp", first, **fields[first])
        with pytest.raises(Refusal, match="moved in this turn"):
            settle(play).go_to("initiative-3").do("wp", second, **fields[second])


def test_one_stack_repulses_and_it_takes_no_train_afterwards():
    play = front(WEST, phase="initiative-1")
    play.set("Blue", strength=1)
    assert not is_allowed(play, "wp", "repulse", target="Blue", units=["Red", "West"])
    play.do("wp", "repulse", target="Blue")
    assert (play["Red"].repulsed_in, play["West"].repulsed_in) == (1, 0)
    assert not is_allowed(settle(play), "wp", "move-ground", units=["Red"], hex="1212", by="rail", capacity=9)


def test_a_stack_that_has_spent_all_its_points_cannot_repulse():
    """It needs the MPs to enter the defender's hex [11.1.2]."""
    play = front(phase="initiative-1")
    play.set("Blue", strength=1)
    play.set("Red", ma=1, hex="1310")
    play.do("wp", "move-ground", units=["Red"], hex="1110")
    assert not is_allowed(play, "wp", "repulse", target="Blue", units=["Red"])


def test_troops_at_sea_cannot_be_repulsed():
    """Their hex cannot be entered [11.1.2]."""
    play = front(phase="initiative-1")
    play.set("Blue", strength=1, landing="opposed", beach="1110")
    with pytest.raises(Refusal, match="at sea"):
        play.do("wp", "repulse", target="Blue")


@pytest.mark.parametrize(("die", "goes_on"), [(5, True), (6, False)])
def test_an_hq_in_the_moving_stack_adds_no_strength_but_shares_the_outcome(die, goes_on):
    play = front(phase="initiative-1")
    play.set("Blue", strength=2)
    play.set("Red", hex="1410")
    play.do("wp", "move-ground", units=["Red", "3 Army HQ"], hex="1110")
    assert not is_allowed(play, "wp", "repulse", target="Blue", units=["3 Army HQ"])
    play.do("wp", "repulse", dice=[die], target="Blue")
    assert "15 against 2" in play.last()
    assert is_allowed(settle(play), "wp", "move-ground", units=["3 Army HQ"], hex="1111") == goes_on


@pytest.mark.parametrize("roll", [5, 6])
def test_a_wp_hq_that_a_repulse_leaves_in_its_set_up_hex_is_still_immune(roll):
    """[15.1.3]"""
    play = front(phase="initiative-1")
    play.set("Blue", strength=2)
    play.set("3 Army HQ", hex="1110")
    play.do("wp", "repulse", dice=[roll], target="Blue", units=["Red", "3 Army HQ"])
    assert settle(play).go_to("reaction-1")["3 Army HQ"].is_immune
    play.set("3 Army HQ", mode="reserve")
    assert not is_allowed(play.go_to("initiative-2"), "wp", "move-ground", units=["3 Army HQ"], hex="1210")


@pytest.mark.parametrize(("points", "allowed"), [(2, False), (3, True)])
def test_a_repulse_takes_the_points_to_leave_another_stacks_zone_of_control(points, allowed):
    units = f"""
    wp,Red,ground,armor,1110,30,20,division,,,,USSR,{points}
    nato,Blue,ground,armor,1010,2,1,brigade
    nato,Flanker,ground,armor,1209,9,6,division
    """
    assert is_allowed(mapped("", units), "wp", "repulse", target="Blue", units=["Red"]) == allowed
