from contextlib import nullcontext

import pytest

from referee.engine.errors import Invalid, Refusal
from referee.rules.red_strike.air import batteries
from tests.support.air import MISS, AirWar, on_patrol


def test_guns_hold_fire_under_their_own_aircraft():
    war = on_patrol(hex="1018")
    war.launch("Fitter", seen=True, at="1018")
    with pytest.raises(Refusal, match="own aircraft are airborne"):
        war.do("nato", "anti-air")


def test_aa_0_fires_only_when_it_is_the_target():
    war = AirWar("nato HQ ground aa=0")
    war.launch("Fitter", seen=True, at="1018")
    assert war.fields("nato", "anti-air")["units"].default is None
    war.do("wp", "strike", target="HQ", dice=[2, MISS])
    assert war["Fitter"].hits == 1


@pytest.mark.parametrize(("die", "hits"), [(1, 1), (2, 0)])
def test_the_hit_that_flips_a_unit_lowers_its_anti_air_rating(die, hits):
    """[14.1.1]"""
    war = AirWar()
    war.set("Tanks", flipped=True)
    war.launch("Fitter", seen=True, at="1020")
    war.do("nato", "anti-air", units=["Tanks"], dice=[die, MISS][: 1 + hits])
    assert war["Fitter"].hits == hits


def test_an_hq_fires_only_into_its_own_hex():
    """[15.1.3]"""
    war = AirWar("nato HQ ground aa_range=2")
    war.launch("Fitter", seen=True, at="1017")
    assert not war.fields("nato", "anti-air")["units"].default


def test_a_helicopter_over_its_fob_does_not_silence_the_guns():
    """[15.7]"""
    war = AirWar("nato Cobra helicopter base=Tanks b=5 capacity=2").fight_on_the_ground()
    war.launch("Cobra")
    war.launch("Fitter", seen=True, at="1020")
    war.do("nato", "anti-air", units=["Tanks"], dice=[2, MISS])
    assert war["Fitter"].hits == 1


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(
    ("reach", "hex", "shots"), [(4, "E11", 0), (5, "E11", 1), (14, "E12", 0), (15, "E12", 1), (4, "E10", 1)]
)
def test_a_ships_aa_range_is_rounded_to_strategic_hexes(mode, reach, hex, shots):
    """[1.8, 17.6]"""
    war = AirWar(f"wp Drewitz base hex=E15\nnato Aegis surface hex=E10 aa=6 aa_range={reach} capacity=3", mode=mode)
    war.launch("Fitter", seen=True, at=hex if mode == "blind" else "")
    sighted = {} if mode == "blind" else {"hex": hex}
    assert len(batteries.in_range(war.view(), "nato", war.marker("Fitter").changed({"hex": hex}))) == shots
    with nullcontext() if shots else pytest.raises((Refusal, Invalid)):
        war.do("nato", "anti-air", **sighted, units=["Aegis"], dice=[MISS])


@pytest.mark.parametrize(("reach", "is_near"), [(6, False), (7, True)])
def test_a_ship_fires_between_the_maps(reach, is_near):
    """[22.2]"""
    box = {("crossings", "E16", "Map edge hexes"): "1001"}
    war = AirWar(f"nato Aegis surface hex=E16 aa=6 aa_range={reach} capacity=3", box=box)
    war.launch("Fitter", seen=True, at="1003")
    assert (war["Aegis"] in batteries.in_range(war.view(), "nato", war.marker("Fitter"))) == is_near
