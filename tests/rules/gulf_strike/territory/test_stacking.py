"""How much may stand in one hex [Stacking]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import TANKS, Gulf


def test_stacking_and_one_formation_a_stack():
    other = TANKS.replace("Tanks", "More").replace("2014", "2013")
    with pytest.raises(Refusal, match="6 brigades"):
        Gulf(TANKS, other).at("initiative-1").do("a", "move-ground", units=["More"], path="2014")
    play = Gulf(f"{TANKS} formation=travel", other.replace("division", "brigade")).at("initiative-1")
    with pytest.raises(Refusal, match="one formation"):
        play.do("a", "move-ground", units=["More"], path="2014")
    play.do("a", "move-ground", units=["More"], path="2014", formation="travel")
    with pytest.raises(Refusal, match="has changed formation"):
        play.do("a", "move-ground", units=["More"], formation="hasty-assault")
