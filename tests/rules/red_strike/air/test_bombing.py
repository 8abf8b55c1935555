import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.air import air_combat, bombing
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.air import MISS, AirWar


def test_a_strike_cannot_destroy_an_hq():
    war = AirWar()
    war.set("HQ", hits=3)
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[MISS, 1])
    assert (war["HQ"].hits, war["HQ"].lost) == (3, False)


def test_recon_doubles_b_and_lets_the_attacker_pick_the_victim():
    war = AirWar("nato Guns ground role=support hex=1020 strength=1")
    war.do("wp", "recon", target="Guns", each_turn=1, dice=[8, 9])
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Guns", dice=[MISS, 0])
    assert (war["Guns"].lost, war["Tanks"].hits) == (True, 0)


def test_without_recon_the_assault_units_take_the_hits_unflipped():
    war = AirWar("nato Guns ground role=support hex=1020 strength=1")
    war.launch("Fitter", seen=True)
    war.do("wp", "strike", target="Guns", dice=[MISS, 5])
    assert (war["Guns"].lost, war["Tanks"].hits, war["Tanks"].flipped) == (False, 1, False)


@pytest.mark.parametrize(("precision", "hits"), [("no", 1), ("yes", 3)])
def test_a_hardened_base_halves_all_but_precision_hits(precision, hits):
    war = AirWar(f"wp Fencer air b=9 precision={precision}\nwp Fitter air precision={precision}", hardened_bases=True)
    war.launch("Fencer", "Fitter")
    war.do("wp", "strike", target="Spare", dice=[1, 5, MISS])
    assert war["Spare"].hits == hits


def test_a_wild_weasel_uses_9_and_doubles_its_hits_on_a_radar():
    war = AirWar("nato Falcon air weasel=yes missile=AGM-88B\nwp Radar adn hex=1028", "nato", weasels=True)
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Radar", dice=[MISS, MISS, 1])
    assert (war["Radar"].hits, war["Radar"].lost) == (4, True)


@pytest.mark.parametrize(
    ("mode", "dice", "hits"),
    [("at-sea", [6, 5], 1), ("at-sea", [6, 4], 0), ("at-sea", [7], 0), ("in-port", [4], 1), ("in-port", [5], 0)],
)
def test_a_submarine_in_port_is_attacked_with_as_and_has_no_ecm(mode, dice, hits):
    war = AirWar(f"nato Falcon air as=4 ss=6\nwp Victor submarine hex=2020 ecm=5 capacity=2 mode={mode}", "nato")
    if mode == "at-sea":
        war.spot("Victor")
    war.launch("Falcon", seen=True)
    war.do("nato", "strike", target="Victor", dice=dice)
    assert war["Victor"].hits == hits


def test_an_f117_stays_undetected_after_it_bombs_and_draws_no_fire():
    war = AirWar("nato Warthog air model=F-117\nwp Guards ground aa=9", "nato", stealth=True)
    war.launch("Warthog")
    war.do("nato", "strike", target="Guards", dice=[4, 7])
    assert (war["Guards"].hits, war["Warthog"].detected) == (1, False)
    assert "Warthog" not in war.log("wp")


@pytest.mark.parametrize(("die", "hits"), [(4, 1), (5, 0)])
def test_a_mountain_and_a_city_add_up(die, hits):
    war = AirWar(flying="nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Guards", terrain="mountain-city", dice=[die])
    assert war["Guards"].hits == hits


def test_an_unmoved_wp_hq_takes_no_hit_left_over_from_its_stack():
    """[15.1.3]"""
    war = AirWar("wp Staff ground role=hq hex=1021\nwp Guards ground strength=1\nnato Warthog air b=9", "nato")
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Guards", dice=[1])
    assert (war["Guards"].lost, war["Staff"].hits) == (True, 0)


