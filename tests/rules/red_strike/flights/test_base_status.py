from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import COBRA, AirWar
from tests.support.ground import mapped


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
        war.go_to("assignment", 2).fight_on_the_ground().do("nato", "launch", unready=["Cobra"])


def test_no_aircraft_is_repaired_at_a_base_that_is_out_of_supply():
    """[8, 8.1]"""
    war = AirWar().go_to("end")
    war.set("Eagle", hits=1)
    war.set("Home", supply="out")
    with pytest.raises(Refusal, match="Home is out of supply"):
        war.do("nato", "repair", units=["Eagle"])


def test_troops_overrun_a_site_and_a_base_whose_aircraft_flee_within_their_range():
    """[16.1, 16.8]"""
    war = AirWar("nato Home base hex=1022\nnato Radar adn hex=1022\nnato Eagle air ma=16\nnato Hornet air ma=15")
    war.do("wp", "move-ground", units=["Guards"], hex="1022")
    war.settle()
    assert (war["Home"].lost, war["Radar"].lost, war["Hornet"].lost) == (True, True, True)
    assert (war["Eagle"].base, war["Eagle"].sorties) == (war["Spare"].id, 0)


def test_no_aircraft_flees_to_a_holding_box_that_is_beyond_its_range():
    """[16.1, 26.1]"""
    war = AirWar("nato USA base role=holding-box\nnato Jaguar air ma=50")
    war.do("nato", "overrun", unit="Spare")
    assert [id for id, _ in war.question("nato").fields[0].choices] == [war["Home"].id]


@pytest.mark.parametrize(
    ("how", "ma", "havens"),
    [("seized", 20, {"Hahn"}), ("seized", 5, {"Spare"}), ("overrun", 20, {"Hahn", "Spare"})],
)
def test_aircraft_flee_the_spetsnaz_to_an_eligible_base_and_troops_to_any(how, ma, havens):
    """[16.1, 26.3, 30.26]"""
    more = f"nato Hahn base hex=1002 nation=US\nnato Eagle air ma={ma}\nwp Guards ground hex=1014"
    war = AirWar(more, advanced=True, spetsnaz=True)
    if how == "seized":
        war.do("wp", "seize-base", target="Home", each_turn=3, dice=[1, 1])
    else:
        war.do("nato", "overrun", unit="Home")
    (field,) = (each for each in war.question("nato").fields if each.name == war["Eagle"].id)
    assert {war.view().lookup(id).name for id, _ in field.choices} == havens


@pytest.mark.parametrize(
    ("hex", "objection"),
    [("0505", ""), ("0707", ""), ("0909", ""), ("0808", "no road"), ("1505", "border"), ("1705", "border")],
)
def test_an_emergency_base_needs_a_road_or_an_airport_on_its_own_side_of_the_border(hex, objection):
    lines = "road: 0505/0506 1505/1506 1705/1706 0707\nwest-berlin: 1705\ncontrol nato: 1705"
    play = mapped(lines, "nato,Civil,base,airport,0909,,,,,,,,\nnato,Jet,air,,,,,,,,,,\n")
    with pytest.raises(Refusal, match=objection) if objection else nullcontext():
        play.do("nato", "deploy-eab", hex=hex)
