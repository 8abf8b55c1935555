"""Building supply depots and cashing them in [Supply Networks]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import TANKS, Gulf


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
