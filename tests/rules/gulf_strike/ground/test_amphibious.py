"""Landing troops over a beach [Amphibious Landing]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.ground import amphibious
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.naval.mines import Minefield
from tests.support.gulf import RIFLES, TANKS, Gulf, always
from tests.support.gulf_positions import painted


@pytest.mark.parametrize(("result", "is_ashore", "hits"), [((1, 1), True, 1), ((1, 0), False, 2)])
def test_a_landing_needs_a_hit_or_it_stays_aboard_with_its_own_doubled(result, is_ashore, hits):
    ship, marines = (
        "a|Gator|surface|role=amph nation=US ma=3 capacity=3 hex=2014",
        "a|Marines|ground|role=marine nation=US strength=4 hex=2014",
    )
    play = Gulf(ship, marines, RIFLES, box=always(*result)).at("initiative-1")
    play.do("a", "load", units=["Marines"])
    play.do("a", "move-path", path="2015")
    play.do("a", "unload", terrain="clear")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    if is_ashore:
        play.answer("b")
        assert play["Rifles"].hex != "2015"
    assert (play["Marines"].hex == "2015", bool(play["Marines"].aboard), play["Marines"].hits) == (
        is_ashore,
        not is_ashore,
        hits,
    )


def offshore(*others, phase="initiative-1", role="marine", result=(0, 0), **options):
    """The troops are aboard, in 2015."""
    ship = "a|Gator|surface|role=amph nation=US ma=3 capacity=3 hex=2015"
    troops = f"a|Marines|ground|role={role} nation=US strength=4 ma=4 hex=3030"
    play = Gulf(ship, troops, *others, box=always(*result), start_supply=400, **options)
    play.set("Marines", hex="", aboard="surface", base=play["Gator"].id)
    return play.at(phase)


def test_frontline_marines_declare_no_combat_in_the_second_stage():
    """[Ground Unit Modes]"""
    with pytest.raises(Refusal, match="Frontline mode"):
        offshore(RIFLES, phase="initiative-2").do("a", "unload", terrain="clear")


def test_marines_change_formation_on_the_beach_whatever_the_stage_but_do_not_move():
    play = offshore(phase="initiative-2")
    play.do("a", "unload", terrain="clear")
    with pytest.raises(Refusal, match="just landed"):
        play.do("a", "move-ground", units=["Marines"], path="2016")
    play.do("a", "move-ground", units=["Marines"], formation="hasty-defense")
    assert play["Marines"].formation == "hasty-defense"


def test_a_landing_joins_an_attack_by_land_and_only_its_own_hits_are_doubled():
    play = offshore(TANKS, RIFLES, result=(2, 0))
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.do("a", "unload", terrain="clear")
    assert len(play.view().all(Combat)) == 1
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    play.answer("a", unit0=1, unit1=1)
    play.answer("a", hex="2016")
    assert (play["Tanks"].hits, play["Marines"].hits, play["Marines"].aboard) == (1, 2, "surface")
    assert (play["Tanks"].hex, play.marker("Gator").hex) == ("2014", "2016")
    assert play.points("US") < 400


def test_reserves_join_the_defense_of_a_beach():
    """[Ground-Ground Combat]"""
    guard = "b|Guard|ground|nation=Iran ma=1 mode=reserve hex=2016"
    play = offshore(RIFLES, guard, "b|HQ|ground|role=hq nation=Iran hex=2018")
    play.do("a", "unload", terrain="clear")
    play.at("reaction-1").do("b", "move-ground", units=["Guard"], path="2015")
    assert play["Guard"] in play.view().all(Combat)[0].defending(play.view())


def test_marines_take_a_beach_whose_defenders_are_gone():
    play = offshore("b|Truck|ground|role=truck nation=Iran hex=2015")
    play.do("a", "unload", terrain="clear")
    play.do("b", "set-hits", unit="Truck", hits=3)
    assert play.at("initiative-2").site("2015").holder == "a"


def test_an_amphibious_ship_that_is_underway_unloads_armor_in_a_friendly_port():
    """[Transport]"""
    with pytest.raises(Refusal, match="Only marines"):
        offshore(role="armor").do("a", "unload")
    play = offshore("a|Quay|port|nation=US hex=2015", role="armor")
    play.do("a", "unload")
    assert (play["Marines"].hex, play["Marines"].beached_in) == ("2015", 0)


def test_a_landing_that_may_not_fight_is_called_off_by_a_hidden_defender():
    play = offshore(RIFLES, phase="initiative-2", mode="blind", hidden_ground=True)
    assert not play.knows("a", "Rifles")
    play.do("a", "unload", terrain="clear")
    assert (play["Marines"].aboard, play.view().all(Combat), play.knows("a", "Rifles")) == ("surface", [], True)


def test_troops_that_land_on_the_strategic_map_fight_nobody():
    """[Political Events]"""
    play = offshore(RIFLES.replace("2015", "N6"))
    play.run(lambda t: t.change(play.marker("Gator"), hex="N6"))
    play.do("a", "unload", terrain="clear")
    assert (play["Marines"].hex, play.view().all(Combat)) == ("N6", [])


def test_only_the_landing_hex_is_open_to_bombardment_in_any_segment():
    gunboat = "b|Gunboat|surface|nation=Iran b=3 ma=3 capacity=3 hex=2014"
    jet = ("b|Field|base|nation=Iran hex=2018", "b|Jet|air|nation=Iran b=5 ma=6 capacity=3 base=Field")
    play = offshore(TANKS, RIFLES, gunboat, *jet)
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.do("a", "unload", terrain="clear")
    play.at("reaction-1").fly("b", "Jet", to="2014")
    with pytest.raises(Refusal, match="Close Air Support"):
        play.do("b", "strike", target="Tanks")
    with pytest.raises(Refusal, match="hex of an amphibious landing"):
        play.at("reaction-support-1").do("b", "naval-attack", target="Tanks")


@pytest.mark.parametrize("is_alone", [True, False])
@pytest.mark.parametrize(("mined", "is_attacked"), [("2016", True), ("2015-2016", False)])
def test_a_transport_that_stands_off_into_a_mined_hex_is_attacked(mined, is_attacked, is_alone):
    """[Mines]"""
    ships = [f"a|{name}|surface|role=amph capacity=99 hex=2015" for name in ("Gator", "Other")[: 2 - is_alone]]
    box = painted("clear: 1910-2220", "coast: 2015-2016", f"zone J9: {mined}")
    play = Gulf(*ships, box=box).at("initiative-1")
    play.run(lambda t: t.add(Minefield(side="b", hex="J9", level=9)))
    play.run(lambda t: t.then_as("a", amphibious.stand_off, ship=play["Gator"].id, beach="2015"))
    assert (play.marker("Gator").hex, "meets level 9 mines" in play.log("a")) == ("2016", is_attacked)


def trucked_to_a_beach(role, phase="initiative-1"):
    ship = "a|Gator|surface|role=amph lift=division ma=3 hex=2014"
    play = Gulf(ship, "a|Truck|ground|role=truck ma=8 hex=2014", f"a|Foot|ground|role={role} ma=4 hex=2014")
    play.set("Foot", formation="hasty-defense")
    play.at("initiative-1").do("a", "load", unit="Truck", units=["Foot"])
    play.do("a", "load", unit="Gator", units=["Truck"])
    play.do("a", "move-path", path="2015")
    play.at(phase, 2).do("a", "unload", unit="Gator", terrain="clear")
    return play


def test_a_truck_takes_no_other_troops_over_a_beach():
    with pytest.raises(Refusal, match="Only marines"):
        trucked_to_a_beach("infantry")


def test_marines_that_land_on_a_truck_do_not_move_on():
    play = trucked_to_a_beach("marine")
    play.do("a", "unload", unit="Truck")
    assert play["Foot"].formation == "movement-to-contact"
    with pytest.raises(Refusal, match="just landed"):
        play.do("a", "move-ground", units=["Foot"], path="2016")


@pytest.mark.parametrize("phase", ["initiative-1", "initiative-2"])
def test_marines_on_the_beach_are_airlifted_only_in_the_segment_of_their_mode(phase):
    """[Transport]"""
    deck = "a|LHA|surface|role=lha nation=US ma=3 capacity=3 hex=2015"
    play = offshore(deck, "a|CH-47|helicopter|role=transport nation=US ma=3 base=LHA", phase=phase)
    play.do("a", "unload", terrain="clear")
    with pytest.raises(Refusal, match="Frontline mode") if phase == "initiative-2" else nullcontext():
        play.fly("a", "CH-47", mission="transport", load=["Marines"])


def test_a_truck_on_the_beach_unloads_only_in_its_own_segment():
    """[Ground Unit Modes]"""
    with pytest.raises(Refusal, match="Frontline mode"):
        trucked_to_a_beach("marine", "initiative-2").do("a", "unload", unit="Truck")


def test_marines_that_have_just_landed_join_no_defense():
    play = offshore(TANKS.replace(" hex=2014", ""), RIFLES.replace(" hex=2015", ""), phase="reaction-3")
    play.do("b", "declare-combat", target="Tanks", units=["Rifles"])
    play.at("initiative-3").do("a", "unload", terrain="clear")
    with pytest.raises(Refusal, match="just landed"):
        play.do("a", "move-ground", units=["Marines"], join="Combat at Tanks")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("beach", ["2015", ""])
@pytest.mark.parametrize(("result", "is_ashore", "hits"), [((1, 1), True, 1), ((1, 0), False, 2)])
def test_a_landing_is_made_against_defenders_whose_hex_the_app_lacks(result, is_ashore, hits, beach, mode):
    play = offshore(RIFLES.replace(" hex=2015", ""), result=result, mode=mode)
    play.run(lambda t: t.change(play.marker("Gator"), hex=beach))
    play.do("a", "unload", terrain="clear", against=["Rifles"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    if is_ashore:
        play.answer("b")
    assert ("Retreat Rifles 1 hex" in play.log("b"), not play["Marines"].aboard) == (is_ashore, is_ashore)
    assert play["Marines"].hits == hits


def test_a_defender_is_told_that_the_hex_which_a_landing_forces_cancels_no_hit():
    play = offshore(RIFLES, result=(0, 2))
    play.do("a", "unload", terrain="clear")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert play.question("b").help.startswith("The landing forces one hex. Each further hex cancels a Hit")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("result", "stands_off"), [((2, 0), True), ((3, 1), False)])
def test_a_transport_stands_off_when_its_troops_are_eliminated_without_inflicting_a_hit(result, stands_off, mode):
    play = offshore(RIFLES, result=result, mode=mode)
    play.do("a", "unload", terrain="clear")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    play.answer("a" if stands_off else "b")
    assert (play["Marines"].lost, play.marker("Gator").hex != "2015") == (True, stands_off)


def test_the_ship_that_lands_marines_bombards_their_beach_before_its_move_ends():
    """[Naval Unit Movement]"""
    play = offshore(RIFLES)
    play.set("Gator", b=3)
    play.do("a", "unload", terrain="clear")
    play.do("a", "naval-attack", unit="Gator", target="Rifles", dice=[1])
    assert play.view().all(Combat)[0].bombarded == 1
    with pytest.raises(Refusal, match="has had its move"):
        play.at("initiative-support-1").do("a", "naval-attack", unit="Gator", target="Rifles")
