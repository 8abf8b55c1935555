import pytest

from tests.support.air import LVD, MISS, SEEN, UNARMED, AirWar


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


@pytest.mark.parametrize(("hex", "more"), [("F19", "nato Home base hex=F15"), ("1025", "wp Radar adn hex=1028")])
def test_escorts_fire_bvr_first_at_detected_interceptors_that_close_without_firing(hex, more):
    """[16.4.3.5, 16.5.1]"""
    war = AirWar(f"{more}\nnato Hornet air ecm=0")
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at=hex)
    war.intercept("nato", "Hornet", dice=[SEEN, 1] if hex == "F19" else [MISS, 1])
    assert war.attacks()[-1] == ("Fulcrum", "Hornet")
    assert war["Fulcrum"].bvr_spent and ("Hornet", "Fulcrum") not in war.attacks()


@pytest.mark.parametrize(("bvr", "hex"), [(10, "C11"), (3, "C12")])
def test_an_f14_fires_from_the_next_strategic_hex(bvr, hex):
    """[16.5.1]"""
    war = AirWar("nato Home base hex=C10\nnato Eagle air model=F-14\nwp Fitter air ecm=20")
    war.launch("Fitter", seen=True, at="C12")
    war.do("nato", "intercept", units=["Eagle"], bvr=bvr)
    assert (war["Eagle"].bvr_spent, war.marker("Eagle").hex) == (True, hex)


def test_an_f14_that_gives_chase_fires_before_it_enters_the_strategic_hex():
    """[16.5.1]"""
    war = AirWar("nato Home base hex=C10\nnato Eagle air model=F-14\nwp Fitter air ecm=20", mode="blind")
    war.do("nato", "set-order", reaction="intercept", answer="no")
    war.launch("Fitter", seen=True, at="C14")
    war.do("nato", "intercept", units=["Eagle"], bvr=10)
    war.go("Fitter", "C12")
    assert (war.attacks(), war.marker("Eagle").hex) == ([("Eagle", "Fitter")], "C11")


@pytest.mark.parametrize("presses_on", [True, False])
def test_wp_interceptors_may_press_on_through_the_escorts_missiles(presses_on):
    """[30.2]"""
    forces = "wp Drewitz base hex=F15\nwp Fishbed air ecm=0 capacity=5\nnato Eagle air mode=offensive"
    war = AirWar(forces, "nato", doctrine=True)
    war.launch("Warthog", escort=["Eagle"], seen=True, at="F19")
    war.intercept("wp", "Fishbed", dice=[SEEN, 5])
    war.answer("wp", units=["Fishbed"] if presses_on else [])
    assert (("Fishbed", "Eagle") in war.attacks(), war["Fishbed"].marker) == (presses_on, "")


@pytest.mark.parametrize("aim", ["Eagle", "Hornet"])
def test_escorts_that_fire_first_choose_their_targets(aim):
    """[16.5, 16.5.1]"""
    war = AirWar("nato Home base hex=F15")
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at="F19")
    war.intercept("nato", "Eagle", "Hornet", dice=[SEEN])
    war.answer("wp", dice=[MISS], **{war["Fulcrum"].id: aim})
    assert war.attacks() == [("Fulcrum", aim)]


def test_interceptors_do_not_fight_again_with_a_mission_that_they_have_turned_back():
    """[16.4.3.5]"""
    war = AirWar(
        f"{UNARMED}\nnato Eagle air mode=offensive\nnato Hornet air aa=20\nwp Fitter air ecm=0 capacity=9", mode="blind"
    )
    war.launch("Fitter", seen=True)
    war.go("Fitter", "1010")
    assert war.attacks().count(("Hornet", "Fitter")) == 1
    assert not war["Hornet"].marker
