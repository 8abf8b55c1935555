from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air.air_defense import can_alert
from referee.rules.red_strike.flights import landing
from tests.support.air import COBRA, AirWar


def test_a_ferry_ends_the_turn_and_lets_a_parked_unit_in():
    war = AirWar(flying="nato")
    war.set("Falcon", mode="parked")
    war.do("nato", "ferry", unit="Warthog", to="Spare", relief="Falcon")
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Warthog"].sorties, war.points("nato")) == (war["Spare"].id, 0, 499)
    assert (war["Falcon"].mode, war["Falcon"].sorties) == ("offensive", 2)


def test_no_ferry_after_a_sortie():
    war = AirWar(flying="nato")
    war.launch("Warthog")
    war.go_to("initiative-2")
    with pytest.raises(Refusal, match="used or lost a sortie"):
        war.do("nato", "ferry", unit="Warthog", to="Spare")


def test_from_an_airport_the_only_flight_is_to_an_air_base():
    """[16.1.4]"""
    more = "nato Civil base role=airport hex=1008\nnato Strip base role=eab hex=1007\nnato Eagle air base=Civil"
    war = AirWar(more, flying="nato")
    assert not can_alert(war.view(), war["Civil"])
    with pytest.raises(Refusal, match="only fly on to an air base"):
        war.do("nato", "ferry", unit="Eagle", to="Strip")
    war.do("nato", "ferry", unit="Eagle", to="Home")


def test_a_helicopter_that_is_ferried_to_a_fob_flies_no_special_cas_in_that_turn():
    """[16.4.3.2]"""
    war = AirWar(COBRA, flying="nato")
    war.do("nato", "ferry", unit="Cobra", to="Tanks")
    war.fight_on_the_ground("nato")
    with pytest.raises(Refusal, match="no sortie left"):
        war.do("nato", "launch", unready=["Cobra"])
    war.go_to("assignment", 2).fight_on_the_ground("nato").launch("Cobra")
    assert war["Cobra"].supported


def test_no_ferry_to_a_holding_box_that_is_beyond_its_range():
    """[16.4.3.2, 26.1]"""
    war = AirWar("nato USA base role=holding-box\nnato Jaguar air ma=50", "nato")
    with pytest.raises(Refusal, match="not the MP"):
        war.do("nato", "ferry", unit="Jaguar", to="USA")


def escorted(more="", **options):
    war = AirWar(more, "nato", **options)
    war.do("nato", "ferry", unit="Warthog", to="Spare", escort=["Phantom"])
    return war


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_ferry_may_be_escorted(mode):
    """[16.4.3.9]"""
    war = escorted(mode=mode)
    assert (war["Phantom"].marker, war.points("nato")) == (war["Warthog"].marker, 498)
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Warthog"].marker) == (war["Spare"].id, "")
    assert (war["Phantom"].base, war["Phantom"].marker, war["Phantom"].sorties) == (war["Home"].id, "", 2)


def test_a_ferrys_escort_needs_the_same_hex_and_the_range_to_come_back():
    with pytest.raises(Refusal, match="at least 8 MP"):
        escorted("nato Phantom air ma=7")
    with pytest.raises(Refusal, match="takes off from"):
        escorted("nato Phantom air base=Spare")


@pytest.mark.parametrize(("hit", "base"), [("Phantom", "Spare"), ("Warthog", "Home")])
def test_an_escorted_ferry_turns_back_only_if_it_is_hit_itself(hit, base):
    """[14.2]"""
    war = escorted(mode="blind")
    war.go("Warthog", "1008")
    war.hit(hit, 1)
    war.run(lambda t: t.then_as("nato", landing.regroup, marker=war.marker(hit).id))
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Phantom"].base, war["Phantom"].marker) == (war[base].id, war["Home"].id, "")


def test_a_ferry_that_is_hit_while_the_app_flies_it_goes_back():
    """[14.2]"""
    war = AirWar("wp Guards ground hex=1008 aa=12\nnato Warthog air ecm=0 capacity=9", "nato", mode="blind")
    war.do("nato", "ferry", unit="Warthog", to="Spare")
    war.spot("Warthog")
    war.do("nato", "land")
    assert war["Warthog"].hits
    assert (war["Warthog"].base, war["Warthog"].marker) == (war["Home"].id, "")


def test_a_jammer_does_not_count_among_a_ferrys_six():
    """[10.2, 30.17]"""
    fighters = [f"Escort{n}" for n in range(6)]
    more = "\n".join(f"nato {name} air role=fighter base=Home aa=5 mode=offensive" for name in fighters)
    more += "\nnato Home base capacity=12\nnato Raven air role=ew base=Home ecm=9 mode=offensive"
    war = AirWar(more, "nato", jamming=True)
    with pytest.raises(Refusal, match="at most 6"):
        war.do("nato", "ferry", unit="Warthog", to="Spare", escort=fighters)
    war.do("nato", "ferry", unit="Warthog", to="Spare", escort=[*fighters[:5], "Raven"])
    assert war["Raven"].marker == war["Warthog"].marker


@pytest.mark.parametrize("capacity", [4, 5])
def test_only_a_unit_that_its_base_had_no_room_for_takes_a_place(capacity):
    """[16.3, 16.4.3.2]"""
    war = AirWar(f"nato Home base capacity={capacity}", flying="")
    war.set("Falcon", mode="parked")
    war.go_to("reaction-1")
    war.do("nato", "ferry", unit="Phantom", to="Spare")
    war.do("nato", "land")
    with pytest.raises(Refusal, match="by choice") if capacity == 5 else nullcontext():
        war.do("nato", "ferry", unit="Warthog", to="Spare", relief="Falcon")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("start", "ma", "may"), [("Civil", 5, True), ("Civil", 6, False), ("Home", 5, False)])
def test_a_ferry_goes_to_a_foreign_base_only_if_none_of_its_own_is_in_range(mode, start, ma, may):
    """[16.1.4, 26.3]"""
    more = f"nato Civil base role=airport hex=1004\nnato Warthog air base={start} ma={ma}"
    war = AirWar(more, "nato", advanced=True, mode=mode)
    with nullcontext() if may else pytest.raises(Refusal, match="another nation"):
        war.do("nato", "ferry", unit="Warthog", to="Spare")
        war.do("nato", "land")
    assert war["Warthog"].base == war["Spare" if may else start].id


@pytest.mark.parametrize(("phase", "may"), [("initiative-1", False), ("initiative-2", True)])
def test_a_unit_that_gives_up_a_sortie_to_take_a_place_cannot_be_ferried(phase, may):
    """[16.4.3.2]"""
    war = AirWar("nato Home base capacity=4", flying="nato").go_to(phase)
    war.do("nato", "ferry", unit="Falcon", to="Spare", relief="Warthog")
    war.do("nato", "land")
    with nullcontext() if may else pytest.raises(Refusal, match="used or lost a sortie"):
        war.do("nato", "ferry", unit="Warthog", to="Spare")
