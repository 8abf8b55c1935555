"""Ground units on a path, among hidden enemies [11.1]."""

from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.fleets import position
from tests.support.ground import is_allowed, settle


def halted():
    """Red has gone 2 of the 4 hexes that its 2 MP allow."""
    units = "wp Red ground 1010 strength=6 ma=2 mode=reserve", "nato Blue ground 1013 strength=6"
    play = position(*units, initiative="wp", mode="blind", hidden_ground=True, phase="initiative-2")
    play.set("Red", mode="reserve")
    play.do("wp", "march", units=["Red"], path="1014")
    assert play["Red"].hex == "1012"
    return play


def test_a_halted_column_goes_on_with_what_is_left_of_its_move():
    play = halted()
    assert not is_allowed(play, "wp", "march", units=["Red"], path="1009")
    assert is_allowed(play, "wp", "march", units=["Red"], path="1010")


def test_a_halted_column_saves_nothing_for_a_later_segment():
    assert not is_allowed(halted().go_to("initiative-3"), "wp", "march", units=["Red"], path="1011")


def test_a_column_that_is_lost_to_contamination_finds_nothing_beyond_it():
    """[11.1.4, 30.18]"""
    units = "wp Red ground 1010 strength=3", "nato Corps ground 1015 role=hq"
    play = position(*units, initiative="wp", mode="blind", hidden_ground=True)
    play.run(lambda t: t.add(Cloud(side="nato", hex="1011")))
    play.do("wp", "march", units=["Red"], path="1014")
    assert settle(play)["Red"].lost
    assert not play.knows("wp", "Corps")
