"""Resolving a declared combat [Ground-Ground Combat; Chemical Warfare; Amphibious Landing]."""

import pytest

from tests.support.gulf import RIFLES, TANKS, Gulf, only
from tests.support.gulf_positions import battle


@pytest.mark.parametrize(("has_battery", "heading"), [(False, "+4"), (True, "+2")])
def test_every_shift_and_addition_is_applied(has_battery, heading):
    """12, halved by the river, against 4 is +2. Armor shifts 2 right and their artillery 2 left; ours adds 2."""
    guns = "a|Guns|ground|role=artillery nation=USSR hex=2014"
    theirs = ["b|Battery|ground|role=artillery nation=Iran hex=2015"] if has_battery else []
    box = only({(3 + 2, heading): 1})
    play = battle(TANKS, guns, RIFLES, *theirs, box=box, attackers=("Tanks", "Guns"), across=("Tanks",))
    play.do("a", "ground-attack", dice=[3])
    assert play["Tanks"].hits == 1


def test_close_air_support_counts_each_successful_strike_for_the_attacker_and_once_for_the_defender():
    air = [
        f"{s}|{n}|air|b=6 capacity=3 nation={c} base=Base_{s}"
        for s, c in (("a", "USSR"), ("b", "Iran"))
        for n in (f"{s}1", f"{s}2")
    ]
    play = Gulf(
        TANKS,
        RIFLES,
        "a|Base a|base|nation=USSR",
        "b|Base b|base|nation=Iran",
        *air,
        box=only({(1 + 2 + 2, "3-1"): 1}),  # 12 against 4, 2 right for armor and 2 left for their air support.
        start_supply=400,
    )
    play.at("initiative-1").do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("reaction-support-1").fly("b", "b1", "b2")
    play.do("b", "strike", target="Tanks")
    play.let_pass("a", dice=[10, 7, 7])
    play.at("initiative-support-1").fly("a", "a1", "a2")
    play.do("a", "strike", target="Rifles")
    play.let_pass("b", dice=[10, 7, 7])
    bombed = play["Tanks"].hits
    play.at("assault-1").do("a", "ground-attack", dice=[1])
    assert play["Tanks"].hits == bombed + 1


def test_both_sides_pay_and_a_defender_out_of_supply_is_halved_upwards():
    """12 against 3 is 4-1, and armor shifts 2 right."""
    play = battle(TANKS, RIFLES.replace("strength=4", "strength=5"), box=only({(5, "6-1"): 1}))
    play.do("b", "set-supply", units=["Rifles"], line="cut")
    before = play.points("USSR A")
    play.do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1
    assert (play.points("USSR A"), play.points("Iran")) == (before - 4, 400)


def test_support_units_alone_defend_with_one():
    support = [
        f"b|{name}|ground|role={role} nation=Iran strength=1 hex=2015"
        for name, role in (("Rifles", "hq"), ("SAM", "air-defense"))
    ]
    play = battle(TANKS, *support, box=only({(5, "14-1"): 1}))  # 12 against 1, and 2 right for armor.
    play.do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1


@pytest.mark.parametrize("suffered", [0, 1])
def test_a_chemical_attack_costs_a_hit_first_and_never_the_last(suffered):
    """The Hit flips it, so 6 against 4 is +2. Armor shifts 2 right and chemicals 5."""
    play = battle(TANKS, RIFLES, box=only({(5, "6-1"): suffered}))
    play.set("Tanks", hits=8)
    assert "chemical" not in play.fields("a", "ground-attack")
    play.set("Tanks", hits=6)
    play.do("a", "ground-attack", chemical="Tanks", dice=[5])
    assert (play["Tanks"].hits, play["Tanks"].flipped) == (7 + suffered, True)


def test_a_declared_combat_is_resolved_when_the_segment_ends():
    play = battle(TANKS, RIFLES, result=(2, 0)).at("initiative-2")
    assert play["Tanks"].hits == 2


def test_one_depot_feeds_two_brigades_in_one_combat():
    """Its 4 points are used at once [Supply]. 12 against 3 and 3 is 2-1, and armor shifts 2 right."""
    brigades = [f"b|{name}|ground|nation=Iran strength=3 hex=2015" for name in ("Rifles", "More")]
    play = battle(TANKS, *brigades, "b|Dump|depot|nation=Iran hex=2015", box=only({(5, "4-1"): 1}))
    play.do("b", "set-supply", units=["Rifles", "More"], line="cut")
    play.do("a", "ground-attack", dice=[5])
    assert (play["Tanks"].hits, play["Dump"].lost) == (1, True)


def test_a_depot_makes_up_what_the_source_lacks():
    """[Supply]"""
    cost = {("formations", "movement-to-contact", "SP, armor division"): 6}
    play = battle(TANKS, RIFLES, "a|Dump|depot|nation=USSR hex=2014", box=only({(5, "5-1"): 1}) | cost)
    play.stock("USSR A", 3)
    play.do("a", "ground-attack", dice=[5])
    assert (play["Tanks"].hits, play["Dump"].lost, play.points("USSR A")) == (1, True, 1)


def test_a_soviet_artillery_division_may_use_chemicals():
    guns = "a|Guns|ground|role=artillery size=division nation=USSR hex=2016"
    play = battle(TANKS.replace("division", "regiment"), guns, RIFLES, attackers=("Tanks", "Guns"))
    play.do("a", "ground-attack", chemical="Guns", dice=[5])
    assert play["Guns"].hits == 1


def test_a_headquarters_does_not_take_the_points_that_would_supply_the_division_beside_it():
    """The division needs all 3. 12 against 4 is 3-1, and armor shifts 2 right [Ground Unit Supply]."""
    staff = "b|Corps|ground|role=hq nation=Iran hex=2015"
    play = battle(TANKS, staff, RIFLES, box=only({(5, "5-1"): 1}))
    play.stock("Iran", 3)
    play.do("a", "ground-attack", dice=[5])
    assert (play["Tanks"].hits, play.points("Iran")) == (1, 0)


def test_support_units_alone_defend_with_their_own_troop_quality():
    """12 against 1, then 2 right for armor and, by the practice matrix, 1 left for Line against Elite."""
    play = battle(TANKS, "b|Rifles|ground|role=hq quality=elite nation=Iran hex=2015", box=only({(5, "13-1"): 1}))
    play.do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1


def test_without_hexes_the_supply_that_a_combat_takes_is_logged_under_the_defenders_name():
    play = battle(TANKS.replace(" hex=2014", ""), RIFLES.replace(" hex=2015", ""))
    play.do("a", "ground-attack")
    assert "Tanks in the combat at Rifles" in play.log()