@pytest.mark.parametrize(
    ("striker", "more", "die", "hits"),
    [("Fitter", {}, 5, 1), ("Fitter", {}, 6, 0), ("Fencer", {}, 7, 0), ("Fencer", {"bombs": True}, 7, 1)],
)
def test_a_surface_ship_may_be_bombed(striker, more, die, hits):
    """[16.4.3.11]"""
    war = AirWar("nato Frigate surface hex=2030 capacity=20")
    war.spot("Frigate")
    war.launch(striker, seen=True)
    war.do("wp", "strike", target="Frigate", dice=[die], **more)
    assert war["Frigate"].hits == hits


def test_the_second_aircraft_meets_the_ecm_that_the_first_hit_has_left():
    """[14.3]. Against ECM 4 the second ECM roll of 3 would save the ship."""
    war = AirWar("nato Frigate surface hex=2030 ecm=4 capacity=20\nwp Fitter air as=5")
    war.spot("Frigate")
    war.launch("Fencer", "Fitter", seen=True)
    war.do("wp", "strike", target="Frigate", dice=[5, MISS, 5, 3])
    assert war["Frigate"].hits == 2


def test_a_missile_may_be_aimed_at_the_aircraft_on_a_fob():
    """[16.1.3.1, 16.6.1]"""
    war = AirWar("nato Cobra helicopter base=Tanks b=5 capacity=2\nwp Scud ground role=missile hex=1025")
    war.set("Scud", missile="Practice SSM")
    war.do("wp", "missile-strike", unit="Scud", target="Tanks", fob=True, dice=[1])
    assert (war["Cobra"].hits, war["Tanks"].hits) == (1, 0)


def test_a_single_sortie_halves_its_anti_radiation_and_bvr_ratings():
    """[30.9]"""
    war = AirWar("wp Radar adn hex=1028\nnato Falcon air model=F-15 missile=AGM-88", flying="nato", single_sortie=True)
    war.launch("Falcon", single=True)
    plan = {"purpose": "attack", "target": war["Radar"].id, "hex": "", "terrain": "clear", "recon": False, "drm": 0}
    assert bombing.shot(war.view(), war["Falcon"], plan).rating == 5
    assert air_combat.bvr_rating(war.view(), war["Falcon"], 1) == 3


def test_a_wild_weasels_doubled_hits_fall_on_the_hq_and_not_on_its_stack():
    """[30.15]"""
    war = AirWar("nato HQ ground hex=1020\nwp Fencer air weasel=yes", weasels=True)
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[MISS, MISS, 7])
    assert (war["HQ"].hits, war["Tanks"].hits) == (2, 0)


@pytest.mark.parametrize("target", ["Guards", "Kirov"])
def test_recon_gives_a_single_sortie_its_printed_b_back(target):
    """[1.8, 16.6, 30.9]"""
    war = AirWar("wp Kirov surface hex=1025 capacity=4", flying="nato", single_sortie=True)
    war.launch("Warthog", single=True)
    war.run(lambda t: hexmarks.mark_recon(t, "nato", war[target]))
    plan = {"purpose": "attack", "target": war[target].id, "hex": "", "terrain": "clear", "recon": True, "drm": 0}
    assert bombing.shot(war.view(), war["Warthog"], plan).rating == 7


@pytest.mark.parametrize(("weapon", "die", "hits"), [("weasel=yes", 7, 1), ("missile=AS-17", 8, 0)])
def test_the_aircraft_on_an_hqs_fob_is_no_radar(weapon, die, hits):
    """[15.1.6, 16.1.3.1, 30.15]"""
    cobra = "nato Cobra helicopter base=HQ b=5 capacity=3"
    war = AirWar(f"{cobra}\nwp Fencer air precision=yes {weapon}", weasels=True)
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", fob=True, dice=[MISS, die])
    assert (war["Cobra"].hits, war["HQ"].hits) == (hits, 0)


def test_an_anti_radiation_missile_cannot_be_aimed_at_a_fob():
    """[15.1.6]"""
    war = AirWar("nato Cobra helicopter base=HQ b=5 capacity=3\nwp Fencer air")
    war.set("Fencer", missile="Practice ARM")
    war.launch("Fencer", at="1019")
    with pytest.raises(Refusal, match="FOB"):
        war.do("wp", "missile-strike", unit="Fencer", target="HQ", fob=True)
