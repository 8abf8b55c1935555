from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from tests.support.air import CARRIER, MISS, SEEN, AirWar, on_patrol


def test_another_sector_intercepts_only_under_an_ewda_and_the_faster_start_ahead():
    sectors = "nato Site adn hex=1016 sector=UK\nnato Home base sector=France\nnato Sentry ewda model=E-3A hex=5050"
    war = AirWar(sectors, advanced=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="based in UK"):
        war.do("nato", "intercept", units=["Eagle"])
    war.set("Sentry", hex="1012")
    war.do("nato", "intercept", units=["Eagle"])
    assert "first move 10 hexes" in war.question("nato").help


def test_one_interception_at_a_time_and_a_cap_keeps_a_corrected_station():
    war = on_patrol()
    war.do("nato", "place", unit="Eagle", hex="1019")
    war.launch("Fitter", seen=True, at="1023")
    war.do("nato", "intercept", units=["Hornet"])
    with pytest.raises(Refusal, match="catch Air A"):
        war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", outcome="home")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    assert war.marker("Eagle").hex == "1019"


def test_in_its_own_segment_a_side_intercepts_only_from_a_carrier():
    """[9.1.1.1]"""
    war = AirWar(flying="nato")
    war.launch("Fitter", seen=True, at="1015", anyway=True)
    with pytest.raises(Refusal, match="In your own segment"):
        war.do("nato", "intercept", units=["Eagle"])


def test_no_bvr_in_the_same_operational_hex():
    """[16.5.1]"""
    war = AirWar()
    war.launch("Fitter", seen=True, at="1010")
    with pytest.raises(Refusal, match="no BVR combat"):
        war.do("nato", "intercept", units=["Eagle"], bvr=1)


def test_a_strike_that_reaches_a_base_undetected_bombs_before_its_fighters_take_off():
    """[16.4.3.5]"""
    war = AirWar()
    war.launch("Fencer")
    war.fly("Fencer", "1010")
    war.spot("Fencer")
    with pytest.raises(Refusal, match="strikes first"):
        war.do("nato", "intercept", units=["Eagle"])


@pytest.mark.parametrize(("reach", "may_fly"), [(15, True), (14, False)])
def test_an_ewda_guides_other_sectors_only_within_its_own_range(reach, may_fly):
    """[26.2]"""
    sectors = "nato Site adn hex=1016 sector=UK\nnato Home base sector=France\nnato Shackleton ewda hex=1030"
    war = AirWar(sectors, advanced=True, practice=False)
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", **{"cell:max": reach})
    assert bool(war["Eagle"].marker) == may_fly


@pytest.mark.parametrize("is_small", [True, False])
def test_only_a_large_carrier_intercepts_in_its_own_segment(is_small):
    """[9.1.1.1]"""
    war = AirWar(CARRIER, flying="nato")
    war.set("Nimitz", vtol=is_small)
    war.set("Tomcat", vtol=is_small)
    war.launch("Fitter", seen=True, at="1015", anyway=True)
    with pytest.raises(Refusal, match="In your own segment") if is_small else nullcontext():
        war.do("nato", "intercept", units=["Tomcat"])
