"""Losses after an assault, with retreat and pursuit [Retreat; Pursuit]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.rules.strike import ledger
from tests.support.gulf import RIFLES, TANKS, Gulf, always
from tests.support.gulf_positions import battle, painted


@pytest.mark.parametrize(("quality", "most"), [("militia", 1), ("line", 2), ("elite", 3)])
def test_each_hex_of_retreat_cancels_a_hit_and_the_attacker_may_pursue(quality, most):
    play = battle(TANKS, f"{RIFLES} quality={quality}", result=(0, 4))
    play.do("a", "ground-attack", dice=[5])
    ways = [value for value, _ in play.question("b").fields[0].choices]
    assert max(len(way.split()) for way in ways) == most
    path = ["2016", "2017", "2018"][:most]
    play.answer("b", retreat=" ".join(path))
    assert (play["Rifles"].hits, play["Rifles"].hex) == (4 - most, path[-1])
    play.answer("a", pursue=["2015", *path][-2])
    assert play["Tanks"].hex == ["2015", *path][-2]
    play.at("initiative-2").do("a", "declare-combat", target="Rifles", units=["Tanks"])


def test_retreat_costs_a_hit_in_a_fluid_zone_and_cannot_enter_a_locking_one():
    flank = "a|Flank|ground|role=infantry nation=USSR strength=2 hex=2017"
    play = battle(TANKS, RIFLES, flank, result=(0, 2))
    play.do("a", "ground-attack", dice=[5])
    assert dict(play.question("b").fields[0].choices)["2016"].endswith("2 Hits")
    play = battle(TANKS, RIFLES, f"{flank} formation=deliberate-defense", result=(0, 2))
    play.do("a", "ground-attack", dice=[5])
    assert not any("2016" in way for way, _ in play.question("b").fields[0].choices)


def test_deliberate_defense_cannot_retreat_and_spare_hits_carry_the_pursuit():
    play = battle(TANKS, RIFLES.replace("division", "brigade") + " formation=deliberate-defense", result=(0, 5))
    play.do("a", "ground-attack", dice=[5])
    assert play["Rifles"].lost
    ways = dict(play.question("a").fields[0].choices)
    assert "2016" in ways
    assert "2017" not in ways


def test_no_retreat_is_offered_that_only_support_units_would_live_to_make():
    brigade = RIFLES.replace("division", "brigade") + " hits=2"
    play = battle(TANKS, brigade, "b|Staff|ground|role=hq nation=Iran hex=2015", result=(0, 3))
    play.do("a", "ground-attack", dice=[5])
    assert (play.question("b"), play["Rifles"].lost, play["Staff"].hits) == (None, True, 2)


def test_the_retreats_offered_do_not_show_a_hidden_enemy():
    offers = []
    for hex in ("4040", "2017"):
        lurker = f"a|Lurker|ground|nation=USSR hex={hex}"
        play = Gulf(TANKS, RIFLES, lurker, box=always(0, 2), mode="blind", hidden_ground=True).at("initiative-1")
        play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
        play.at("assault-1").do("a", "ground-attack")
        offers.append(play.question("b").fields[0].choices)
    assert offers[0] == offers[1]
    play.answer("b", retreat="2016 2017")
    assert play.knows("b", "Lurker")
    assert (play["Rifles"].hex, play["Rifles"].hits) == ("2015", 0)
    assert "2016 2017" not in dict(play.question("b").fields[0].choices)


def test_no_unit_retreats_or_moves_off_the_map():
    play = Gulf(TANKS, RIFLES, box=always(0, 1) | painted(area="2010-2115"), start_supply=400).at("initiative-1")
    with pytest.raises(Refusal, match="1914 is off the map"):
        play.do("a", "move-ground", units=["Tanks"], path="1914")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack")
    # Its one neighbour on the map but 2014 is 2115, next to the attacker.
    assert [way for way, _ in play.question("b").fields[0].choices] == ["stand", "2115"]


def test_elite_units_that_attack_support_units_may_slip_away_unhurt_and_then_do_not_pursue():
    play = battle(f"{TANKS} quality=elite", "b|Rifles|ground|role=hq nation=Iran hex=2015", result=(0, 5))
    play.do("a", "ground-attack", dice=[5])
    play.answer("a", retreat="2013 2012 2011")
    assert (play["Tanks"].hex, play["Tanks"].hits, play["Rifles"].lost) == ("2011", 0, True)
    assert not play.question("a")


def test_a_pursuit_does_not_end_on_a_stack_in_another_formation():
    """[Formations]"""
    friend = "a|Friend|ground|nation=USSR formation=hasty-defense hex=2016"
    play = battle(TANKS, RIFLES.replace("division", "battalion"), friend, result=(0, 6))
    play.do("a", "ground-attack", dice=[5])
    with pytest.raises(Refusal, match="one formation"):
        play.answer("a", pursue="2016")
    assert (play["Tanks"].hex, play.question("a").title) == ("2014", "Pursue?")
    play.submit("a", play.question("a").id, anyway=True, pursue="2016")
    assert play["Tanks"].hex == "2016"


FOOT = "a|Foot|ground|role=infantry nation=USSR size=division strength=4 hex=2014"


def _after_retreat(*units, box=None):
    play = battle(TANKS, RIFLES, *units, box=always(0, 2) | (box or {}), attackers=("Tanks", "Foot"))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016 2017")
    return play


def test_infantry_pursues_where_the_armor_beside_it_cannot():
    play = _after_retreat(FOOT, box=painted("swamp: 2016") | {("terrain", "swamp", "armor MP"): "0"})
    with pytest.raises(Refusal, match="cannot enter 2016"):
        play.answer("a", pursue="2016", units=["Tanks"])
    play.answer("a", pursue="2016", units=["Foot"])
    assert (play["Foot"].hex, play["Tanks"].hex, play.question("a")) == ("2016", "2014", None)


def test_two_divisions_that_cannot_stack_pursue_to_a_hex_each():
    play = _after_retreat(FOOT.replace("2014", "2115"))
    play.answer("a", pursue="2016", units=["Tanks"], others=True)
    play.answer("a", pursue="2015")
    assert (play["Tanks"].hex, play["Foot"].hex) == ("2016", "2015")


@pytest.mark.parametrize(("hexes", "is_adjacent"), [("1", False), ("2", True)])
def test_without_hexes_only_a_pursuer_that_keeps_up_attacks_again(hexes, is_adjacent):
    play = battle(TANKS.replace(" hex=2014", ""), RIFLES.replace(" hex=2015", ""), result=(0, 2))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2")
    play.answer("a", pursue=hexes)
    with nullcontext() if is_adjacent else pytest.raises(Refusal, match="Frontline"):
        play.at("initiative-2").do("a", "declare-combat", target="Rifles", units=["Tanks"])


@pytest.mark.parametrize("points", [0, 4])
def test_a_pursuit_on_to_the_operational_map_needs_supply_there(points):
    play = battle(TANKS.replace("2014", "M6"), RIFLES.replace("2015", "7237"), result=(0, 1))
    play.run(lambda t: ledger.record(t, "a", points, "", pool="USSR C"))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="7236")
    with nullcontext() if points else pytest.raises(Refusal, match="in supply in both"):
        play.answer("a", pursue="7237")


@pytest.mark.parametrize("by", ["2016", "2116"])
def test_the_defender_chooses_its_way_and_the_pursuit_follows_it(by):
    play = battle(TANKS, RIFLES, result=(0, 2))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat=f"{by} 2117")
    play.answer("a", pursue=by)
    assert (play["Rifles"].hex, play["Tanks"].hex) == ("2117", by)


@pytest.mark.parametrize(("by", "is_overrun"), [("2016", True), ("2116", False)])
def test_a_pursuit_past_an_eliminated_unit_chooses_its_way(by, is_overrun):
    brigade = RIFLES.replace("division", "brigade") + " formation=deliberate-defense"
    play = battle(TANKS, brigade, "b|Dump|depot|nation=Iran hex=2016", result=(0, 6))
    play.do("a", "ground-attack", dice=[5])
    play.answer("a", pursue="2117")
    play.answer("a", way=f"2015 {by} 2117")
    assert (play["Tanks"].hex, play["Dump"].lost) == ("2117", is_overrun)


def test_without_hexes_two_divisions_still_do_not_pursue_into_one():
    """[Stacking]"""
    units = (unit.rpartition(" hex=")[0] for unit in (TANKS, FOOT, RIFLES))
    play = battle(*units, result=(0, 2), attackers=("Tanks", "Foot"))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2")
    with pytest.raises(Refusal, match="the limit is 5"):
        play.answer("a", pursue="2", units=["Tanks", "Foot"])
    assert not play["Tanks"].pursued_in
    play.answer("a", pursue="2", units=["Tanks"], others=True)
    assert [way for way, _ in play.question("a").fields[0].choices] == ["stand", "1"]


def test_engineers_that_the_hits_eliminate_open_no_terrain_to_a_retreat():
    sappers = "b|Sappers|ground|role=engineer nation=Iran size=battalion hex=2015"
    closed = {("terrain", "mountain", "other MP"): "0", ("terrain", "mountain", "MP with engineers"): "4"}
    play = battle(TANKS, RIFLES, sappers, box=always(0, 2) | painted("mountain: 2016") | closed)
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016")
    with pytest.raises(Refusal, match="cannot enter 2016"):
        play.answer("b", unit0=0, unit1=1)
    play.answer("b", unit0=1, unit1=0)
    assert play["Rifles"].hex == play["Sappers"].hex == "2016"


def test_artillery_pursues_to_a_hex_of_its_own():
    guns = "a|Guns|ground|role=artillery nation=USSR hex=2014"
    play = battle(TANKS, RIFLES, guns, result=(0, 2), attackers=("Tanks", "Guns"))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016 2017")
    play.answer("a", pursue="2016", units=["Tanks"], others=True)
    play.answer("a", pursue="2015")
    assert (play["Tanks"].hex, play["Guns"].hex) == ("2016", "2015")


def stormed(*others, hits):
    """Marines land in 2015, and Tanks attack it too if they are there."""
    ship = "a|Gator|surface|role=amph nation=US ma=3 capacity=3 hex=2015"
    play = Gulf(ship, "a|Marines|ground|role=marine nation=US hex=3030", *others, box=always(0, hits), start_supply=400)
    play.set("Marines", hex="", aboard="surface", base=play["Gator"].id)
    play.at("initiative-1").do("a", "unload", terrain="clear")
    if TANKS in others:
        play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    return play


def test_an_airbase_that_alone_defends_a_beach_cannot_leave_it_and_is_lost():
    play = stormed("b|Field|base|nation=Iran hex=2015", hits=1)
    assert (play.question("b"), play["Field"].lost, play["Marines"].hex) == (None, True, "2015")


def test_an_airbase_is_lost_when_the_support_unit_beside_it_does_not_live_to_leave_the_beach():
    play = stormed("b|Field|base|nation=Iran hex=2015", "b|Staff|ground|role=hq nation=Iran hits=2 hex=2015", hits=1)
    play.answer("b", retreat="2016")
    play.answer("b", **{field.name: int(field.label == "Staff") for field in play.question("b").fields})
    assert (play["Staff"].lost, play["Field"].lost) == (True, True)


def test_a_retreat_from_a_beach_cancels_no_hit_unless_an_assault_unit_lives_to_make_it():
    brigade = RIFLES.replace("division", "brigade")
    play = stormed(brigade, "b|Staff|ground|role=hq nation=Iran hex=2015", hits=4)
    assert {len(way.split()) for way, _ in play.question("b").fields[0].choices} == {1}


def test_a_fluid_zone_that_an_eliminated_defender_never_entered_adds_nothing_to_the_pursuit():
    play = stormed(TANKS, RIFLES.replace("division", "brigade"), hits=3)
    play.answer("b", retreat=next(way for way, label in play.question("b").fields[0].choices if "4 Hits" in label))
    assert (play["Rifles"].lost, play.question("a")) == (True, None)


@pytest.mark.parametrize(("quality", "may_slip"), [("line", False), ("elite", True)])
def test_attackers_slip_away_only_if_their_artillery_is_elite_too(quality, may_slip):
    guns = f"a|Guns|ground|role=artillery nation=USSR quality={quality} hex=2014"
    staff = "b|Rifles|ground|role=hq nation=Iran hex=2015"
    play = battle(f"{TANKS} quality=elite", guns, staff, result=(1, 0), attackers=("Tanks", "Guns"))
    play.do("a", "ground-attack", dice=[5])
    assert (bool(play.question("a")), play["Tanks"].hits) == (may_slip, 0 if may_slip else 1)


@pytest.mark.parametrize(("size", "hits"), [("battalion", 3), ("brigade", 4)])
def test_a_defender_that_no_retreat_from_a_beach_would_save_is_not_asked_for_a_hex(size, hits):
    play = stormed(RIFLES.replace("division", size), hits=hits)
    assert (play.question("b"), play["Rifles"].lost, play["Marines"].hex) == (None, True, "2015")
