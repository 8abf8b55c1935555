"""No supply points are spent in a hex that is out of supply [8]."""

import pytest

from referee.rules.red_strike.battlefield import hexmarks
from tests.support.fleets import position
from tests.support.ground import is_allowed


@pytest.mark.parametrize(("state", "allowed"), [("warned", True), ("out", False)])
@pytest.mark.parametrize("action", ["repair-hq", "clear-interdiction", "reload-lrmu"])
def test_nothing_is_spent_on_a_unit_that_is_out_of_supply(action, state, allowed):
    units = "nato Corps ground 1010 role=hq", "nato Lance ground 1010 role=missile"
    play = position(*units, phase="end", missile_stocks=True)
    play.set("Corps", hits=1, supply=state)
    play.set("Lance", fired=1, supply=state)
    play.run(lambda t: hexmarks.interdict(t, "wp", "1010", 1))
    marks = {"hexes": [hexmarks.INTERDICTION]} if action == "clear-interdiction" else {}
    assert is_allowed(play, "nato", action, **marks) == allowed
