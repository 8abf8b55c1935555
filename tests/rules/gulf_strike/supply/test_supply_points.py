"""Where a unit draws its Supply Points [Supply Networks]."""

import pytest

from referee.rules.gulf_strike.supply import supply_points
from tests.support.gulf import TANKS, Gulf
from tests.support.gulf_positions import painted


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
