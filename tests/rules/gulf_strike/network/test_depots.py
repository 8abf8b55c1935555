"""Building supply depots and cashing them in [Supply Networks]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import TANKS, Gulf
from tests.support.gulf_maps import FOOT, drawn, hidden, mapped


def test_depots_cost_and_return_four_points_and_are_overrun():
    play = Gulf(TANKS, "b|HQ|ground|role=hq nation=Iran hex=3030")
    for hex in ("2013", "3030"):
        play.do("b", "build-depot", hex=hex)
    assert play.points("Iran") == 32
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Iran Depot 1"].lost
    play.at("end").do("b", "dismantle-depot", units=["Iran Depot 2"])
    assert play.points("Iran") == 36


def test_after_set_up_depots_are_built_and_cashed_in_only_on_a_functioning_source():
    play = Gulf(start="gulf-strike-4")
    play.do("b", "build-depot", hex="0236")
    with pytest.raises(Refusal, match="not a Supply Source"):
        play.at("end").do("b", "build-depot", hex="0236")
    with pytest.raises(Refusal, match="not a Supply Source"):
        play.do("b", "dismantle-depot", units=["Iraq Depot 1"])
    play.do("b", "build-depot", hex="0235")
    play.do("b", "set-source", who="Iraq", state="surrounded")
    with pytest.raises(Refusal, match="not functioning"):
        play.do("b", "dismantle-depot", units=["Iraq Depot 2"])


def test_a_source_with_no_points_is_not_functioning_and_cashes_no_depot():
    """[Supply Networks]"""
    play = Gulf(start="gulf-strike-4")
    play.do("b", "build-depot", hex="0235")
    play.at("end").stock("Iraq", 0)
    with pytest.raises(Refusal, match="no Supply Points"):
        play.do("b", "dismantle-depot", units=["Iraq Depot 1"])


@pytest.mark.parametrize("nation", ["Iran", "Qatar"])
def test_no_depot_is_built_or_cashed_in_on_a_source_that_the_map_shows_surrounded(nation):
    lane = drawn("sea: 1501-1960 2101-2560", "supply a: 2005", "supply b: 2025 2040")
    ring = (f"a|Foe {hex}|ground|{FOOT} hex={hex}" for hex in ("2023", "2027"))
    play = mapped(lane, f"b|Depot|depot|nation={nation} hex=2025", *ring).at("end")
    with pytest.raises(Refusal, match="surrounded"):
        play.do("b", "build-depot", pool=nation, hex="2025")
    with pytest.raises(Refusal, match="surrounded"):
        play.do("b", "dismantle-depot", units=["Depot"])
    play.do("b", "build-depot", pool=nation, hex="2040")
    assert play.points(nation) == 396


@pytest.mark.parametrize("foes", [["2025"], ["2023", "2027"]])
def test_no_depot_is_built_on_a_source_that_hidden_units_hold_or_surround(foes):
    lane = drawn("sea: 1501-1960 2101-2560", "supply a: 2005", "supply b: 2025 2040")
    ring = (f"a|Foe {hex}|ground|{FOOT} hex={hex}" for hex in foes)
    play = hidden(lane, f"b|Guard|ground|{FOOT} nation=Iran hex=2045", *ring).at("end")
    play.do("b", "build-depot", pool="Iran", hex="2025")
    assert play.points("Iran") == 400 and not play.knows("b", "Iran Depot 1")
