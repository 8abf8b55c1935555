"""What the computer refuses to play, and what it says that it will not do."""

import pytest

from referee.engine.computer.player import check
from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Flight
from tests.support.baltic import raid
from tests.support.baltic_computer import CONVOY, defended


@pytest.mark.parametrize(
    ("scenario", "lack"),
    [
        ({"fleet": "wp,Albatros,mpa,Practice patrol"}, "a task force, or a flight with a hex"),
        ({"map": ""}, "a painted map"),
        ({"fleet": CONVOY}, "a hex for one of its task forces"),
        ({"fleet": "wp,Nameless,FF,,6050"}, "a DP limit for Nameless"),
        ({"practice": False}, "the Naval AAA Table"),
    ],
)
def test_a_scenario_is_refused_with_what_it_lacks(scenario, lack):
    with pytest.raises(Refusal, match=lack):
        check(defended(**scenario)[0].view("wp"))


def test_it_says_that_its_movement_is_ours_and_flies_for_a_side_with_no_ships():
    play, _ = defended(fleet="wp,Albatros,mpa,Practice patrol,5545", computer_speed=3)
    check(play.view("wp"))
    assert "up to 3 hexes a turn, which is our rule" in play.log("nato") and "computer" not in raid().log("nato")
    assert [each.hex for each in play.go_to("detection").view("nato").theirs(Flight)] == ["5545"]
