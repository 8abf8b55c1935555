import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.flights import landing
from tests.support.air import B52S, AirWar

BADGER = """
    wp East base role=holding-box
    wp Badger air model=Tu-16 role=bomber base=East b=6 as=7 ecm=3 ma=150 capacity=3
    nato Depot installation hex=D16 capacity=4
    nato Frigate surface hex=D16 capacity=9 ma=30
"""
"""It has 70 MP left as it comes on."""
KEFLAVIK = f"{B52S}\nnato Keflavik base hex=E6 nation=US capacity=4\nnato Phantom air base=Keflavik"


@pytest.fixture
def landings(monkeypatch):
    """The hex in which each marker leaves the map, and the MP that it has spent by then."""
    noted = set()
    touch_down = landing.touch_down

    def note(t, marker):
        noted.add((marker.hex, marker.spent))
        touch_down(t, marker)

    monkeypatch.setattr(landing, "touch_down", note)
    return noted


def test_bombers_come_on_at_the_edge_of_the_strategic_map():
    """[11.5, 26.1]"""
    with pytest.raises(Refusal, match="strategic map"):
        AirWar(B52S, "nato").launch("379th", entry="1021")
    war = AirWar(BADGER)
    with pytest.raises(Refusal, match="B24, C24 and D24"):
        war.launch("Badger", entry="D17")
    war.launch("Badger", entry="C24")


def test_the_way_out_is_checked_though_no_target_was_named():
    """[11.2, 26.1]"""
    war = AirWar(BADGER)
    war.launch("Badger", entry="D24")
    with pytest.raises(Refusal, match="80 MP"):
        war.do("wp", "strike", target="Depot")
    war.fly("Badger", "D20")
    with pytest.raises(Refusal, match="80 MP"):
        war.fly("Badger", "D16")


def test_the_bombers_of_a_raid_fly_on_from_its_recovery_point_to_the_edge(landings):
    """[16.4.2, 26.1]"""
    war = AirWar(KEFLAVIK, "nato", mode="blind")
    war.launch("379th", escort=["Phantom"], entry="E0", form_up="E7")
    war.go("Phantom", "E7")
    war.go("379th", "E7")
    war.go("379th", "E9")
    war.do("nato", "land")
    assert ("E0", 180) in landings
    assert (war["379th"].lost, war["379th"].base) == (False, war["USA"].id)


def test_bombers_may_leave_by_another_edge_hex(landings):
    """[26.1]"""
    war = AirWar(BADGER + "wp Badger air ma=300", mode="blind")
    war.launch("Badger", entry="D24")
    war.go("Badger", "B24")
    with pytest.raises(Refusal, match="B24, C24 and D24"):
        war.do("wp", "land", edge="B23")
    war.do("wp", "land", edge="B24")
    assert landings == {("B24", 20)}


@pytest.mark.parametrize(("home", "to", "end"), [("USA", "Keflavik", "E6"), ("Keflavik", "USA", "E0")])
def test_a_ferry_is_flown_between_the_edge_and_the_base(home, to, end, landings):
    """[11.5, 16.4.3.2]"""
    war = AirWar(f"{KEFLAVIK}\nnato 379th air base={home}", "nato", mode="blind")
    with pytest.raises(Refusal, match="edge hex"):
        war.do("nato", "ferry", unit="379th", to=to)
    war.do("nato", "ferry", unit="379th", to=to, entry="E0")
    war.do("nato", "land")
    assert (landings, war["379th"].base) == ({(end, 60)}, war[to].id)


def test_bombers_that_intercept_a_ship_come_on_at_the_edge():
    """[16.4.3.7, 26.1]"""
    war = AirWar(BADGER, "nato", mode="blind")
    war.spot("Frigate")
    war.go("Frigate", "D17", anyway=True)
    with pytest.raises(Refusal, match="edge hex"):
        war.do("wp", "intercept-ship", units=["Badger"], target="Frigate")
    war.do("wp", "intercept-ship", units=["Badger"], target="Frigate", entry="D24")
    assert war.marker("Badger").hex == "D24"
