import pytest

from referee.engine.errors import Refusal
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
