"""Declaring a ground combat [Ground-Ground Combat]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import RIFLES, TANKS
from tests.support.gulf_positions import battle


def test_a_pursuer_attacks_again_only_the_defender_that_it_pursued():
    play = battle(TANKS, RIFLES, "b|Bystander|ground|role=hq nation=Iran hex=2115", result=(0, 1))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016")
    play.answer("a", pursue="2015")
    play.at("initiative-2")
    with pytest.raises(Refusal, match="that it pursued"):
        play.do("a", "declare-combat", target="Bystander", units=["Tanks"])
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
