import pytest

from referee.engine.errors import Refusal
from tests.support.air import AirWar


def test_a_mission_that_aborts_turns_for_home():
    war = AirWar("nato Tanks ground aa=11\nwp Fitter air ecm=0 capacity=9\nnato Home base hex=1001", mode="blind")
    war.launch("Fitter", seen=True)
    war.go("Fitter", "1015")
    assert (war["Fitter"].marker, war["Fitter"].lost) == ("", False)
    assert war.attacks() == [("Tanks", "Fitter")]


def test_aircraft_that_run_out_of_mp_are_lost():
    war = AirWar("wp Fitter air ma=10", mode="blind")
    war.launch("Fitter")
    with pytest.raises(Refusal, match="cannot get back to Drewitz"):
        war.go("Fitter", "1036")
    war.go("Fitter", "1036", anyway=True)
    war.do("wp", "land")
    assert war["Fitter"].lost


def test_a_mission_lands_where_it_took_off_if_it_can():
    """[16.4]"""
    war = AirWar(flying="nato")
    war.launch("Warthog")
    with pytest.raises(Refusal, match="must land there"):
        war.do("nato", "land", base="Spare")
    war.set("Home", hits=6)
    war.do("nato", "land", base="Spare")
    assert war["Warthog"].base == war["Spare"].id
