"""Contaminated hexes, and their drift [11.1.4, 18.2.3, 18.2.4]."""

import pytest

from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.fleets import position, sail
from tests.support.ground import armed, engage, nuke


def clouds(play):
    return [cloud.hex for cloud in play.view().all(Cloud)]


def dusted(*units):
    play = position(*units, phase="combat-3")
    play.run(lambda t: t.add(Cloud(side="wp", hex="1011", age=2)))
    play.do("umpire", "next-phase", dice=[1])
    play.answer("wp", hex="1010")
    return play


@pytest.mark.parametrize(("hq", "hits"), [("0101", 3), ("0404", 1)])
def test_entering_a_contaminated_hex(hq, hits):
    play = nuke(armed(phase="reaction-3"), hex="0504")
    play.set("Far HQ", hex=hq)
    play.do("nato", "move-ground", units=["Big"], hex="0504")
    assert play["Big"].hits == hits


def test_fallout_drifts_in_the_next_two_end_stages_and_then_goes():
    play = nuke(armed(), hex="0504").go_to("end").go_to("combat-3")
    play.do("umpire", "next-phase", dice=[6])
    play.answer("wp", hex="0505")
    assert (clouds(play), play["Big"].hits) == (["0505"], 3)
    play.go_to("combat-3").do("umpire", "next-phase", dice=[7])
    assert (clouds(play), play["Big"].hits) == ([], 3)


def test_spreading_fallout_stays_and_the_wind_rose_is_learned_once():
    play = nuke(armed(spreading_fallout=True), hex="2010").go_to("end").go_to("combat-3")
    play.do("umpire", "next-phase", dice=[1])
    play.answer("wp", hex="2110")
    play.go_to("combat-3").do("umpire", "next-phase", dice=[9])
    assert clouds(play) == ["2010", "2110", "2209"]


def test_a_nuclear_attack_on_the_battle_hex_poisons_the_advance_through_it():
    play = armed(defender="2")
    play.set("Blue", strength=9)
    nuke(engage(play), hex="1010").answer("wp")
    play.answer("nato", way="0h2r")
    play.answer("nato", route="0810")
    play.answer("wp", advance="0910")
    assert play["Red"].hits == 3


def test_ships_that_enter_a_contaminated_hex_take_three_hits():
    """[18.2.2]"""
    play = position("nato Oak surface 1010 capacity=5")
    play.run(lambda t: t.add(Cloud(side="wp", hex="1011")))
    sail(play, "nato", "Oak", hex="1011")
    assert play["Oak"].hits == 3


@pytest.mark.parametrize(
    ("home", "nbc", "sorties"),
    [("base 1010", "none", 0), ("base 1010", "nbc", 2), ("ground 1010 strength=9", "none", 0)],
)
def test_fallout_on_a_base_costs_the_sorties_that_were_just_reset(home, nbc, sorties):
    """[16.1.3.1, 18.2.4, 19]"""
    hq = f"nato HQ ground 0910 role=hq size=corps support={nbc}"
    play = dusted(f"nato Home {home}", hq, "nato Cobra helicopter base=Home b=4")
    assert play.go_to("supply", 2)["Cobra"].sorties == sorties
    assert play.go_to("supply", 3)["Cobra"].sorties > sorties


def test_fallout_grounds_the_aircraft_of_a_carrier():
    """[17.1.1.1, 18.2.4]"""
    play = dusted("nato Ark surface 1010 role=carrier capacity=9", "nato Cat air base=Ark aa=8 capacity=9")
    assert play.go_to("supply", 2)["Cat"].sorties == 0


@pytest.mark.parametrize(("role", "hits"), [("support", 1), ("hq", 3)])
def test_an_nbc_unit_in_their_hex_protects_ships(role, hits):
    """[15.1.3, 18.2.4]"""
    play = dusted("nato Oak surface 1010 capacity=5 mode=in-port", f"nato Decon ground 1010 role={role} support=nbc")
    assert play["Oak"].hits == hits
