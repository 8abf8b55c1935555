"""Hits that are typed do what they would in play."""

import pytest

from referee.engine.errors import Refusal
from referee.web.seat.importing import add_imported
from tests.support.air import as_csv
from tests.support.gulf import CARRIER, EAGLE, US_BASE, Gulf, order
from tests.support.play import Play, scenario_of


@pytest.fixture(params=["set-up", "import"])
def entered(request):
    def enter(title, rows):
        if request.param == "set-up":
            return Play(title, rows)
        play = Play(title)
        play.run(lambda t: add_imported(t, scenario_of(title, rows).units))
        return play

    return enter


@pytest.mark.parametrize(
    ("counter", "limit"),
    [("port|", 10), ("base|", 3), ("depot|", 3), ("ground|size=division", 9), ("surface|capacity=4", 4)],
)
def test_gulf_strike_units_are_eliminated_at_their_limit(entered, counter, limit):
    """[Hits]"""
    rows = (f"a|U{n}|{counter} nation=US hex=201{n} hits={limit - 1 + n}" for n in range(3))
    play = entered("gulf-strike", order(*rows))
    assert [play[f"U{n}"].lost for n in range(3)] == [False, True, True]
    assert not play["U1"].marker


@pytest.mark.parametrize(
    ("counter", "limit"),
    [("installation role=port", 8), ("adn", 4), ("base role=eab", 3), ("ground role=hq", 4), ("surface capacity=2", 2)],
)
def test_red_strike_units_are_eliminated_at_their_limit(entered, counter, limit):
    """[14.1, 14.3, 16.1.1, 16.8, 20.4.8.1]"""
    rows = "\n".join(f"nato U{n} {counter} hex=101{n} hits={limit - 1 + n}" for n in range(3))
    play = entered("red-strike", as_csv(rows))
    assert [play[f"U{n}"].lost for n in range(3)] == [False, True, True]
    assert not play["U1"].marker


def test_no_ship_is_in_a_destroyed_port_or_docks_there(entered):
    """[Hits]"""
    play = entered(
        "gulf-strike", order("a|Port|port|nation=US hex=2020 hits=10", "a|Ship|surface|nation=US hex=2020 mode=in-port")
    )
    assert not play["Ship"].in_port
    with pytest.raises(Refusal, match="no friendly port"):
        play.go_to("end").do("a", "assign-naval-modes", units=["Ship"])


def test_a_ship_is_not_moored_in_a_destroyed_port(entered):
    """[8.4]"""
    play = entered("red-strike", as_csv("nato Port installation role=port hex=1010 hits=8\nnato Ship surface hex=1010"))
    assert not play["Ship"].in_port


def test_aircraft_go_down_with_their_carrier_and_are_stranded_by_their_airbase(entered):
    """[Aircraft Carriers; Airbases; Hits]"""
    tomcat = "a|Tomcat|air|model=F-14 nation=US base=CV-63"
    play = entered("gulf-strike", order(f"{CARRIER} hits=7", tomcat, f"{US_BASE} hits=3", EAGLE))
    assert play["Tomcat"].lost
    assert play["Eagle"].is_stranded
    assert play["2010"].airfield_hits == 3


def test_the_hits_of_an_airfield_are_kept_on_its_hex():
    """[Hits]"""
    play = Gulf("a|Strip|installation|role=airfield nation=US hex=2010 capacity=3 hits=3")
    assert (play.site("2010").airfield_hits, play["Strip"].lost) == (3, False)
    play.do("a", "set-hits", unit="Strip", hits=4)
    assert (play.site("2010").airfield_hits, play["Strip"].lost) == (4, False)


@pytest.mark.parametrize(("title", "side"), [("gulf-strike", "a"), ("red-strike", "nato")])
def test_no_unit_comes_on_or_back_with_the_hits_that_eliminate_it(title, side):
    rows = f"side,name,type,capacity,hits,arrives\n{side},Jet,air,2,2,"
    with pytest.raises(Refusal, match="Jet arrives later, but would be eliminated by its 2 hits"):
        Play(title, rows + "3")
    with pytest.raises(Refusal, match="eliminate it again"):
        Play(title, rows).do(side, "restore-unit", anyway=True, unit="Jet", hits=2)


def test_a_baltic_ship_is_sinking_at_its_limit(entered):
    """[35.82]"""
    play = entered("baltic-approaches", "side,name,type,limit,hits\nnato,Hulk,surface,6,6\nnato,Lame,surface,6,5")
    assert [play[name].status for name in ("Hulk", "Lame")] == ["sinking", "crippled"]
