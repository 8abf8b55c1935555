import pytest

from referee.engine.errors import Refusal
from tests.support.air import AirWar


def test_a_marker_is_moved_no_further_than_its_round_trip_allows():
    """[11.2]"""
    war = AirWar("wp Fitter air ma=20")
    war.launch("Fitter")
    war.fly("Fitter", "1040")
    with pytest.raises(Refusal, match="at least 22 MP"):
        war.fly("Fitter", "1041")


def test_a_ferry_needs_no_way_back():
    """[16.4.3.2]"""
    war = AirWar("nato Warthog air ma=4", flying="nato")
    war.do("nato", "ferry", unit="Warthog", to="Spare")
    war.fly("Warthog", "1007")
    assert war.marker("Warthog").hex == "1007"
