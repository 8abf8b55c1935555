import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air.air_defense import alert, stand_down
from referee.rules.strike.counters import markers
from tests.support.air import B52S, COBRA, MISS, SEEN, AirWar

ALERTED = ("Falcon", "Warthog", "Cobra")


def test_a_mission_that_aborts_turns_for_home():
    war = AirWar("nato Tanks ground aa=11\nwp Fitter air ecm=0 capacity=9\nnato Home base hex=1001", mode="blind")
    war.launch("Fitter", seen=True)
    war.go("Fitter", "1015")
    assert (war["Fitter"].marker, war["Fitter"].lost) == ("", False)
    assert war.attacks() == [("Tanks", "Fitter")]


def test_aircraft_that_run_out_of_mp_are_lost():
    war = AirWar("wp Fitter air ma=10", mode="blind")
    war.launch("Fitter")
    with pytest.raises(Refusal, match="cannot get back to Drewitz"):
        war.go("Fitter", "1036")
    war.go("Fitter", "1036", anyway=True)
    war.do("wp", "land")
    assert war["Fitter"].lost


def test_a_mission_lands_where_it_took_off_if_it_can():
    """[16.4]"""
    war = AirWar(flying="nato")
    war.launch("Warthog")
    with pytest.raises(Refusal, match="must land there"):
        war.do("nato", "land", base="Spare")
    war.set("Home", hits=6)
    war.do("nato", "land", base="Spare")
    assert war["Warthog"].base == war["Spare"].id


def test_a_ferry_that_is_hit_goes_back_and_no_mission_starts_while_one_is_on_its_way():
    """[11.2, 14.2]"""
    war = AirWar("wp Flak ground role=support hex=1008 aa=5", flying="nato")
    war.do("nato", "ferry", unit="Warthog", to="Spare")
    with pytest.raises(Refusal, match="yet to arrive"):
        war.launch("Falcon")
    war.fly("Warthog", "1008")
    war.spot("Warthog")
    war.do("wp", "anti-air", units=["Flak"], dice=[5, MISS])
    war.do("nato", "land")
    war.settle()
    assert (war["Warthog"].marker, war["Warthog"].base) == ("", war["Home"].id)


def test_a_diverted_mission_takes_a_base_of_its_own_nation_if_one_is_in_range():
    """[26.3]"""
    war = AirWar("nato Hahn base hex=1004 nation=US", flying="nato", advanced=True)
    war.launch("Warthog")
    war.set("Home", hits=6)
    with pytest.raises(Refusal, match="another nation"):
        war.do("nato", "land", base="Spare")


@pytest.mark.parametrize(("spare", "lost"), [("1035", False), ("1036", True)])
def test_an_aircraft_whose_base_is_closed_is_lost_with_no_other_in_range(spare, lost):
    """[11.2, 16.1]"""
    war = AirWar(f"nato Warthog air ma=20\nnato Spare base hex={spare}", flying="nato")
    war.launch("Warthog", at="1015")
    war.set("Home", hits=6)
    war.do("nato", "land")
    assert war["Warthog"].lost == lost


def test_a_fighter_that_comes_down_at_an_airport_may_fly_on_in_its_next_segment():
    """[16.1.4]"""
    war = AirWar("nato Civil base role=airport hex=1011\nnato Eagle air ma=30")
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"])
    war.set("Home", hits=6)
    war.set("Spare", hits=4)
    war.answer("nato", outcome="home")
    war.set("Spare", hits=0)
    assert war["Eagle"].base == war["Civil"].id
    war.go_to("reaction-1")
    war.do("nato", "ferry", unit="Eagle", to="Spare")
    assert war["Eagle"].marker


@pytest.mark.parametrize(("capacity", "mode"), [(1, "parked"), (2, "offensive")])
def test_an_aircraft_that_diverts_to_a_full_base_is_parked(capacity, mode):
    """[16.1, 16.3]"""
    war = AirWar(f"nato Spare base capacity={capacity}", flying="nato")
    war.launch("Warthog")
    war.set("Home", hits=6)
    war.do("nato", "land")
    assert (war["Warthog"].base, war["Warthog"].mode) == (war["Spare"].id, mode)


def test_an_emergency_base_takes_only_one_of_the_alerted_aircraft_that_divert():
    """[10.2, 16.4.3.3]"""
    war = AirWar(f"nato Strip base role=eab hex=1011\n{COBRA}", advanced=True)
    war.launch("Fencer", seen=True, at="1010")
    war.run(lambda t: t.then_as("nato", alert, marker=war["Fencer"].marker, units=[war[n].id for n in ALERTED]))
    war.set("Home", hits=5)
    war.run(lambda t: t.then_as("nato", stand_down))
    assert sorted(war.view().lookup(war[name].base).name for name in ALERTED) == ["Home", "Spare", "Strip"]


