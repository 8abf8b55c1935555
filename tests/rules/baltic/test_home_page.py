"""What the home page offers as a raid goes on, and what its forms fill in."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from tests.support.baltic import FLEET, GAME, SURE, harpoons, order, raid, two
from tests.support.play import Play


def now(play, side):
    return {each.id for each in offers.usable(play.view(side), now=True)}


def default(play, side, action, field, **chosen):
    """The first line of the choice that a form starts with."""
    found = play.fields(side, action, **chosen)[field]
    return dict(found.choices)[found.default].partition("\n")[0]


def test_the_weather_and_dummies_are_offered_until_they_are_settled():
    play = Play(GAME, order(FLEET), wp_dummies=1)
    assert {"roll-weather", "add-dummy"} <= now(play, "wp")
    play.do("nato", "roll-weather")
    play.do("wp", "add-dummy", hex="3118", claims="2")
    assert not {"roll-weather", "add-dummy"} & now(play, "wp")
    with pytest.raises(Refusal, match="rolled already"):
        play.do("wp", "roll-weather")


def test_missiles_are_offered_when_they_can_move_or_strike_and_the_end_once_they_have_struck():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=9)
    assert "At speed 4 it can strike in turn 4" in play.last("nato") and "turn 4" not in play.log("wp")
    assert not {"missile-run", "asm-flight"} & now(play, "nato")
    assert "end-scenario" not in now(play.go_to("admin"), "nato")
    assert {"missile-run", "asm-flight"} & now(play.go_to("movement"), "nato") == {"asm-flight"}
    assert "missile-run" in now(play.go_to("movement", turn=4), "nato")
    play.do("nato", "missile-run")
    play.answer("wp", fire="impact", dice=two(2))
    assert "end-scenario" in now(play.go_to("admin"), "wp")


def test_a_search_starts_on_an_attempt_that_is_still_allowed():
    play = raid("wp,Gneiss,FF,,3616,2,9,medium", phase="detection")
    for force in ("TF ? in 3414", "TF 1"):
        play.do("nato", "search", force=force, range=3, **SURE)
    assert default(play, "nato", "search", "force") == "TF ? in 3616"
    play.do("nato", "search", range=3, dice=two(2))
    assert default(play, "nato", "search", "method") == "Visual"
    play.do("nato", "search", range=3, dice=two(2))
    assert "search" not in now(play, "nato")


def test_a_second_acquisition_starts_on_a_free_sam_and_a_shot_on_the_one_that_has_the_target():
    play = harpoons(raid(level=VISUAL)).go_to("acquisition")
    for target in ("NATO flight 1", "NATO missiles 1"):
        play.do("wp", "sam-acquire", target=target, range=2, state="full", quick=True)
    assert play["Granite"].markers == {"sam1": "1", "sam2": "2"}
    assert default(play, "wp", "naval-sam", "mount", target="NATO missiles 1") == "SAM Perch"


def test_an_ssm_launch_starts_on_a_launcher_that_reaches():
    play = raid("nato,Alder,DDG,Oak,1414,5,14,medium", ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    assert default(play, "wp", "ssm-launch", "ship") == "Granite"
    assert play.fields("wp", "ssm-launch", ship="Basalt")["range"].help == "P-15M: 2 to 15 (practice)."


def test_a_crew_is_offered_for_each_aircraft_shot_down():
    play = raid(level=VISUAL)
    assert "crew-down" not in now(play.go_to("admin"), "nato")
    play.go_to("movement").do("nato", "update-flight", flight="Kestrel", number=1)
    assert "crew-down" in now(play.go_to("admin"), "nato")
    play.do("nato", "crew-down", hex="2020")
    assert "crew-down" not in now(play, "nato")
