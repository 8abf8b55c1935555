import pytest

from referee.engine.errors import Refusal
from referee.engine.map import terrain
from referee.engine.map.terrain import ScenarioMap
from referee.rules.strike import paths
from tests.support.air import MISS, UNARMED, AirWar

WALL = "0825 0925 1025 1125 1225"
"""Between Drewitz and the front."""


def with_neutrals(more="", hexes=WALL, **options):
    war = AirWar(f"{UNARMED}\n{more}", **options)
    text = f"area: 0101-2040\nclear: 0101-2040\nneutral: {hexes}"
    war.run(lambda t: t.add(ScenarioMap(text=terrain.read(t.game, text).text())))
    return war


def test_no_path_enters_a_neutral_hex():
    """[1.4.1.2]"""
    war = with_neutrals(mode="blind")
    war.launch("Fitter")
    with pytest.raises(Refusal, match="1025: it is neutral"):
        war.go("Fitter", "1023")


def test_the_advanced_game_opens_neutral_air_space():
    """[23]"""
    war = with_neutrals(mode="blind", advanced=True)
    war.launch("Fitter")
    war.go("Fitter", "1025")
    assert war.marker("Fitter").hex == "1025"
    assert len(paths.flight(war.view(), "1030", "1020")) == 10


def test_no_marker_is_moved_to_a_neutral_hex():
    war = with_neutrals()
    war.launch("Fitter")
    with pytest.raises(Refusal, match="neutral"):
        war.fly("Fitter", "1025")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_neutral_hex_is_bombed_from_within_it(mode):
    war = with_neutrals(mode=mode)
    war.launch("Fitter")
    with pytest.raises(Refusal, match="neutral"):
        war.do("wp", "strike", purpose="interdiction", hex="1025")


@pytest.mark.parametrize(("action", "unit"), [("place-cap", "Fishbed"), ("place-ewda", "Mainstay")])
def test_no_aircraft_is_placed_in_a_neutral_hex(action, unit):
    war = with_neutrals("wp Mainstay ewda hex=1030", flying="")
    with pytest.raises(Refusal, match="neutral"):
        war.do("wp", action, unit=unit, hex="1025")


def test_the_app_flies_round_neutral_hexes():
    way = paths.flight(with_neutrals().view(), "1030", "1020")
    assert set(way).isdisjoint(WALL.split())
    assert (len(way), way[-1]) == (13, "1020")


def test_the_way_round_counts_against_the_range():
    war = with_neutrals("wp Fitter air ma=25")
    with pytest.raises(Refusal, match="at least 26 MP"):
        war.launch("Fitter", target="1020")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_planned_strike_goes_round_and_comes_home(mode):
    war = with_neutrals("wp Fitter air ma=26", mode=mode)
    war.do("wp", "fly-strike", hex="1023", strike=["Fitter"], escort=[], dice=[MISS])
    war.settle()
    assert not war["Fitter"].marker
    assert not war["Fitter"].lost
