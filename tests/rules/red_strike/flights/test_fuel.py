import pytest

from referee.engine.errors import Refusal
from tests.support.air import AirWar


def test_the_round_trip_must_fit_the_allowance_unless_refueled():
    war = AirWar("wp Fencer air ma=19 ifr=yes", refueling=True)
    with pytest.raises(Refusal, match="at least 20 MP, and Fencer has 19"):
        war.launch("Fencer", target="1020")
    war.launch("Fencer", target="1020", refuel=True)
    assert war.points("wp") == 494


def test_55_mp_are_six_strategic_hexes():
    war = AirWar("wp Kola base hex=C20\nwp Badger air base=Kola b=5 ma=55 capacity=3")
    with pytest.raises(Refusal, match="80 MP, and Badger has 60"):
        war.launch("Badger", target="C16")
    war.launch("Badger", target="C17")
