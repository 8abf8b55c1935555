import pytest

from referee.engine.actions.umpire import Umpire
from tests.support.air import MISS, SEEN, UNSEEN, AirWar, on_patrol

BVR = {("bvr", "F-15", str(n)): rating for n, rating in enumerate((6, 5, 4), 1)}
ALONE = """
    nato Home base hex=1010
    nato Eagle air model=F-15 role=fighter base=Home aa=8 ecm=5 capacity=3
    wp Drewitz base hex=1030
    wp Fitter air model=Su-22 role=strike base=Drewitz b=5 ecm=2 capacity=3
"""


def test_the_target_tries_for_interceptors_that_fire_within_its_range():
    """[13.2, 16.5.1]"""
    war = AirWar()
    war.launch("Fitter", escort=["Fulcrum"], seen=True, at="1015")
    war.intercept("nato", "Eagle", bvr=2, dice=[SEEN, 5, 6, 3, 5])
    assert (war["Fulcrum"].hits, war["Eagle"].hits) == (1, 1)


def test_a_cap_is_sought_in_the_hex_that_it_fires_from():
    """[16.4.3.6]"""
    war = on_patrol()
    war.launch("Fitter", seen=True, at="1020")
    war.do("nato", "intercept", units=["Eagle"], bvr=1, dice=[UNSEEN, MISS])
    assert (war.marker("Eagle").hex, war.rolled()[0]) == ("1019", ("wp", "detection", UNSEEN))


def test_a_cap_is_sought_before_it_fires_in_a_blind_game():
    war = on_patrol(mode="blind")
    war.launch("Fitter", seen=True, at="1020")
    war.do("nato", "intercept", units=["Eagle"], bvr=1)
    assert [name for _, name, _ in war.rolled()[:1]] == ["detection"]


@pytest.mark.parametrize(("hex", "is_seen"), [("1020", True), ("1024", False)])
def test_an_ewda_sees_interceptors_fire(hex, is_seen):
    """[13.2]. Its range is 8, and they fire from 3 hexes beyond 1015."""
    war = AirWar(f"wp Mainstay ewda hex={hex}")
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", bvr=3, dice=[MISS])
    assert war.knows("wp", "Eagle") == is_seen


def test_a_ship_sees_a_sweep_fire():
    """[13.2]"""
    war = AirWar("wp Kirov surface hex=1014 capacity=4\nnato Eagle air mode=offensive", "nato")
    war.launch("Fitter", seen=True, at="1020", anyway=True)
    war.launch(escort=["Eagle"], at="1017")
    war.do("nato", "air-attack", target="Fitter", range=3, dice=[UNSEEN, MISS])
    assert war["Eagle"].detected


def test_any_aircraft_of_the_stack_sees_it_fire():
    """[13.2]. A patrol aircraft detects no aircraft."""
    war = AirWar("wp Fitter air role=patrol")
    war.launch("Fitter", "Fencer", seen=True, at="1015")
    war.intercept("nato", "Eagle", bvr=2, dice=[UNSEEN])
    war.answer("nato", dice=[MISS], **{war["Eagle"].id: "Fitter"})
    assert war["Eagle"].detected


def test_a_row_that_is_not_entered_gives_nothing_away():
    """[13.2]"""
    war = AirWar(forces=ALONE, range_bands=True, practice=False, box=BVR)
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", bvr=3)
    war.answer("wp", dice=[UNSEEN, MISS], **{"cell:3": 0})
    assert (war["Eagle"].bvr_spent, war["Eagle"].detected) == (True, False)


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_its_side_is_asked_about_a_detector_whose_range_is_not_entered(answer):
    """[13.2]"""
    box = BVR | {("range-detection", "Su-22 v air", "max"): -1}
    war = AirWar("wp Mainstay ewda hex=1025", forces=ALONE, range_bands=True, practice=False, box=box)
    war.launch("Fitter", seen=True, at="1015")
    war.intercept("nato", "Eagle", bvr=3)
    war.answer("wp", **{"cell:15": 0})
    war.answer("wp", answer=answer, dice=[MISS])
    assert war["Eagle"].detected == (answer == "yes")


def test_in_a_blind_game_with_no_umpire_such_a_detector_sees_nothing():
    war = on_patrol(forces=ALONE, mode="blind", range_bands=True, practice=False, box=BVR)
    war.launch("Fitter", seen=True, at="1019", anyway=True)
    war.do("nato", "intercept", units=["Eagle"], bvr=3)
    assert "Fitter: BVR" in war.log("nato") and "Fitter: BVR" not in war.log("wp")


def test_in_a_blind_game_an_umpire_is_asked_about_it():
    box = BVR | {("range-detection", "Su-22 v air", "max"): -1}
    war = on_patrol("wp Mainstay ewda hex=1025", forces=ALONE, mode="blind", range_bands=True, practice=False, box=box)
    war.launch("Fitter", seen=True, at="1019", anyway=True)
    war.run(lambda t: t.change(t.one(Umpire), seated=True))
    war.do("nato", "intercept", units=["Eagle"], bvr=3)
    while "detection range" not in war.question("umpire").title:
        war.answer("umpire", **{war.question("umpire").fields[0].name: 0})
    assert (war.question("umpire").side, war.question("wp")) == ("umpire", None)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_guns_fire_at_a_detected_cap_in_the_hex_that_it_fires_from(mode):
    """[16.4.3.6]"""
    war = on_patrol("wp Guards ground hex=1017 aa=3\nnato HQ ground hex=1008", mode=mode)
    war.spot("Eagle")
    war.launch("Fitter", seen=True, at="1019")
    war.do("nato", "intercept", units=["Eagle"], bvr=2)
    assert war.attacks()[:2] == [("Eagle", "Fitter"), ("Guards", "Eagle")]
