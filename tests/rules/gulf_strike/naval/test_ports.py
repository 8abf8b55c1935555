"""Ships in and out of port, and their missile stocks [Naval Unit Modes; Naval Unit Supply]."""

import pytest

from referee.engine.errors import Refusal
from tests.support.gulf import CARRIER, Gulf


def test_two_fires_an_end_stage_from_the_ports_stock_and_one_repair_a_game():
    play = Gulf(f"{CARRIER} hits=2".replace("N11", "S22"), "a|Diego Garcia|port|nation=US hex=S22").at("end")
    play.set("CV-63", fired=5)
    play.do("a", "assign-naval-modes", units=["CV-63"])
    play.do("a", "reload")
    assert (play["CV-63"].fired, play["Diego Garcia"].fires - play["Diego Garcia"].fired) == (3, 8)
    with pytest.raises(Refusal, match="has not spent"):
        play.do("a", "repair", units=["CV-63"])
    play.at("end", 2).do("a", "repair", units=["CV-63"])
    assert play.at("end", 3).fields("a", "repair") is None
    play.set("Diego Garcia", hits=3)
    with pytest.raises(Refusal, match="no missiles"):
        play.do("a", "reload")
    play.do("a", "assign-naval-modes", units=[])
    assert (play["CV-63"].hits, play["CV-63"].detected) == (1, True)
