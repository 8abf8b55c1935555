"""Frontline and Reserve, and when each may move [Ground Unit Modes]."""

from itertools import permutations

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.ground import combats
from referee.rules.gulf_strike.territory import ground_modes
from tests.support.gulf import RIFLES, TANKS, Gulf, only


def test_reserves_need_a_headquarters_and_react_only_into_a_combat():
    hq = "b|HQ|ground|role=hq nation=Iran reserve_capacity=1 hex=2020"
    near, far = (
        f"b|{name}|ground|nation=Iran strength=2 ma=4 hex={hex}" for name, hex in (("Near", "2016"), ("Far", "2026"))
    )
    box = only({(1, "+3"): 1})  # 7 against 4 and 2 is +1, and armor shifts 2 right.
    play = Gulf(TANKS.replace("strength=12", "strength=7"), RIFLES, hq, near, far, box=box, start_supply=400)
    for units in (["Far"], ["Near", "HQ"]):
        with pytest.raises(Refusal, match="Reserve Capacity"):
            play.do("b", "assign-reserves", units=units)
    play.do("b", "assign-reserves", units=["Near"])
    play.at("initiative-1").do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("reaction-1")
    with pytest.raises(Refusal, match="Frontline mode"):
        play.do("b", "move-ground", units=["Far"], path="2025")
    with pytest.raises(Refusal, match="only into a declared combat"):
        play.do("b", "move-ground", units=["Near"], path="2017")
    play.do("b", "move-ground", units=["Near"], path="2015")
    play.at("assault-1").do("a", "ground-attack", dice=[1])
    assert play["Tanks"].hits == 1


@pytest.mark.parametrize(
    ("unit", "is_held"),
    [("role=artillery size=division hex=2020", False), ("size=brigade hex=M6", False), ("size=brigade hex=2025", True)],
)
def test_a_reserve_counts_by_its_size_and_is_within_five_operational_hexes(unit, is_held):
    play = Gulf("b|HQ|ground|role=hq reserve_capacity=2 hex=2020", f"b|Spare|ground|{unit}")
    assert (not ground_modes.beyond_capacity(play.view(), [play["Spare"]])) == is_held


def test_a_reserve_withdraws_in_the_attackers_stage_only_into_a_combat():
    hq = "b|HQ|ground|role=hq nation=Iran hex=2018"
    play = Gulf(f"{TANKS} formation=hasty-defense", f"{RIFLES} mode=reserve", hq).at("reaction-1")
    with pytest.raises(Refusal, match="only into a declared combat"):
        play.do("b", "withdraw", units=["Rifles"], hex="2016")


def test_before_the_us_is_at_war_its_troops_move_on_the_strategic_map_alone():
    """[Scenario 1]"""
    units = (f"b|{name}|ground|nation=US ma=4 hex={hex}" for name, hex in (("Far", "N6"), ("Near", "M6")))
    play = Gulf(*units, start="gulf-strike-1").at("reaction-3")
    play.do("b", "move-ground", units=["Far"], path="M6")
    with pytest.raises(Refusal, match="before it is at war"):
        play.do("b", "move-ground", units=["Near"], path="7237")


@pytest.mark.parametrize(
    ("side", "mode", "moves", "declares"),
    [
        ("a", "frontline", {"initiative-1"}, {"initiative-1"}),
        ("a", "reserve", {"initiative-2", "initiative-3"}, {"initiative-2"}),
        ("b", "frontline", {"reaction-3"}, {"reaction-3"}),
        ("b", "reserve", {"reaction-1", "reaction-2", "reaction-3"}, {"reaction-3"}),
    ],
)
def test_each_mode_moves_and_declares_in_its_own_segments(side, mode, moves, declares):
    play = Gulf(f"{side}|Foot|ground|mode={mode} hex=2010", f"{side}|HQ|ground|role=hq hex=2011")
    allowed = {ground_modes.barred: set(), combats.barred: set()}
    for phase in play.state.game.phases:
        play.run(lambda t, id=phase.id: t.change(t.one(Turn), phase=id))
        for barred, phases in allowed.items():
            phases.update([] if barred(play.view(), play["Foot"]) else [phase.id])
    assert list(allowed.values()) == [moves, declares]


def test_reserves_are_shared_among_headquarters_in_whatever_way_holds_them_all():
    hqs = (f"b|HQ {n}|ground|role=hq reserve_capacity=1 hex={hex}" for n, hex in enumerate(("2010", "2018", "2026")))
    hexes = {"North": "2014", "South": "2022", "Third": "2014", "Fourth": "2022"}
    play = Gulf(*hqs, *(f"b|{name}|ground|hex={hex}" for name, hex in hexes.items()))
    for three in permutations(hexes, 3):
        assert not ground_modes.beyond_capacity(play.view(), [play[name] for name in three])
    assert len(ground_modes.beyond_capacity(play.view(), [play[name] for name in hexes])) == 1


def test_troops_aboard_a_ship_are_assigned_a_mode_like_any_others():
    units = ("a|Gator|surface|role=amph ma=3 hex=2014", "a|HQ|ground|role=hq hex=2013")
    play = Gulf(*units, "a|Marines|ground|role=marine mode=reserve hex=2014").at("initiative-1")
    play.do("a", "load", unit="Gator", units=["Marines"])
    play.at("assignment", 2).do("a", "assign-reserves", units=[])
    assert play["Marines"].mode == "frontline"
    play.do("a", "assign-reserves", units=["Marines"])
    play.set("HQ", hex="2030")
    assert play.at("assignment", 3)["Marines"].mode == "frontline"


def test_before_the_us_is_at_war_the_c5_brings_its_troops_to_the_strategic_map():
    """[Scenario 1; Reinforcements]"""
    galaxy = "b|C-5|air|role=transport nation=US capacity=3 ma=99"
    play = Gulf(galaxy, "b|Foot|ground|nation=US", "b|Diego|base|nation=US hex=S22", start="gulf-strike-1")
    play.at("reaction-3").do("b", "launch", mission="transport", units=["C-5"], load=["Foot"], hex="A12")
    assert play["Foot"].aboard


def test_a_headquarters_in_reserve_counts_against_its_own_capacity():
    staffs = (f"a|HQ {hex}|ground|role=hq nation=US reserve_capacity=1 hex={hex}" for hex in ("2010", "2014"))
    play = Gulf(*staffs, "a|Foot|ground|nation=US hex=2018")
    play.do("a", "assign-reserves", units=["HQ 2010", "Foot"])
    with pytest.raises(Refusal, match="Reserve Capacity"):
        play.do("a", "assign-reserves", units=["HQ 2014", "Foot"])


def test_a_reinforcement_is_in_reserve_only_once_a_headquarters_takes_it():
    play = Gulf(f"{TANKS} mode=reserve arrives=2").at("assignment", 2)
    play.do("a", "reinforce")
    assert play["Tanks"].mode == "frontline"
