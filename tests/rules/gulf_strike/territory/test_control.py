"""Who holds a hex, and what each side knows of it [Victory Conditions]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.map import map_layers
from referee.rules.gulf_strike.territory import control
from tests.support.gulf_maps import ARMOR, drawn, hidden, mapped

FRONT = drawn("control a: 1501-2510", "control b: 1511-2560")
TANKS = f"a|Tanks|ground|{ARMOR} hex=2010"


def holders(play, viewer, *hexes):
    return [map_layers.control(play.view(viewer)).get(hex) for hex in hexes]


def test_a_hex_is_held_as_painted_until_the_enemy_enters_it():
    play = mapped(FRONT, TANKS).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2011 2012")
    assert holders(play, "b", "2011", "2012", "2013") == ["a", "a", "b"]


def test_what_hidden_units_take_is_settled_in_the_end_stage_and_stays_their_secret():
    play = hidden(FRONT, TANKS).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2011 2012")
    assert control.holder(play.view(), "2011") == "b"
    play.at("end")
    assert control.holder(play.view(), "2011") == "a"
    assert [holders(play, viewer, "2011", "2012") for viewer in "ab"] == [["a", "a"], ["b", "b"]]


def test_control_is_corrected_for_all_to_see():
    play = hidden(FRONT, TANKS).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2011 2012")
    play.do("b", "correct-control", hexes="2009-2011", holder="b")
    assert holders(play.at("end"), "a", "2009", "2011") == ["b", "b"]
    with pytest.raises(Refusal, match="2610 is not on the Operational Map"):
        play.do("b", "correct-control", hexes="2610", holder="b")


def test_a_game_that_does_not_go_by_control_has_no_front():
    assert map_layers.control(mapped(drawn("control a: 2010", complete="rivers"), TANKS).view("a")) == {}


@pytest.mark.parametrize(
    ("action", "fields"),
    [("place", {"unit": "Guard", "hex": "2011"}), ("correct-control", {"hexes": "2011", "holder": "b"})],
)
def test_a_correction_that_gives_a_supply_source_back_restores_it(action, fields):
    play = mapped(drawn("supply b: 2011"), TANKS, f"b|Guard|ground|{ARMOR} nation=Iraq hex=2020").at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="2011 2010")
    assert play.nation("Iraq").source == "occupied"
    play.do("b", action, **fields)
    assert (play.nation("Iraq").source, holders(play, "a", "2011")) == ("functioning", ["b"])


def test_a_supply_source_falls_in_the_end_stage_to_a_unit_that_was_placed_in_it():
    play = mapped(drawn("supply b: 2011"), TANKS, f"b|Guard|ground|{ARMOR} nation=Iraq hex=2020").at("initiative-1")
    play.do("a", "place", unit="Tanks", hex="2011")
    assert play.nation("Iraq").source == "functioning"
    assert play.at("end").nation("Iraq").source == "occupied"
