"""Dropping airborne units [Paradrop Procedure]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import Gulf, rolled


@pytest.mark.parametrize(
    ("die", "terrain", "fired_on", "outcome"),
    [
        (6, "clear", False, "safe"),
        (7, "desert", False, "hit"),
        (4, "rough", False, "hit"),
        (0, "clear", False, "hit"),
        (5, "rough-desert", True, "lost"),
    ],
)
def test_paradrop_table(die, terrain, fired_on, outcome):
    assert rolled("paradrop", die, terrain=terrain, fired_on=fired_on) == {"outcome": outcome}


def test_dropped_troops_take_their_hit_and_have_half_their_allowance():
    plane = "a|Herc|air|role=transport nation=US ma=9 capacity=2 base=Field"
    play = Gulf("a|Field|base|nation=US hex=2010", plane, "a|Paras|ground|role=airborne nation=US ma=4 hex=2010")
    play.at("initiative-1").fly("a", "Herc", mission="transport", load=["Paras"], to="2020")
    assert not play.knows("b", "Paras")
    play.do("a", "unload", unit="Herc", how="drop", terrain="clear", dice=[7])
    assert (play["Paras"].hex, play["Paras"].hits) == ("2020", 1)
    with pytest.raises(Refusal, match="have 2"):
        play.do("a", "move-ground", units=["Paras"], path="2023")
