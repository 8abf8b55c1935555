"""Nuclear release, shells and Dr. Strangelove [18.2, 30.21]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.politics.world_opinion import Tension
from tests.support.ground import armed, engage, front, is_allowed, nuke


def test_release_takes_two_ones_once_a_turn_and_retaliation_is_free():
    play = front()
    play.do("wp", "request-release", dice=[1, 2])
    assert not play.fields("wp", "request-release")
    with pytest.raises(Refusal, match="no release"):
        nuke(play)
    play.go_to("initiative-1").do("wp", "request-release", dice=[1, 1])
    nuke(nuke(play), side="nato")


def test_a_blast_cannot_have_a_target_in_another_hex():
    play = armed("nato,Strip,base,,0202")
    with pytest.raises(Refusal, match="Strip is in 0202, not in 0303"):
        nuke(play, hex="0303", target="Strip")
    assert not play["Strip"].lost
    assert nuke(play, hex="0202", target="Strip")["Strip"].lost


def test_nuclear_shells_can_end_a_combat_before_the_roll():
    play = armed()
    play.set("3 Army HQ", support=["artillery"])
    play.set("Blue", strength=4)
    engage(play).do("wp", "nuclear-artillery")
    play.answer("wp", advance="stay")  # The hex is vacant [15.6.2].
    assert play["Blue"].lost and not play.question("wp")
    assert [(battle.stage, battle.hits) for battle in play.view().all(Battle)] == [("over", {})]


def test_strangelove_allows_one_strike():
    play = front(phase="end")
    play.do("wp", "set-options", strangelove=True)
    play.do("umpire", "next-phase", dice=[1, 2, 1, 1])
    assert list(play.view("table").one(Tension).rogues) == ["wp"] and "30.21" in play.cited("table")
    with pytest.raises(Refusal, match="no release"):
        nuke(nuke(play.go_to("initiative-1")))


@pytest.mark.parametrize(
    ("support", "target", "fires"), [("artillery", "Blue", True), ("nbc", "Blue", False), ("artillery", "Big", False)]
)
def test_outside_a_combat_shells_need_a_supported_unit_beside_the_target(support, target, fires):
    """[18.2.2]"""
    play = armed()
    play.set("3 Army HQ", support=[support])
    assert is_allowed(play, "wp", "nuclear-artillery", target=target) == fires
