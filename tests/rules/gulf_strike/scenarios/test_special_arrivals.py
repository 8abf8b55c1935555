"""The two reinforcements that have rules of their own: the 7th MAB, and Iran's militia brigades [Scenarios]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import geography, nations
from referee.rules.gulf_strike.counters.printed import CITIES
from referee.rules.gulf_strike.counters.units import Unit
from tests.support.gulf import Gulf
from tests.support.gulf_positions import painted

HEAD = "b|Head|supply-head|hex=S22"
REGULARS = "b|Regulars|ground|nation=Iran hex=2015"
"""With no troops entered, the militia would stay on the board too."""


def third_turn(play):
    play.run(lambda t: t.change(t.one(Turn), number=2, phase="end"))
    play.do("umpire", "next-phase")
    return play


def test_the_7th_mab_arrives_once_from_turn_3_in_a_port_that_no_enemy_watches():
    play = Gulf(HEAD, "a|Picket|surface|nation=USSR hex=4458", start="gulf-strike-1")
    assert not play.fields("b", "land-7th-mab")
    third_turn(play).spot("Picket")
    assert not play.fields("a", "land-7th-mab")
    with pytest.raises(Refusal, match="before it is at war"):
        play.do("b", "land-7th-mab", hex="1244")
    play.run(lambda t: nations.activate(t, "US"))
    with pytest.raises(Refusal, match="Picket has 4458"):
        play.do("b", "land-7th-mab", hex="4458")
    play.do("b", "land-7th-mab", hex="1244", strength=5)
    assert [play[name].hex for name in ("7th MAB", "7 Air Defense", "7th MAB Truck")] == ["1244"] * 3
    assert (play["7th MAB"].strength, play.fields("b", "land-7th-mab")) == (5, None)


@pytest.mark.parametrize("port", ["2010", "2011"])
def test_the_7th_mab_does_not_arrive_where_the_map_shows_neither_port_nor_shore(port):
    box = painted("clear: 1910-2220", "coast: 2010", "port: 2011")
    play = third_turn(Gulf(HEAD, start="gulf-strike-1", box=box))
    play.run(lambda t: nations.activate(t, "US"))
    with pytest.raises(Refusal, match="2015 has no friendly port"):
        play.do("b", "land-7th-mab", hex="2015")
    play.do("b", "land-7th-mab", hex=port)
    assert play["7th MAB"].hex == port


def test_the_7th_mab_is_lost_for_good_with_the_supply_head():
    play = Gulf(HEAD, start="gulf-strike-1")
    play.do("b", "set-hits", unit="Head", hits=3)
    play.at("assignment", 4)
    assert (play["Head"].lost, play.fields("b", "land-7th-mab")) == (False, None)


@pytest.mark.parametrize(("taken", "raised"), [(0, 16), (3, 14)])
def test_iran_raises_a_brigade_in_each_city_that_it_holds_on_turn_3_up_to_sixteen(taken, raised):
    play, lost = Gulf(REGULARS, start="gulf-strike-2"), list(CITIES)[:taken]
    play.run(lambda t: [geography.mark(t, hex, holder="a") for hex in lost])
    with pytest.raises(Refusal):
        third_turn(play).answer("b", cities=list(CITIES))
    play.answer("b", strength=2)
    militia = [unit for unit in play.view("a").all(Unit, "b") if unit.name != "Regulars"]
    assert {(unit.size, unit.quality, unit.strength) for unit in militia} == {("brigade", "militia", 2)}
    assert len({unit.hex for unit in militia} - set(lost)) == len(militia) == raised


def test_no_militia_is_raised_on_top_of_us_troops():
    play = Gulf("b|Marines|ground|nation=US hex=4555", start="gulf-strike-2").at("end", 2)
    play.do("umpire", "next-phase")
    cities = dict(play.question("b").fields[0].choices)
    assert ("4555" in cities, len(cities)) == (False, 16)


def test_a_militia_brigade_controls_the_city_in_which_it_is_raised():
    play = third_turn(Gulf(REGULARS, start="gulf-strike-2"))
    play.answer("b", cities=["4555"])
    assert play.site("4555").holder == "b"
