"""Putting ground units and depots aboard transports, and taking them off [Transport]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.strike import ledger
from tests.support.gulf import Gulf

TRUCK = "a|Truck|ground|role=truck nation=USSR ma=8 hex=M6"
RIDERS = "a|Riders|ground|role=infantry nation=USSR strength=2 ma=8 hex=M6"


def aboard(*others):
    play = Gulf(TRUCK, RIDERS, *others, start_supply=400)
    play.run(lambda t: ledger.record(t, "a", 100, "stock", "", "USSR C"))
    play.set("Riders", hex="", aboard="ground", base=play["Truck"].id)
    return play.at("initiative-1")


def test_troops_that_began_the_turn_on_a_truck_in_a_transitional_hex_enter_the_operational_map():
    """[Inter-Map Movement]"""
    play = aboard()
    play.do("a", "unload", unit="Truck")
    play.do("a", "move-ground", units=["Riders"], path="7237")
    assert play["Riders"].hex == "7237"


def test_they_attack_the_mapedge_hex_too():
    play = aboard("b|Guard|ground|role=infantry nation=Iran strength=2 hex=7237")
    play.do("a", "unload", unit="Truck")
    play.do("a", "declare-combat", target="Guard", units=["Riders"])
    assert play.view().all(Combat)


def test_troops_on_a_truck_that_was_flown_to_a_transitional_hex_wait_for_the_next_turn():
    play = aboard("a|Herk|air|model=C-130 role=transport nation=USSR lift=division ma=9 hex=N6")
    play.set("Truck", hex="N6")
    play.fly("a", "Herk", mission="transport", load=["Truck"], to="M6")
    play.do("a", "unload", unit="Herk", how="airfield")
    play.do("a", "unload", unit="Truck")
    with pytest.raises(Refusal, match="did not begin the Game-Turn"):
        play.do("a", "move-ground", units=["Riders"], path="7237")


@pytest.mark.parametrize("start", ["M6", "N6"])
def test_troops_from_a_ship_enter_the_operational_map_only_if_it_began_the_turn_in_the_transitional_hex(start):
    play = aboard(f"a|Gator|surface|role=amph nation=USSR ma=3 hex={start}")
    play.set("Riders", aboard="surface", base=play["Gator"].id)
    if start != "M6":
        play.do("a", "move-path", path="M6")
    play.do("a", "unload", unit="Gator", quay=True)
    with nullcontext() if start == "M6" else pytest.raises(Refusal, match="did not begin the Game-Turn"):
        play.do("a", "move-ground", units=["Riders"], path="7237")
