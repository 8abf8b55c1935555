import pytest

from referee.engine.errors import Refusal
from tests.support.air import COBRA, AirWar
from tests.support.fleets import position


def test_the_belgian_interceptor_keeps_its_base_and_mode_with_two_sorties_left():
    war = AirWar()
    war.launch("Fencer", seen=True)
    assert war["Eagle"].sorties == 3
    war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", outcome="home")
    eagle = war["Eagle"]
    assert (eagle.sorties, eagle.mode, eagle.base, eagle.marker) == (2, "interception", war["Home"].id, "")


def test_one_sortie_a_stage_and_the_boxes_drop():
    war = AirWar(flying="nato")
    war.launch("Warthog")
    war.do("nato", "land")
    with pytest.raises(Refusal, match="flown in this Action Stage"):
        war.launch(escort=["Phantom"], unready=["Warthog"])
    war.go_to("initiative-2")
    assert [war[name].sorties for name in ("Warthog", "Eagle", "Fencer")] == [2, 2, 2]
    war.go_to("reaction-3")
    assert [war[name].sorties for name in ("Warthog", "Eagle", "Fencer")] == [1, 1, 1]
    war.go_to("assignment")
    assert [war[name].sorties for name in ("Warthog", "Fencer")] == [3, 2]


@pytest.mark.parametrize(
    ("change", "why"), [({"hits": 5}, "closed"), ({"supply": "out"}, "out of supply")], ids=["closed", "cut off"]
)
def test_a_base_that_cannot_launch(change, why):
    war = AirWar()
    war.set("Drewitz", **change)
    with pytest.raises(Refusal, match=why):
        war.do("wp", "launch", unready=["Fencer"])


def test_hits_lower_the_number_of_modes():
    war = AirWar(flying="")
    war.set("Drewitz", hits=1)
    modes = {f"mode:{war['Fitter'].id}": "offensive"}
    with pytest.raises(Refusal, match="can give 4 units a mode"):
        war.do("wp", "assign-air-modes", **modes)
    war.go_to("supply")
    assert "over capacity" in war.log("wp")
    assert "over capacity" not in war.log("nato")


def test_ramstein_takes_only_us_units_and_a_stranger_there_has_one_sortie():
    war = AirWar(flying="nato", advanced=True)
    with pytest.raises(Refusal, match="another nation"):
        war.do("nato", "ferry", unit="Jaguar", to="Home")
    war.launch("Jaguar")
    war.do("nato", "land", base="Home", anyway=True)
    assert war["Jaguar"].sorties == 0
    war.go_to("assignment")
    assert war["Jaguar"].sorties == 1


def test_an_eab_holds_one_unit_with_one_sortie_and_dies_with_it():
    war = AirWar(flying="nato")
    war.do("nato", "deploy-eab", hex="1012", name="Autobahn")
    war.do("nato", "ferry", unit="Warthog", to="Autobahn")
    war.do("nato", "land")
    with pytest.raises(Refusal, match="holds one"):
        war.do("nato", "ferry", unit="Falcon", to="Autobahn")
    war.go_to("assignment")
    assert war["Warthog"].sorties == 1
    war.hit("Autobahn", 3)
    assert (war["Autobahn"].lost, war["Warthog"].lost) == (True, True)


def test_a_fob_gives_a_free_cas_and_passes_on_no_hits():
    war = AirWar(COBRA, "nato")
    assert "Tanks" not in str(war.fields("nato", "ferry", unit="Warthog")["to"].choices)
    war.set("Cobra", base=war["Tanks"].id, sorties=1, mode="parked")
    war.hit("Tanks", 1)
    war.fight_on_the_ground("nato")
    war.launch("Cobra")
    assert (war["Cobra"].hits, war["Cobra"].sorties) == (0, 1)
    war.do("nato", "land")
    war.hit("Tanks", 9)
    assert war["Cobra"].lost


def test_from_an_airport_only_a_ferry():
    war = AirWar("nato Civil base role=airport hex=1012", "nato")
    war.launch("Warthog")
    war.do("nato", "land", base="Civil", anyway=True)
    war.go_to("initiative-2")
    with pytest.raises(Refusal, match="only fly on"):
        war.do("nato", "launch", unready=["Warthog"])
    war.do("nato", "ferry", unit="Warthog", to="Home")


def test_only_vtol_aircraft_sortie_from_a_small_carrier():
    """[17.1.1.2]"""
    aircraft = ("nato Hornet air base=Ark b=4 capacity=2", "nato Harrier air base=Ark b=4 vtol=yes capacity=2")
    play = position("nato Ark surface 1010 role=carrier vtol=yes deck=2", *aircraft)
    with pytest.raises(Refusal, match="only VTOL"):
        play.do("nato", "launch", unready=["Hornet"])
    play.do("nato", "launch", strike=["Harrier"])
    assert play["Harrier"].marker
