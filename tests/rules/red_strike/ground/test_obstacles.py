"""Bridges, refugees and the Wallmeister [30.1, 30.8, 30.10]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.ground.obstacles import Wallmeister
from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.ground import front, mapped, options_of, points


def test_wallmeister_markers_and_the_nuclear_mine():
    play = front(phase="assignment", wallmeister=True)
    play.do("nato", "place-wallmeister", dice=[2, 2, 10], hex1="1111", hex2="1112", hex3="1113", hex10="1114")
    assert [each.hex for each in play.view().all(Wallmeister)] == ["1111", "1113"]
    assert not play.fields("nato", "place-wallmeister")
    play.go_to("initiative-1").do("wp", "move-ground", units=["Red"], hex="1111")
    assert options_of(play, "nato") == ["no", "yes"]
    play.answer("nato", fire="yes")
    assert (play["Red"].hits, points(play)) == (4, (0, 20))


def test_a_hidden_unit_is_found_by_the_mine_that_it_enters():
    play = front(phase="assignment", mode="blind", wallmeister=True, hidden_hqs=True)
    play.do("nato", "place-wallmeister", dice=[2, 2, 2], hex1="1411")
    assert not play.go_to("initiative-1").knows("nato", "3 Army HQ")
    play.do("wp", "move-ground", units=["3 Army HQ"], hex="1411")
    assert play.knows("nato", "3 Army HQ") and play.question("nato")


def test_the_bridge_and_refugee_options_remind():
    for on in (False, True):
        play = front(bridges=on, refugees=on)
        play.run(lambda t: hexmarks.interdict(t, "nato", "1212", 1))
        log = play.go_to("end").log("table")
        assert ("bridge on a side of 1212" in log, "Refugees" in log) == (on, on)


def test_a_mine_can_be_set_off_under_troops_that_pass_through():
    """[30.10]"""
    play = front(phase="initiative-1", wallmeister=True)
    play.run(lambda t: t.add(Wallmeister(side="nato", name="Wallmeister 1", hex="1211")))
    play.do("wp", "move-ground", units=["Red"], hex="1311", through=["1211"])
    play.answer("nato", fire="yes")
    assert play["Red"].hits == 4


def test_a_wallmeister_marker_may_be_placed_under_wp_troops():
    """[30.10]"""
    play = front(phase="assignment", wallmeister=True)
    play.do("nato", "place-wallmeister", dice=[2, 2, 2], hex1="1110")
    assert [each.hex for each in play.view().all(Wallmeister)] == ["1110"]


def test_refugees_move_twice_before_they_go():
    """[30.8]"""
    assert "have moved twice" in front(refugees=True).go_to("end").log("table")


def test_the_second_marker_in_a_hex_has_its_own_mine():
    play = front(phase="initiative-1", wallmeister=True)
    for n, mined in ((1, False), (2, True), (3, False)):
        marker = Wallmeister(side="nato", name=f"Wallmeister {n}", hex="1211", mined=mined)
        play.run(lambda t, marker=marker: t.add(marker))
    play.do("wp", "move-ground", units=["Red"], hex="1211")
    assert play.question("nato")


def test_troops_that_are_lost_on_the_way_reach_no_mine():
    play = front(phase="initiative-1", wallmeister=True)
    play.run(lambda t: [t.add(Cloud(side="nato", hex="1211")), t.add(Wallmeister(side="nato", hex="1311"))])
    play.set("Red", strength=3)
    play.do("wp", "move-ground", units=["Red"], hex="1311", through=["1211"])
    assert (play["Red"].lost, play.question("nato")) == (True, None)


@pytest.mark.parametrize(("hex", "reason"), [("1110", "not in a NATO country"), ("0505", "it is neutral")])
def test_wallmeister_markers_go_in_nato_countries(hex, reason):
    play = mapped("neutral: 0505", "nato,Blue,ground,armor,0810,9,6,,,,,,\n", "assignment", wallmeister=True)
    with pytest.raises(Refusal, match=reason):
        play.do("nato", "place-wallmeister", hex1=hex)
    play.do("nato", "place-wallmeister", dice=[2, 2, 2], hex1="1010")
    assert [each.hex for each in play.view().all(Wallmeister)] == ["1010"]
