import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import COBRA, AirWar


def test_aircraft_flee_an_overrun_base():
    war = AirWar()
    war.do("nato", "overrun", unit="Spare")
    war.answer("nato")
    assert (war["Spare"].lost, war["Jaguar"].base, war["Jaguar"].sorties) == (True, war["Home"].id, 0)
    assert "Jaguar" not in war.log("wp")


def test_an_interdicted_base_loses_one_sortie_once():
    war = AirWar()
    for _ in range(2):
        war.run(lambda t: hexmarks.interdict(t, "wp", "1010", 1))
    assert war["Eagle"].sorties == 2


def test_repair_one_hit_a_turn_and_the_aircraft_sits_out_the_next():
    war = AirWar().go_to("end")
    war.set("Home", hits=2)
    war.set("Eagle", hits=2)
    war.do("nato", "repair", units=["Home", "Eagle"])
    assert (war["Home"].hits, war["Eagle"].hits, war.points("nato")) == (1, 1, 497)
    assert war.fields("nato", "repair") is None
    assert war.go_to("assignment", 2)["Eagle"].sorties == 0
    assert war.go_to("assignment", 3)["Eagle"].sorties == 3


def test_a_repaired_helicopter_flies_no_special_cas_either():
    war = AirWar(COBRA).go_to("end")
    war.set("Cobra", hits=1, base=war["Tanks"].id)
    war.do("nato", "repair", units=["Cobra"])
    with pytest.raises(Refusal, match="was repaired"):
        war.go_to("combat-1", 2).do("nato", "launch", unready=["Cobra"])
