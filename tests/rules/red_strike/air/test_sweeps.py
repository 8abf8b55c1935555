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


@pytest.mark.parametrize(("jettison", "roll", "is_lost"), [([], 3, True), ([], 4, False), (["Falcon"], 5, True)])
def test_a_multirole_striker_may_begin_an_air_combat(jettison, roll, is_lost):
    """[16.2.2]"""
    war = AirWar("wp Mainstay ewda model=A-50 hex=1025", flying="nato")
    war.launch("Falcon", seen=True)
    war.do("nato", "air-attack", target="Mainstay", jettison=jettison, dice=[roll])
    assert (war["Mainstay"].lost, war["Falcon"].task) == (is_lost, "jettisoned" if jettison else "strike")


def test_in_a_strategic_hex_the_target_of_a_sweep_fires_its_longer_missiles_first():
    """[16.5.1]"""
    war = AirWar("wp Fishbed air mode=offensive")
    war.launch(escort=["Fishbed"], seen=True, at="F19")
    war.do("nato", "launch", escort=[], unready=["Eagle"], anyway=True)
    war.spot("Eagle")
    war.run(lambda t: t.change(war.marker("Eagle"), hex="F19"))
    war.do("wp", "air-attack", target="Eagle", dice=[1, MISS])
    assert (war.attacks(), war["Eagle"].bvr_spent) == ([("Eagle", "Fishbed")], True)


def test_an_ewda_has_the_ecm_of_a_cap_in_its_hex():
    """[16.5]. The CAP has ECM 5."""
    war = on_patrol("nato Sentry ewda model=E-2 hex=1016 ecm=3")
    war.spot("Eagle")
    war.launch(escort=["Fulcrum"], seen=True)
    war.do("wp", "air-attack", target="Sentry")
    war.answer("nato", dice=[7, 4])
    assert not war["Sentry"].lost


def test_a_multirole_striker_that_took_off_damaged_may_jettison_and_attack():
    """[16.2.2]. Its hit leaves it AA 4."""
    war = AirWar("wp Mainstay ewda model=A-50 hex=1025", flying="nato")
    war.hit("Falcon", 1)
    war.launch("Falcon", seen=True)
    war.do("nato", "air-attack", target="Mainstay", jettison=["Falcon"], dice=[4])
    assert war["Mainstay"].lost


def test_a_multirole_striker_that_is_hit_after_it_jettisons_begins_no_more_combats():
    """[14.2]"""
    war = AirWar("wp Mainstay ewda model=A-50 hex=1025\nwp Moss ewda model=Tu-126 hex=1026", flying="nato")
    war.launch("Falcon", seen=True)
    war.do("nato", "air-attack", target="Mainstay", jettison=["Falcon"], dice=[MISS])
    war.hit("Falcon", 1)
    with pytest.raises(Refusal):
        war.do("nato", "air-attack", target="Moss")
