import pytest

from referee.engine.errors import Refusal
from tests.support.air import LVD, MISS, SEEN, UNARMED, AirWar, on_patrol


def test_another_sector_intercepts_only_under_an_ewda_and_the_faster_start_ahead():
    sectors = "nato Site adn hex=1016 sector=UK\nnato Home base sector=France\nnato Sentry ewda model=E-3A hex=5050"
    war = AirWar(sectors, advanced=True)
    war.launch("Fitter", seen=True, at="1015")
    with pytest.raises(Refusal, match="based in UK"):
        war.do("nato", "intercept", units=["Eagle"])
    war.set("Sentry", hex="1012")
    war.do("nato", "intercept", units=["Eagle"])
    assert "first move 10 hexes" in war.question("nato").help


def test_one_interception_at_a_time_and_a_cap_keeps_a_corrected_station():
    war = on_patrol()
    war.do("nato", "place", unit="Eagle", hex="1019")
    war.launch("Fitter", seen=True, at="1023")
    war.do("nato", "intercept", units=["Hornet"])
    with pytest.raises(Refusal, match="catch Air A"):
        war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", outcome="home")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    assert war.marker("Eagle").hex == "1019"


def test_interceptors_fly_two_hexes_for_two_and_go_home_after_the_fight():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    war.go("Fencer", "1021")
    assert not war["Hornet"].marker
    war.go("Fencer", "1018")
    assert (war.marker("Hornet").hex, war["Hornet"].sorties) == ("1012", 2)
    war.go("Fencer", "1012")
    assert "is attacked in 1014" in war.log("wp")
    assert not war["Hornet"].marker


def test_interceptors_turn_back_when_their_target_lands():
    war = AirWar(f"{UNARMED}\nnato Eagle air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.go("Fencer", "1020")
    assert war["Hornet"].marker
    war.do("wp", "land")
    assert not war["Hornet"].marker
    assert not war.attacks()


def test_interceptors_that_come_back_with_the_raid_are_not_bombed_on_the_ground():
    """[14.4.2, 16.4.3.5]"""
    war = AirWar("nato Eagle air base=Spare\nnato Jaguar air base=Home")
    war.launch("Fencer", seen=True, at="1006")
    war.do("nato", "intercept", units=["Eagle"], dice=[SEEN, MISS])
    war.do("wp", "strike", target="Spare")
    war.answer("nato", dice=[7])
    assert (war["Spare"].hits, war["Eagle"].hits, war["Eagle"].sorties) == (1, 0, 2)


def test_interceptors_meet_the_enemys_sector_too():
    """[16.8]"""
    war = AirWar(LVD)
    war.launch("Fitter", seen=True, at="1026")
    war.intercept("nato", "Eagle", dice=[4, MISS])
    assert (war["Eagle"].hits, war.attacks()) == (1, [("Radar", "Eagle")])


def test_in_its_own_segment_a_side_intercepts_only_from_a_carrier():
    """[9.1.1.1]"""
    war = AirWar(flying="nato")
    war.launch("Fitter", seen=True, at="1015", anyway=True)
    with pytest.raises(Refusal, match="In your own segment"):
        war.do("nato", "intercept", units=["Eagle"])


def test_no_bvr_in_the_same_operational_hex():
    """[16.5.1]"""
    war = AirWar()
    war.launch("Fitter", seen=True, at="1010")
    with pytest.raises(Refusal, match="no BVR combat"):
        war.do("nato", "intercept", units=["Eagle"], bvr=1)


def test_a_strike_that_reaches_a_base_undetected_bombs_before_its_fighters_take_off():
    """[16.4.3.5]"""
    war = AirWar()
    war.launch("Fencer")
    war.fly("Fencer", "1010")
    war.spot("Fencer")
    with pytest.raises(Refusal, match="strikes first"):
        war.do("nato", "intercept", units=["Eagle"])


@pytest.mark.parametrize(("hex", "more"), [("F19", "nato Home base hex=F15"), ("1025", "wp Radar adn hex=1028")])
def test_escorts_fire_bvr_first_at_detected_interceptors_that_close_without_firing(hex, more):
    """[16.4.3.5, 16.5.1]"""
    war = AirWar(f"{more}\nnato Hornet air ecm=0")
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at=hex)
    war.intercept("nato", "Hornet", dice=[SEEN, 1] if hex == "F19" else [MISS, 1])
    assert war.attacks()[-1] == ("Fulcrum", "Hornet")
    assert war["Fulcrum"].bvr_spent and ("Hornet", "Fulcrum") not in war.attacks()


@pytest.mark.parametrize(("reach", "may_fly"), [(15, True), (14, False)])
def test_an_ewda_guides_other_sectors_only_within_its_own_range(reach, may_fly):
    """[26.2]"""
    sectors = "nato Site adn hex=1016 sector=UK\nnato Home base sector=France\nnato Shackleton ewda hex=1030"
    war = AirWar(sectors, advanced=True, practice=False)
    war.launch("Fitter", seen=True, at="1015")
    war.do("nato", "intercept", units=["Eagle"])
    war.answer("nato", **{"cell:max": reach})
    assert bool(war["Eagle"].marker) == may_fly
