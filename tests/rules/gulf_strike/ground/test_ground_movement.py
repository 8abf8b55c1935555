"""Moving ground units along a path, and changing formation [Ground Unit Movement]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.strike import ledger
from tests.support.gulf import TANKS, Gulf


def test_a_division_takes_a_turn_to_reach_the_map_edge_and_then_pays_for_the_hex():
    play = Gulf(TANKS.replace("2014", "N6"), start_supply=400).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="M-06")
    play.run(lambda t: ledger.record(t, "a", 40, "", pool="USSR C"))
    with pytest.raises(Refusal, match="did not begin the Game-Turn"):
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


def test_each_unit_of_a_stack_pays_its_own_costs_from_its_own_allowance():
    """[Ground Unit Movement] In the practice chart, rough costs armor 3 and others 2."""
    play = Gulf(TANKS, "a|Foot|ground|role=infantry ma=4 hex=2014").at("initiative-1")
    rough = dict.fromkeys(("in_2015", "in_2016", "in_2017"), "rough")
    with pytest.raises(Refusal, match="costs 6 MP, and they have 4"):
        play.do("a", "move-ground", units=["Tanks", "Foot"], path="2017", **rough)
    play.do("a", "move-ground", units=["Tanks", "Foot"], path="2016", in_2015="rough", in_2016="rough")
    assert [(play[name].hex, play[name].spent) for name in ("Tanks", "Foot")] == [("2016", 6), ("2016", 4)]


def test_a_strategic_hex_takes_the_whole_allowance_of_each_unit_of_a_stack():
    """[Ground Unit Movement]"""
    play = Gulf(TANKS.replace("2014", "N6"), "a|Foot|ground|ma=4 hex=N6").at("initiative-1")
    play.do("a", "move-ground", units=["Tanks", "Foot"], path="M6")
    assert (play["Tanks"].spent, play["Foot"].spent) == (8, 4)


def test_troops_flown_into_a_transitional_hex_wait_a_turn_to_enter_the_operational_map():
    """[Inter-Map Movement]"""
    lift = "a|Herc|air|role=transport nation=US capacity=2 ma=9 base=Home"
    play = Gulf("a|Home|base|nation=US hex=N6", lift, "a|Foot|ground|nation=US ma=4 hex=N6").at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Foot"], to="M6")
    play.do("a", "unload", unit="Herc", how="airfield")
    with pytest.raises(Refusal, match="begin the Game-Turn in M6"):
        play.do("a", "move-ground", units=["Foot"], path="7237")
    play.at("initiative-1", 2).do("a", "move-ground", units=["Foot"], path="7237")
    assert play["Foot"].hex == "7237"


@pytest.mark.parametrize(("change", "spent"), [("before", [1, 2]), ("after", [1, 1.5])])
def test_units_in_two_formations_each_pay_for_their_own(change, spent):
    foot = "ground|nation=Iran ma=8 hex=M6"
    play = Gulf(f"a|Ready|{foot}", f"a|Column|{foot} formation=travel").at("initiative-1")
    play.do("a", "move-ground", units=["Column", "Ready"], path="7237", formation="movement-to-contact", change=change)
    assert [play[name].spent for name in ("Ready", "Column")] == spent
    assert not play["Ready"].formed_in


def test_an_interdiction_marker_is_paid_for_once_since_entering_removes_it():
    play = Gulf("a|Foot|ground|ma=8 hex=2014").at("initiative-1")
    play.run(lambda t: t.change(play.site("2013"), interdicted=True))
    play.do("a", "move-ground", units=["Foot"], path="2013 2012 2013")
    assert play["Foot"].spent == 3 + 2


@pytest.mark.parametrize(("start", "end"), [("7453", "M8"), ("M6", "7237")])
def test_a_truck_takes_no_troops_that_are_out_of_supply_to_the_other_map(start, end):
    """[Special Supply Rules]"""
    play = Gulf(f"a|Truck|ground|role=truck nation=US ma=8 hex={start}", f"a|Foot|ground|nation=Oman hex={start}")
    play.at("initiative-1").do("a", "load", units=["Foot"])
    play.at("initiative-1", 2).stock("Oman", 0)
    with pytest.raises(Refusal, match="in supply in both"):
        play.do("a", "move-ground", units=["Truck"], path=end)
    play.stock("Oman", 1)
    play.do("a", "move-ground", units=["Truck"], path=end)
    assert play["Truck"].hex == end
