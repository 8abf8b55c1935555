import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.strike.orders.standing_orders import Order
from tests.support.air import B52S, MISS, SEEN, UNSEEN, AirWar


@pytest.mark.parametrize(("ecm", "hits"), [(4, 1), (3, 0)])
def test_the_3rd_armored_hq_fires_first_at_a_raid_seen_coming(ecm, hits):
    war = AirWar()
    war.launch("Fencer", seen=True)
    war.do("wp", "strike", target="HQ", dice=[3, ecm, *[7] * (not hits)])
    assert (war["Fencer"].hits, war["Fencer"].aborted, war["HQ"].hits) == (hits, bool(hits), 1 - hits)


def test_a_raid_seen_only_in_the_hex_fires_together_with_the_guns():
    war = AirWar()
    war.launch("Fitter")
    war.do("wp", "strike", target="HQ", dice=[SEEN])
    war.answer("nato", dice=[5, 5, MISS])
    assert (war["HQ"].hits, war["Fitter"].hits) == (1, 1)


def test_an_unseen_raid_bombs_first_and_weakens_the_guns():
    war = AirWar()
    war.launch("Fitter")
    war.do("wp", "strike", target="HQ", dice=[UNSEEN, 5, 5])
    assert (war["HQ"].hits, war["Fitter"].hits, war["Fitter"].detected) == (1, 0, True)


def test_cas_puts_a_marker_then_hits_and_is_not_repeated():
    war = AirWar("nato Warthog air b=9").fight_on_the_ground()
    war.launch("Warthog", seen=True)
    war.do("nato", "strike", target="Guards", dice=[1])
    assert war["Guards"].hits == 1
    assert hexmarks.cas_against(war.view(), "nato", [war["Guards"]])
    with pytest.raises(Refusal, match="already succeeded"):
        war.launch("Falcon")
    war.launch("Falcon", seen=True, anyway=True)
    war.do("nato", "strike", target="Guards", dice=[5], anyway=True)
    assert (war["Guards"].hits, len(hexmarks.marks(war.view(), hexmarks.CAS))) == (2, 1)  # [15.5.3.4]


@pytest.mark.parametrize(("shot", "bomb", "interdicted"), [([5, MISS], None, False), ([6], 6, True), ([6], 7, False)])
def test_the_f15_interdicts_1625_unless_the_mig_23_hits_it(shot, bomb, interdicted):
    war = AirWar("nato Eagle air role=strike b=6 mode=offensive", "nato")
    war.launch("Eagle", seen=True, at="1625")
    war.intercept("wp", "Flogger", dice=[SEEN, *shot])
    if bomb:
        war.do("nato", "strike", purpose="interdiction", dice=[bomb])
    assert war.fields("nato", "strike") is None
    assert hexmarks.interdicted(war.view(), "1625") == interdicted


@pytest.mark.parametrize(("homeward", "hits"), [([8], 0), ([5], 0), ([4, MISS], 1)], ids=["the book's", "miss", "hit"])
def test_the_b52_raid(homeward, hits):
    war = AirWar(forces=B52S, flying="nato", advanced=True)
    war.launch("379th", "416th", "97th", entry="E0", target="E20")
    assert (war.points("nato"), war["379th"].sorties) == (494, 0)
    war.fly("379th", "F19")
    war.do("wp", "detect", dice=[6])
    war.do("nato", "strike", dice=[])
    war.answer("wp", dice=[4, 4, 1, 1, 1])
    assert (hexmarks.interdicted(war.view(), "E20"), war["379th"].hits) == (True, 0)
    war.answer("nato", **{war.question("nato").fields[0].name: "1"})
    war.fly("379th", "F19", dice=homeward)
    assert "16.8.1" in war.cited("nato")
    if hits:
        war.answer("nato", units=["379th"])
    assert war["379th"].hits == hits


def test_a_strike_flies_to_its_target_and_the_guns_there_fire_once():
    war = AirWar("nato Eagle air mode=offensive\nnato Hornet air mode=offensive", mode="blind")
    war.launch("Fencer", seen=True)
    war.set("Fencer", ecm=20)
    war.do("wp", "strike", target="HQ")
    war.settle()
    assert war.marker("Fencer").hex == "1018"
    assert war.attacks() == [("Tanks", "Fencer"), ("HQ", "Fencer"), ("Fencer", "HQ")]
    assert war.log("wp").count("[15.7.4]") == 1


@pytest.mark.parametrize("ordered", [True, False])
def test_aircraft_intercept_a_moving_ship_only_on_orders(ordered):
    ship = "nato Frigate surface hex=2030 capacity=20\nwp Fencer air mode=interception"
    war = AirWar(ship, flying="nato", mode="blind")
    if ordered:
        war.run(lambda t: t.add(Order(side="wp", name="hunt")))
    war.spot("Frigate")
    war.go("Frigate", "2033", anyway=True)
    assert war.log("nato").count("Fencer: AS 5") == ordered
    assert (war["Fencer"].marker, war["Fencer"].sorties, war.marker("Frigate").hex) == ("", 2 - ordered, "2033")


def test_an_offensive_mission_neither_strikes_nor_moves_in_the_enemys_segment():
    """[9.1.1.1]"""
    war = AirWar()
    war.launch("Warthog", anyway=True)
    with pytest.raises(Refusal, match="enemy's segment"):
        war.do("nato", "strike", target="Guards")
    with pytest.raises(Refusal, match="enemy's segment"):
        war.fly("Warthog", "1015")


def test_aircraft_that_intercept_a_ship_bomb_nothing_else():
    """[16.4.3.7]"""
    war = AirWar("nato Frigate surface hex=2030 capacity=20\nwp Fencer air mode=interception", flying="nato")
    war.spot("Frigate")
    war.do("wp", "intercept-ship", units=["Fencer"], anyway=True)
    with pytest.raises(Refusal, match="only a ship"):
        war.do("wp", "strike", purpose="attack", target="Tanks")


def test_a_hit_that_is_entered_by_hand_aborts_a_striker_too():
    """[14.2]"""
    war = AirWar()
    war.launch("Fitter")
    war.do("wp", "set-hits", unit="Fitter", hits=1)
    assert war.fields("wp", "strike") is None
