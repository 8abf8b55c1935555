"""Moving ground units along a path, and changing formation [Ground Unit Movement]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.strike import ledger
from tests.support.gulf import TANKS, Gulf


def test_a_division_takes_a_turn_to_reach_the_map_edge_and_then_pays_for_the_hex():
    play = Gulf(TANKS.replace("2014", "N6"), start_supply=400).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="M-06")
    play.run(lambda t: ledger.record(t, "a", 40, "", pool="USSR C"))
    with pytest.raises(Refusal, match="have 0"):
        play.do("a", "move-ground", units=["Tanks"], path="7237", in_7237="rough")
    play.at("initiative-1", 2).do("a", "move-ground", units=["Tanks"], path="7237", in_7237="rough")
    assert (play["Tanks"].hex, play["Tanks"].spent) == ("7237", 3)


def test_leaving_the_operational_map_costs_the_hex_left_and_ends_the_move():
    play = Gulf(TANKS.replace("2014", "7353"), start_supply=400).at("initiative-1")
    with pytest.raises(Refusal, match="in supply in both"):
        play.do("a", "move-ground", units=["Tanks"], path="7453 M8", in_7453="rough")
    play.run(lambda t: ledger.record(t, "a", 1, "", pool="USSR D"))
    play.set("Tanks", ma=5)
    with pytest.raises(Refusal, match="costs 6 MP"):
        play.do("a", "move-ground", units=["Tanks"], path="7453 M8", in_7453="rough")
    play.set("Tanks", ma=8)
    play.do("a", "move-ground", units=["Tanks"], path="7453 M8", in_7453="rough")
    assert play["Tanks"].hex == "M8"
    with pytest.raises(Refusal):
        play.do("a", "move-ground", units=["Tanks"], path="M9")
