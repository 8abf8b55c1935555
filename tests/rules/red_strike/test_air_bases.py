import pytest

from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.rules.red_strike.air.base_displays import bases_display
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.battlefield.hits import take_hits
from tests.support.air import MISS, AirWar
from tests.support.play import Play

CARRIER = """
    nato Nimitz surface role=carrier hex=2010 nation=US aa=4 ecm=6 capacity=6 deck=3
    nato Tomcat air model=F-14 role=fighter base=Nimitz aa=8 ecm=5 capacity=3
    nato Intruder air model=A-6 role=strike base=Nimitz b=6 ecm=4 capacity=3
"""
COBRA = "nato Cobra helicopter base=Home b=5 ecm=2 capacity=2"


def hit(war, name, hits):
    war.run(lambda t: take_hits(t, war[name], hits))


def test_the_belgian_interceptor_keeps_its_base_and_mode_with_two_sorties_left():
    war = AirWar()
    war.launch("Fencer", seen=True)
    assert war["Eagle"].sorties == 3
    war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", outcome="home")
    eagle = war["Eagle"]
    assert (eagle.sorties, eagle.mode, eagle.base, eagle.marker) == (2, "interception", war["Home"].id, "")


def test_a_strike_costs_two_points_an_escort_one_and_a_carrier_none():
    war = AirWar(CARRIER, "nato")
    war.launch("Warthog", "Falcon", escort=["Phantom"])
    assert war.points("nato") == 495
    war.do("nato", "land")
    war.launch("Intruder")
    assert war.points("nato") == 495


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


def test_no_mission_without_supply_points():
    war = AirWar(wp_supply=1)
    with pytest.raises(Refusal, match="costs 2 SP"):
        war.launch("Fencer")


def test_hits_lower_the_number_of_modes():
    war = AirWar(flying="")
    war.set("Drewitz", hits=1)
    modes = {f"mode:{war['Fitter'].id}": "offensive"}
    with pytest.raises(Refusal, match="can give 4 units a mode"):
        war.do("wp", "assign-air-modes", **modes)
    war.go_to("supply")
    assert "over capacity" in war.log("wp")
    assert "over capacity" not in war.log("nato")


def test_drewitz_takes_three_hits():
    war = AirWar(forces="""
        wp Drewitz base hex=1030 aa=4 capacity=5
        wp Fishbed air base=Drewitz aa=4 capacity=3
        wp Flogger air base=Drewitz aa=5 capacity=2
    """)  # fmt: skip
    hit(war, "Drewitz", 3)
    war.answer("wp", units=["Fishbed"])
    assert (war["Drewitz"].air_capacity, war["Drewitz"].rating("aa")) == (2, 1)
    assert [(war[name].hits, war[name].sorties) for name in ("Fishbed", "Flogger")] == [(2, 1), (1, 1)]
    assert "Fishbed" not in war.log("nato")


def test_a_carrier_takes_three_hits():
    war = AirWar(CARRIER)
    hit(war, "Nimitz", 3)
    war.answer("nato", units=["Intruder"])
    assert [war[name].hits for name in ("Intruder", "Tomcat")] == [2, 1]
    war.go_to("assignment")
    assert war["Tomcat"].sorties == 1


def test_aircraft_aloft_escape_a_sinking_and_land_ashore():
    war = AirWar(f"{CARRIER}\nnato Hawkeye ewda model=E-2C hex=2010", "nato")
    war.do("nato", "sail", marker=war["Nimitz"].marker, hex="2012")
    assert war["Hawkeye"].hex == "2012"
    war.launch("Intruder")
    hit(war, "Nimitz", 6)
    war.do("nato", "land")
    assert [war[name].lost for name in ("Tomcat", "Hawkeye", "Intruder")] == [True, True, False]
    assert war["Intruder"].base == war["Home"].id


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


