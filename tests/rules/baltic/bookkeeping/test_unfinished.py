"""What an end cuts short."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import MISSILES, harpoons, raid


@pytest.mark.parametrize("request_to_end", ["end-scenario", "propose-end"])
def test_the_consent_to_an_end_names_the_missiles_in_the_air(request_to_end):
    play = harpoons(raid(level=RADAR))
    play.do("nato", request_to_end)
    assert MISSILES in play.question("wp").help


def test_missiles_in_the_air_lapse_with_the_scenario():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "end-scenario")
    with pytest.raises(Refusal, match="first"):
        play.do("wp", "end-scenario")
    play.answer("wp", agree="yes")
    assert not play.view().all(Missiles) and score(play.view(), "wp") == 0
