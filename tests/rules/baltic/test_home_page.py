"""What the home page offers as a raid goes on."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.rules.baltic.counters.ships import RADAR
from tests.support.baltic import (
    FLEET,
    GAME,
    offered_now,
    order,
    raid,
    two,
)
from tests.support.play import Play


def test_the_weather_and_dummies_are_offered_until_they_are_settled():
    play = Play(GAME, order(FLEET), wp_dummies=1)
    assert {"roll-weather", "add-dummy"} <= offered_now(play, "wp")
    play.do("nato", "roll-weather")
    play.do("wp", "add-dummy", hex="3118", claims="2")
    assert not {"roll-weather", "add-dummy"} & offered_now(play, "wp")
    with pytest.raises(Refusal, match="rolled already"):
        play.do("wp", "roll-weather")


def test_missiles_are_offered_when_they_can_move_or_strike_and_the_end_once_they_have_struck():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=9)
    assert "At speed 4 it can strike in turn 4" in play.last("nato") and "turn 4" not in play.log("wp")
    assert not {"missile-run", "asm-flight"} & offered_now(play, "nato")
    assert "end-scenario" not in offered_now(play.go_to("admin"), "nato")
    assert {"missile-run", "asm-flight"} & offered_now(play.go_to("movement"), "nato") == {"asm-flight"}
    assert "missile-run" in offered_now(play.go_to("movement", turn=4), "nato")
    play.do("nato", "missile-run")
    play.answer("wp", fire="impact", dice=two(2))
    assert "end-scenario" in offered_now(play.go_to("admin"), "wp")


def test_the_home_page_offers_only_what_has_a_use():
    play = raid(phase="detection")
    assert [each.id for each in offers.usable(play.view("nato"), now=True)] == ["search"]
    assert offers.usable(play.view("wp"), now=True) == []
