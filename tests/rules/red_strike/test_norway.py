"""The front in Norway [25]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval import ports
from referee.rules.red_strike.norway import Feba
from tests.support.air import AirWar
from tests.support.fleets import position
from tests.support.ground import front, hit, points, supply
from tests.support.play import Play


def test_the_feba_moves_on_a_lead_of_five_and_norway_falls_with_bergen():
    play = front("nato,Bodo,base,,O23\nnato,Viking,air,,0101,,,,,,,Norway", advanced=True)
    play.do("wp", "record-feba-hits", hits=5)
    play.do("nato", "record-feba-hits", hits=1)
    play.go_to("end").go_to("combat-3").do("wp", "record-feba-hits", hits=1)
    play.go_to("end").answer("wp", hex="O23")
    assert (play["Bodo"].lost, play["Viking"].lost, points(play), supply(play, "nato")) == (True, False, (0, 1), 495)
    play.go_to("combat-3").do("wp", "record-feba-hits", hits=12)
    play.go_to("end").answer("wp", hex="other")
    play.answer("wp", hex="I17")
    play.go_to("combat-3").do("nato", "record-feba-hits", hits=5)
    assert (play.go_to("end").view().one(Feba).place, play["Viking"].lost, points(play)) == (1, True, (0, 2))


def test_the_feba_is_corrected_and_norway_keeps_its_bases():
    play = front("nato,Sola,base,,H17,,,,,,,Norway\nnato,Viking,air,,0101,,,,,,,Norway", advanced=True)
    with pytest.raises(Refusal, match="Write it like"):
        play.do("nato", "correct-feba", path="1010")
    play.do("nato", "correct-feba", path="p23, O23 I17")
    play.do("nato", "correct-feba", path="P23 O23", wp=5)
    assert "in O23. Hits: NATO 0, WP 5" in play.last("table")
    assert (play.go_to("end")["Viking"].lost, play["Sola"].lost, points(play)) == (True, False, (0, 1))


def test_a_mission_strikes_the_feba_once():
    play = Play("red-strike", "side,name,type,role,b,capacity\nwp,Bear,air,bomber,9,3", advanced=True)
    play.go_to("initiative-1").do("wp", "launch", strike=["Bear"])
    play.do("wp", "strike-feba", dice=[1])  # As in the example in 26.1: two hits.
    assert (play.view().one(Feba).hits, play.fields("wp", "strike-feba")) == ({"wp": 2}, None)


def test_a_strike_on_the_feba_flies_there():
    """[11.2, 25]"""
    war = AirWar("wp Drewitz base hex=P26\nwp Fitter air ma=50", advanced=True)
    war.launch("Fitter")
    with pytest.raises(Refusal, match="at least 60 MP"):
        war.do("wp", "strike-feba")


def test_the_feba_destroys_a_port_that_is_only_painted():
    play = position("nato Sola base H17", advanced=True, chart="area: A1-Q26; clear: O23; port: O23", phase="combat-3")
    play.do("wp", "record-feba-hits", hits=5)
    play.go_to("end").answer("wp", hex="O23")
    assert ports.is_destroyed(play.view(), "nato", "O23")


@pytest.mark.parametrize("has_fallen", [True, False])
def test_a_norwegian_hq_does_not_come_back_after_the_capitulation(has_fallen):
    """[25]"""
    play = position("nato South ground 1010 role=hq nation=Norway", advanced=True)
    if has_fallen:
        hit(play, "South", 4)
    play.do("nato", "correct-feba", path="P23 I17")
    assert (play.go_to("end")["South"].lost, play.fields("nato", "rebuild-hq")) == (True, None)
