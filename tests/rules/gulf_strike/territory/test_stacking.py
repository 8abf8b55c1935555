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


def test_an_artillery_division_is_three_brigades():
    guns = "a|Guns|ground|role=artillery size=division nation=USSR ma=4 hex=2013"
    with pytest.raises(Refusal, match="6 brigades"):
        Gulf(TANKS, guns).at("initiative-1").do("a", "move-ground", units=["Guns"], path="2014")


def test_a_unit_that_is_unloaded_conforms_to_the_stack_too():
    """[Formations]"""
    riders = (f"a|{name}|ground|role={name.lower()} ma=8 hex=2013" for name in ("Truck", "Infantry"))
    play = Gulf(f"{TANKS} formation=hasty-defense", *riders).at("initiative-1")
    play.do("a", "load", units=["Infantry"])
    play.do("a", "move-ground", units=["Truck"], path="2014")
    with pytest.raises(Refusal, match="one formation"):
        play.do("a", "unload")


def test_troops_join_the_four_airbases_of_a_hex_with_two_airfields():
    bases = (f"a|Base {n}|base|nation=USSR hex=2013" for n in range(4))
    play = Gulf(TANKS, *bases).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Tanks"].hex == "2013"