@pytest.mark.parametrize("flying", ["nato", "wp"])
def test_a_combat_phase_is_for_cas_and_no_ferry_flies_in_it(flying):
    """A ferry flies in an eligible player segment [16.4.3.2], and CAS in a Combat Phase [16.4.3.12]."""
    war = AirWar(flying=flying).go_to("combat-1")
    before = war["Warthog"], war.points("nato")
    with pytest.raises(Refusal, match="Only CAS"):
        war.do("nato", "ferry", unit="Warthog", to="Spare")
    assert (war["Warthog"], war.points("nato")) == before

    war.go_to("initiative-2" if flying == "nato" else "reaction-2")
    points = war.points("nato")
    war.do("nato", "ferry", unit="Warthog", to="Spare")
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Warthog"].sorties, war.points("nato")) == (war["Spare"].id, 0, points - 1)


def test_ramstein_takes_only_us_units_and_a_stranger_there_has_one_sortie():
    war = AirWar(flying="nato", advanced=True)
    with pytest.raises(Refusal, match="another nation"):
        war.do("nato", "ferry", unit="Jaguar", to="Home")
    war.launch("Jaguar")
    war.do("nato", "land", base="Home")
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
    hit(war, "Autobahn", 3)
    assert (war["Autobahn"].lost, war["Warthog"].lost) == (True, True)


def test_a_fob_gives_a_free_cas_and_passes_on_no_hits():
    war = AirWar(COBRA, "nato")
    assert "Tanks" not in str(war.fields("nato", "ferry", unit="Warthog")["to"].choices)
    war.set("Cobra", base=war["Tanks"].id, sorties=1, mode="parked")
    hit(war, "Tanks", 1)
    war.go_to("combat-1")
    war.launch("Cobra")
    assert (war["Cobra"].hits, war["Cobra"].sorties) == (0, 1)
    war.do("nato", "land")
    hit(war, "Tanks", 9)
    assert war["Cobra"].lost


def test_from_an_airport_only_a_ferry():
    war = AirWar("nato Civil base role=airport hex=1012", "nato")
    war.launch("Warthog")
    war.do("nato", "land", base="Civil")
    war.go_to("initiative-2")
    with pytest.raises(Refusal, match="only fly on"):
        war.do("nato", "launch", unready=["Warthog"])
    war.do("nato", "ferry", unit="Warthog", to="Home")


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


def test_a_raid_flies_apart_until_its_form_up_hex():
    war = AirWar(flying="nato")
    war.launch("Warthog", "Jaguar", form_up="1011")
    war.fly("Jaguar", "1011")
    assert war["Jaguar"].marker != war["Warthog"].marker
    war.fly("Warthog", "1011")
    assert war["Jaguar"].marker == war["Warthog"].marker


def test_bad_weather_comes_once_and_raises_anti_air():
    war = AirWar(weather=True).go_to("end")
    war.do("umpire", "next-phase", dice=[1, 1])
    assert [war[name].sorties for name in ("Eagle", "Fencer")] == [3, 1]
    war.go_to("initiative-1").launch("Fitter", seen=True, at="1020")
    war.do("nato", "anti-air", dice=[4, MISS])
    assert war["Fitter"].hits == 1
    war.go_to("end").do("umpire", "next-phase", dice=[])
    assert war["Fencer"].sorties == 2


def test_the_display_puts_each_counter_in_its_box():
    war = AirWar()
    war.set("Fishbed", sorties=1)
    war.set("Fitter", sorties=0)
    war.launch("Fencer")
    (sheet,) = bases_display.build(war.view("wp"))
    tracks = {title: [[unit.name for unit in box] for box in boxes] for title, boxes in sheet.tracks}
    assert tracks == {"Interception": [["Flogger"], ["Fishbed"]], "Offensive": [["Fulcrum"], []]}
    assert ([u.name for u in sheet.info_box], [u.name for u, _ in sheet.airborne]) == (["Fitter"], ["Fencer"])


def test_a_repaired_helicopter_flies_no_special_cas_either():
    war = AirWar(COBRA).go_to("end")
    war.set("Cobra", hits=1, base=war["Tanks"].id)
    war.do("nato", "repair", units=["Cobra"])
    with pytest.raises(Refusal, match="was repaired"):
        war.go_to("combat-1", 2).do("nato", "launch", unready=["Cobra"])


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
