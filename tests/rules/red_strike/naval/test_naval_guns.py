"""Guns against the shore [17.5]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.fleets import position
from tests.support.ground import hit

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 capacity=4 ma=30"


def test_guns_give_a_ground_unit_one_hit_a_phase_and_never_its_last():
    guns = [f"nato {name} surface 1010 b=8 capacity=4" for name in ("Oak", "Pine")]
    play = position(*guns, "wp Rifles ground 1011 strength=4 reduced=2", "wp Guns ground 1011 role=support strength=1")
    for name in ("Oak", "Pine"):
        play.do("nato", "shore-bombardment", unit=name, target="Rifles", dice=[1])
    assert (play["Rifles"].hits, play["Rifles"].flipped, play["Guns"].lost) == (1, False, False)


def test_guns_reach_one_hex_and_suffer_terrain():
    play = position(ALDER, "wp Near base 1011 capacity=3", "wp Far base 1012 capacity=3")
    with pytest.raises(Refusal, match="Guns reach 1 hex"):
        play.do("nato", "shore-bombardment", unit="Alder", target="Far")
    play.do("nato", "shore-bombardment", unit="Alder", target="Near", ground="city", dice=[3])
    assert play["Near"].hits == 0 and play.knows("wp", "Alder")


def test_a_holding_box_cannot_be_bombarded():
    """[1.4.2.1]"""
    play = position("nato Iowa surface 1010 b=8", "wp Port installation 1011 role=port", "wp Box base role=holding-box")
    with pytest.raises(Refusal):
        play.do("nato", "shore-bombardment", target="Box", dice=[10])


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_with_reconnaissance_guns_may_aim_at_the_aircraft_on_a_fob(mode):
    """[16.1.3.1, 16.6, 17.5]"""
    play = position(ALDER, "wp Rifles ground 1011 strength=4", "wp Hind helicopter base=Rifles capacity=3", mode=mode)
    with pytest.raises(Refusal, match="precision"):
        play.do("nato", "shore-bombardment", unit="Alder", target="Rifles", fob=True)
    play.do("nato", "shore-bombardment", unit="Alder", target="Rifles", recon=True, fob=True, dice=[6])
    assert (play["Hind"].hits, play["Rifles"].hits) == (1, 0)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_guns_fire_at_a_secret_ruin_as_at_any_installation(mode):
    """[13.2, 30.24]"""
    told = []
    for hits in (1, 8):
        play = position(ALDER, "wp Port installation 1011 role=port", hidden_damage=True, mode=mode)
        hit(play, "Port", hits)
        play.do("nato", "shore-bombardment", target="Port")
        assert play["Alder"].detected
        told.append(play.last("nato"))
    assert told[0] == told[1]
