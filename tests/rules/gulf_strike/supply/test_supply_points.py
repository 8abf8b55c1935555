"""Where a unit draws its Supply Points [Supply Networks]."""

import pytest

from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.supply import supply_points
from tests.support.gulf import RIFLES, TANKS, Gulf, always
from tests.support.gulf_positions import battle, painted


def test_a_soviet_unit_on_the_strategic_map_draws_on_source_d_whatever_it_drew_on_before():
    play = Gulf(TANKS.replace("2014", "7353"))
    play.do("a", "set-supply", units=["Tanks"], line="source", source="B")
    assert supply_points.pool_for(play.view(), play["Tanks"]) == "USSR B"
    play.set("Tanks", hex="M8")
    assert supply_points.pool_for(play.view(), play["Tanks"]) == "USSR D"


def test_the_supply_head_is_no_source_in_a_port_that_has_been_wrecked():
    """[Supply Networks; Hits]"""
    play = Gulf("a|Head|supply-head|hex=2010", "a|Docks|port|nation=US hex=2010", "a|Foot|ground|nation=US hex=2012")
    assert play.at("assignment", 2)["Foot"].hits == 0
    play.do("a", "set-hits", unit="Docks", hits=10)
    assert play.at("assignment", 3)["Foot"].hits == 1


@pytest.mark.parametrize(("hex", "hits"), [("2010", 0), ("2011", 0), ("2012", 0), ("2014", 1)])
def test_the_supply_head_is_no_source_inland(hex, hits):
    units = (f"a|Head|supply-head|hex={hex}", "a|Docks|port|nation=US hex=2012", "a|Foot|ground|nation=US hex=2013")
    play = Gulf(*units, box=painted("clear: 2010-2020", "coast: 2010", "port: 2011"))
    assert play.at("assignment", 2)["Foot"].hits == hits


def test_a_supply_head_that_was_surrounded_feeds_nobody_once_it_is_destroyed():
    play = Gulf("b|Head|supply-head|hex=4555", "b|Marines|ground|nation=US hex=4555", start="gulf-strike-2")
    play.do("b", "set-source", who="US", state="surrounded")
    play.do("b", "set-supply", units=["Marines"], line="inside")
    assert play.at("assignment", 2)["Marines"].hits == 0
    play.do("b", "set-hits", unit="Head", hits=3)
    assert play.at("assignment", 3)["Marines"].hits == 1


@pytest.mark.parametrize(
    ("line", "cost", "lost", "left"),
    [("source", 4, 0, 10), ("depots", 4, 1, 14), ("depots", 6, 2, 14), ("depots", 9, 2, 13)],
)
def test_a_unit_with_an_open_line_may_expend_depots_and_spare_its_source(line, cost, lost, left):
    dumps = [f"a|Dump {n}|depot|nation=USSR hex=2014" for n in (1, 2)]
    box = always(0, 0) | {("formations", "movement-to-contact", "SP, armor division"): cost}
    play = battle(TANKS, RIFLES, *dumps, box=box)
    play.stock("USSR A", 14)
    play.do("a", "set-supply", units=["Tanks"], line=line)
    play.do("a", "ground-attack", dice=[5])
    assert (play["Dump 1"].lost + play["Dump 2"].lost, play.points("USSR A")) == (lost, left)


def test_a_hit_that_a_depot_takes_in_the_end_stage_does_not_count_in_the_next_game_turn():
    """[Hits]"""
    militia, truck = "b|Militia|ground|nation=Iran quality=militia hex=2010", "b|Truck|ground|role=truck nation=US"
    box = always(0, 1) | painted("clear: 2011")
    play = Gulf(militia, f"{truck} hex=2011", "b|Dump|depot|nation=US hex=2011", start="gulf-strike-2", box=box)
    play.set("Dump", hex="", aboard="ground", base=play["Truck"].id)
    play.at("initiative-3").do("umpire", "next-phase", dice=[5, 1])
    assert play["Dump"].hits == 1
    assert play.at("assignment", 2)["Dump"].hits == 0


@pytest.mark.parametrize(("number", "pool"), [(1, "USSR D"), (2, "USSR A"), (3, "USSR A")])
def test_source_d_feeds_the_operational_map_only_in_scenario_1(number, pool):
    play = Gulf(TANKS, RIFLES.replace("Iran", "US"), start=f"gulf-strike-{number}", box=always(0, 0))
    play.run(lambda t: [nations.activate(t, name) for name in ("USSR", "US")])
    play.do("a", "set-supply", units=["Tanks"], line="source", source="D")
    before = play.at("initiative-1").points(pool)
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert play.points(pool) == before - 4
