import random

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from tests.support.air import CARRIER, RADAR, UNARMED, AirWar
from tests.support.bot import fill, play_on
from tests.support.play import Play


def test_a_strike_costs_two_points_an_escort_one_and_a_carrier_none():
    war = AirWar(CARRIER, "nato")
    war.launch("Warthog", "Falcon", escort=["Phantom"])
    assert war.points("nato") == 495
    war.do("nato", "land")
    war.launch("Intruder")
    assert war.points("nato") == 495


def test_no_mission_without_supply_points():
    war = AirWar(wp_supply=1)
    with pytest.raises(Refusal, match="costs 2 SP"):
        war.launch("Fencer")


@pytest.mark.parametrize("flying", ["nato", "wp"])
def test_a_combat_phase_is_for_cas_and_no_ferry_flies_in_it(flying):
    """A ferry flies in an eligible player segment [16.4.3.2], and CAS in a Combat Phase [16.4.3.12]."""
    war = AirWar(flying=flying).go_to("combat-1")
    before = war["Warthog"], war.points("nato")
    with pytest.raises(Refusal, match="own movement segments"):
        war.do("nato", "ferry", unit="Warthog", to="Spare")
    assert (war["Warthog"], war.points("nato")) == before

    war.go_to("initiative-2" if flying == "nato" else "reaction-2")
    points = war.points("nato")
    war.do("nato", "ferry", unit="Warthog", to="Spare")
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Warthog"].sorties, war.points("nato")) == (war["Spare"].id, 0, points - 1)


def test_a_raid_flies_apart_until_its_form_up_hex():
    war = AirWar(flying="nato")
    war.launch("Warthog", "Jaguar", form_up="1011")
    war.fly("Jaguar", "1011")
    assert war["Jaguar"].marker != war["Warthog"].marker
    war.fly("Warthog", "1011")
    assert war["Jaguar"].marker == war["Warthog"].marker


@pytest.mark.parametrize("task", ["strike", "returning"])
def test_the_home_page_has_at_most_six_buttons_in_mid_mission(task):
    play = Play("red-strike-practice").go_to("initiative-1")
    play.do("wp", "launch", strike=["Fencer 1"], escort=["Fulcrum 2"])
    play.do("wp", "reveal")
    play.set("Fencer 1", task=task)
    attacker, defender = ({a.id for a in offers.usable(play.view(side), now=True)} for side in ("wp", "nato"))
    assert {"land", "move-marker"} <= attacker
    assert {"intercept", "anti-air"} <= defender
    assert max(len(attacker), len(defender)) <= 6


def test_an_undetected_flight_out_and_back_tells_the_enemy_nothing():
    war = AirWar(RADAR, mode="blind")
    before = war.view("nato").seq, war.view("table").seq
    war.launch("Fencer", escort=["Fulcrum"])
    war.go("Fencer", "1024")
    war.do("wp", "land")
    assert not war["Fencer"].marker
    assert (war.view("nato").seq, war.view("table").seq) == before


def test_being_detected_is_no_news_to_the_mission():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.go("Fencer", "1015")
    assert war.knows("nato", "Fencer")
    assert "NATO" not in war.last("wp")
    assert not war.view("wp").lookup(war["Fencer"].id).detected


def test_a_blind_raid_needs_its_form_up_hex_and_recovers_there():
    war = AirWar(flying="nato", mode="blind")
    with pytest.raises(Refusal, match="form-up hex"):
        war.launch("Warthog", "Jaguar")
    war.launch("Warthog", "Jaguar", form_up="1008")
    war.go("Jaguar", "1008")
    war.go("Warthog", "1008 1001")
    assert war.marker("Jaguar").hex == "1001"
    war.do("nato", "land")
    assert [(war[name].marker, war[name].base) for name in ("Warthog", "Jaguar")] == [
        ("", war["Home"].id),
        ("", war["Spare"].id),
    ]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_mission_outlasts_its_segment_whatever_is_played(mode):
    options = dict.fromkeys(("advanced", "doctrine", "friendly_fire", "hidden_damage", "aces", "jamming"), True)
    war, rng = AirWar(RADAR, mode=mode, **options), random.Random(3)
    # What the bot happens to play changes with every new action, so it is handed two missions in the air.
    war.launch("Fitter")
    war.do("wp", "strike", target="Tanks")
    war.settle()
    war.launch("Fencer", escort=["Fulcrum"], seen=True)
    assert list(play_on(war, rng, 250))
    # The bot may have brought on DEFCON 1.
    war.run(lambda t: t.change(t.one(Turn), over=False))
    while war.question("umpire") or war.view().one(Turn).phase != "end":
        if question := war.question("nato") or war.question("wp"):
            war.answer(question.side, **fill(lambda _, asked=question: asked.fields, rng))
        else:
            war.do("umpire", "next-phase")
    aircraft = [unit for unit in war.view().things.by_id.values() if unit.kind == "unit" and unit.is_air]
    assert not [unit.name for unit in aircraft if unit.marker and unit.role != "transport" and unit.task != "jam"]
    assert all(unit.sorties >= 0 for unit in aircraft)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("action", ["strike", "missile-strike"])
def test_no_part_of_a_raid_attacks_before_it_has_formed_up(mode, action):
    """[16.4.2]"""
    war = AirWar("nato Jaguar air missile=AGM-88B\nwp Radar adn hex=1008", flying="nato", mode=mode)
    war.launch("Warthog", "Jaguar", form_up="1008")
    who = {"mission": war.marker("Jaguar").id} if action == "strike" else {"unit": "Jaguar"}
    with pytest.raises(Refusal, match="must first join"):
        war.do("nato", action, **who, target="Radar")


def test_an_escort_from_a_fob_uses_its_sortie():
    """[16.1.3]"""
    war = AirWar("nato Harrier air role=multirole vtol=yes base=Tanks aa=4 b=4 capacity=2").fight_on_the_ground()
    war.launch("Warthog", escort=["Harrier"])
    assert (war["Harrier"].sorties, war["Harrier"].supported) == (0, False)


def test_a_missile_carrier_needs_no_range_to_its_target():
    """[16.4.3.11]"""
    war = AirWar("nato Warthog air ma=30 missile=AGM-88B", flying="nato")
    war.launch("Warthog", target="1028")
    assert war.marker("Warthog").target == "1028"


def test_a_ship_may_be_intercepted_by_a_single_sortie():
    """[16.4.3.7, 30.9]"""
    war = AirWar("nato Hornet air as=5\nnato Eagle air as=5\nwp Kirov surface hex=1018 capacity=4", single_sortie=True)
    war.spot("Kirov")
    war.set("Kirov", sailed="initiative-1")
    with pytest.raises(Refusal, match="one US unit"):
        war.do("nato", "intercept-ship", units=["Hornet", "Eagle"], target="Kirov", single=True)
    war.do("nato", "intercept-ship", units=["Hornet"], target="Kirov", single=True)
    assert war["Hornet"].rating("as") == 3