def test_a_bomber_that_lands_on_the_map_pays_nothing_to_return_to_its_holding_box():
    """[26.1]"""
    war = AirWar("nato 379th air ma=300\nnato Keflavik base hex=E21", "nato", B52S, advanced=True)
    war.launch("379th", entry="E0", target="E20", at="E20")
    war.run(lambda t: t.change(war.marker("379th"), spent=200))
    war.do("nato", "land", base="Keflavik")
    assert (war["379th"].lost, war["379th"].base) == (False, war["Keflavik"].id)


def test_a_helicopter_on_cas_is_lost_with_its_fob():
    """[9.1.2, 16.1.3]. Its mission is over before the combat, whenever its player taps Land."""
    war = AirWar(f"{COBRA}\nnato Cobra helicopter base=Tanks").fight_on_the_ground()
    war.launch("Cobra")
    war.run(lambda t: markers.eliminate(t, war["Tanks"]))
    assert war["Cobra"].lost


@pytest.mark.parametrize("role", ["airport", "eab"])
def test_a_field_in_range_does_not_bar_a_diversion_to_a_foreign_base(role):
    """[26.3]"""
    war = AirWar(f"nato Field base role={role} hex=1004", flying="nato", advanced=True)
    war.launch("Warthog")
    war.set("Home", hits=6)
    war.do("nato", "land", base="Spare")
    assert (war["Warthog"].base, war["Warthog"].sorties) == (war["Spare"].id, 0)


@pytest.mark.parametrize("presses_on", [True, False])
def test_wp_fighters_on_alert_may_press_on_through_the_escorts_missiles(presses_on):
    """[30.2]"""
    forces = "wp Drewitz base hex=F15\nwp Fishbed air ecm=0 capacity=5\nnato Eagle air mode=offensive"
    war = AirWar(forces, "nato", doctrine=True)
    war.launch("Warthog", escort=["Eagle"], seen=True, at="F15")
    war.do("nato", "strike", target="Drewitz")
    war.answer("wp", alert=["Fishbed"], dice=[SEEN, 5])
    war.answer("wp", units=["Fishbed"] if presses_on else [], dice=[MISS] * (3 if presses_on else 1))
    assert (("Fishbed", "Eagle") in war.attacks(), war["Fishbed"].marker) == (presses_on, "")


def test_a_wp_minesweeper_may_press_on_to_its_next_zone():
    """[17.7.3, 30.2]"""
    war = AirWar("wp Fitter air mines=sweep ecm=0", doctrine=True)
    war.launch("Fitter")
    war.do("wp", "mines", work="sweep", zone="Channel")
    war.spot("Fitter")
    war.do("nato", "anti-air", units=["HQ"], hex="1018", dice=[3])
    war.answer("wp", units=["Fitter"])
    assert war["Fitter"].hits == 1
    assert war.fields("wp", "mines")


def test_a_hit_minesweeper_leaves_one_that_goes_on_to_its_next_zone():
    """[14.2, 17.7.3]"""
    war = AirWar("wp Fitter air mines=sweep ecm=0\nwp Fencer air mines=sweep ecm=0")
    war.launch("Fitter", "Fencer")
    for name in ("Fitter", "Fencer"):
        war.do("wp", "mines", unit=name, work="sweep", zone="Channel")
    war.spot("Fitter")
    war.do("nato", "anti-air", units=["HQ"], hex="1018", dice=[3])
    war.settle()
    assert (war["Fencer"].hits, war["Fitter"].hits) == (1, 0)
    assert war["Fencer"].marker != war["Fitter"].marker


def test_blind_an_unhurt_striker_keeps_to_its_path_after_the_attack():
    """[15.7]"""
    war = AirWar(
        "wp Fitter air ecm=0\nwp Fencer air ecm=0\nnato Tanks ground hex=1029\nnato HQ ground hex=1128", mode="blind"
    )
    war.launch("Fitter", "Fencer", seen=True, at="1029")
    war.do("wp", "strike", target="Tanks", dice=[MISS] * 3)
    war.go("Fitter", "1028 1128 1228 1229", dice=[3])
    war.settle()
    assert (war["Fencer"].hits, war["Fencer"].marker) == (1, "")
    assert war["Fitter"].marker
    assert war.marker("Fitter").hex == "1229"
