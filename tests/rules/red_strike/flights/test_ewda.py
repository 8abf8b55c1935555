import pytest

from referee.engine.errors import Refusal
from tests.support.air import LVD, AirWar
from tests.support.ground import mapped

RAVEN = "nato Raven air model=EF-111 role=ew base=Home ecm=9 capacity=2 mode=offensive"


def jamming_from_1015():
    war = AirWar(f"{RAVEN}\n{LVD}", flying="", jamming=True).go_to("assignment")
    war.do("nato", "place-jammer", unit="Raven", hex="1015")
    assert war.points("nato") == 498
    war.go_to("reaction-1").launch("Warthog")
    return war


def test_an_ecm_roll_of_9_does_not_blunt_a_shot_under_the_ravens_cover():
    war = jamming_from_1015()
    war.fly("Warthog", "1025", dice=[4, 9])
    assert war["Warthog"].hits == 1


def test_a_stand_off_jammer_lends_its_ecm_within_ten_hexes():
    war = jamming_from_1015()
    war.fly("Warthog", "1025", dice=[4, 8])
    assert war["Warthog"].hits == 0
    war.fly("Warthog", "1020")
    war.fly("Warthog", "1026", dice=[4, 8])
    assert war["Warthog"].hits == 1
    assert war.go_to("assignment")["Raven"].marker


def test_a_stand_off_jammer_orbits_over_a_hex_that_its_side_controls():
    play = mapped("", "nato,Raven,air,ew,,,,,,,,,\n", "assignment", jamming=True)
    with pytest.raises(Refusal, match="not a friendly hex"):
        play.do("nato", "place-jammer", unit="Raven", hex="1110")
    play.do("nato", "place-jammer", unit="Raven", hex="1010")
