import pytest

from referee.engine.errors import Refusal
from tests.support.air import MISS, RADAR, AirWar, on_patrol


def test_one_hit_downs_an_ewda():
    war = AirWar("nato Sentry ewda model=E-2 hex=1015 ecm=3")
    war.launch(escort=["Fulcrum"], seen=True)
    war.do("wp", "air-attack", target="Sentry", dice=[7, 3])
    assert war["Sentry"].lost


def test_a_sweep_is_detected_and_fired_on_by_the_sector_that_it_flies_into():
    """[16.8]"""
    war = on_patrol(RADAR, hex="1014")
    war.spot("Eagle")
    war.launch(escort=["Fulcrum"])
    war.do("wp", "air-attack", target="Eagle", dice=[5, MISS])
    assert (war["Fulcrum"].detected, war["Fulcrum"].aborted) == (True, True)
    assert war.attacks() == [("Radar", "Fulcrum")]


def test_a_sweep_needs_the_range_and_fights_one_round_with_a_target():
    """[11.2, 16.5]"""
    war = AirWar("nato Sentry ewda model=E-2 hex=1015 ecm=3\nwp Fulcrum air ma=29")
    war.launch(escort=["Fulcrum"], seen=True)
    with pytest.raises(Refusal, match="at least 30 MP"):
        war.do("wp", "air-attack", target="Sentry")
    war.do("wp", "air-attack", target="Sentry", dice=[MISS], anyway=True)
    with pytest.raises(Refusal, match="has had its combat"):
        war.do("wp", "air-attack", target="Sentry")


def test_a_stand_off_jammer_that_is_hit_leaves_its_orbit():
    """[14.2]"""
    war = AirWar("nato Raven air role=ew base=Home ecm=9 capacity=3", flying="", jamming=True)
    war.do("nato", "place-jammer", unit="Raven", hex="1015")
    war.go_to("initiative-1").spot("Raven")
    war.launch(escort=["Fulcrum"], seen=True)
    war.do("wp", "air-attack", target="Raven", dice=[1, MISS])
    assert war["Raven"].hits
    assert not war["Raven"].marker
