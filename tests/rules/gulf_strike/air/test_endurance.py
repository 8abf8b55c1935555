"""Whether a mission has the range to land, and where [Air Unit Movement]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import endurance
from referee.rules.gulf_strike.counters.units import Marker
from tests.support.gulf import CARRIER, EAGLE, US_BASE, Gulf


@pytest.mark.parametrize(("target", "is_lost"), [("6162", False), ("6161", True)])
def test_an_a6_has_sixty_points_for_the_round_trip(target, is_lost):
    play = Gulf(CARRIER, "a|Intruder|air|model=A-6 nation=US b=7 capacity=3 ma=6 base=CV-63").at("initiative-1")
    play.do("a", "launch", units=["Intruder"], path=f"M10 L10 6167 {target}", anyway=is_lost)
    assert play.marker("Intruder").spent == 30 + is_lost
    play.do("a", "land", anyway=is_lost)
    assert play["Intruder"].lost == is_lost


def test_done_warns_of_a_flight_that_can_reach_no_base():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.do("a", "launch", mission="strike", units=["Intruder 1"], path="H14", anyway=True)
    with pytest.raises(Refusal, match="Intruder 1 needs 40 MP to land, and has 20") as refusal:
        play.do("a", "next-phase")
    assert refusal.value.overridable
    assert not play["Intruder 1"].lost


def test_a_launch_with_no_way_back_is_warned_of():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    launch = {"mission": "strike", "units": ["Intruder 1"], "path": "H14"}
    assert "cannot return from H14" in play.fields("a", "launch", **launch)["path"].help
    with pytest.raises(Refusal, match="needs 40 MP to land, and has 20") as refusal:
        play.do("a", "launch", **launch)
    assert refusal.value.overridable
    assert not play["Intruder 1"].sorties


def test_a_later_move_with_no_way_back_is_warned_of():
    play = Gulf(US_BASE, EAGLE).at("initiative-1")
    play.fly("a", "Eagle", to="2040")
    with pytest.raises(Refusal, match="needs 31 MP to land, and has 29"):
        play.do("a", "move-path", path="2041")


@pytest.mark.parametrize("lands", [True, False])
def test_a_flight_that_cannot_get_home_lands_at_a_base_that_it_can_reach(lands):
    play = Gulf(US_BASE, EAGLE, "a|Far|base|nation=US hex=2060").at("initiative-1")
    play.fly("a", "Eagle", to="2050")
    if lands:
        play.do("a", "land")
    play.at("initiative-2")
    assert (play["Eagle"].lost, play["Eagle"].base) == (False, play["Far"].id)


def test_a_depot_in_range_is_somewhere_to_land():
    """[Mobile Supply Points]"""
    harrier = "a|Harrier|air|model=AV-8B nation=US b=5 capacity=3 ma=1 base=Home"
    play = Gulf(US_BASE, harrier, "a|Dump|depot|nation=US hex=2019", mobile_supply=True).at("initiative-1")
    play.fly("a", "Harrier", to="2018")
    assert play.at("initiative-2")["Harrier"].base == play["Dump"].id


def test_a_transport_does_not_spend_its_last_point_to_reach_a_drop_zone():
    """It would be eliminated before the drop."""
    herc = "a|Herc|air|model=C-130 role=transport nation=US lift=brigade capacity=3 ma=1 base=Home"
    play = Gulf(US_BASE, herc, "a|Paras|ground|role=airborne nation=US strength=2 ma=4 hex=2010").at("initiative-1")
    play.do("a", "launch", mission="transport", units=["Herc"], load=["Paras"], path="2017")
    with pytest.raises(Refusal, match="eliminated"):
        play.do("a", "move-path", path="2018")


@pytest.mark.parametrize(
    ("counter", "is_taken"),
    [("mpa|model=P-3 nation=US", False), ("air|model=F-14 nation=Iran", False), ("air|model=F-14 nation=US", True)],
)
def test_only_a_type_that_bears_a_carriers_number_is_diverted_to_one_or_put_there(counter, is_taken):
    """[Aircraft Carriers]"""
    play = Gulf(CARRIER, "a|Home|base|nation=US hex=M10", f"a|Flyer|{counter} ma=9 base=Home")
    haven = endurance.refuge(play.view(), [play["Flyer"]], Marker(side="a", hex="M10"))
    assert bool(haven) == is_taken
    with nullcontext() if is_taken else pytest.raises(Refusal, match="cannot fly from CV-63"):
        play.do("a", "edit-unit", unit="Flyer", base="CV-63")
