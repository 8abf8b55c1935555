"""The ground war and supply, with the rulebook's examples."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters.initiative import Tally
from referee.rules.gulf_strike.ground.assault_table import column
from tests.support.gulf import RIFLES, TANKS, Gulf, always, only, rolled

HEADINGS = ["1-3", "1-2", "-2", "0", "+2", "2-1", "3-1"]


def battle(*units, result=(0, 0), box=None, attackers=("Tanks",), target="Rifles", **fields):
    play = Gulf(*units, box=box or always(*result), start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target=target, units=attackers, **fields)
    return play.at("assault-1")


@pytest.mark.parametrize(
    ("attack", "defense", "heading"),
    [
        (4, 8, "1-2"),
        (3, 7, "1-3"),
        (1, 9, "1-3"),
        (5, 9, "-2"),
        (6, 7, "-2"),
        (8, 7, "0"),
        (13, 7, "+2"),
        (20, 7, "2-1"),
        (99, 1, "3-1"),
    ],
)
def test_a_ratio_picks_the_column_at_the_extremes_and_a_differential_between(attack, defense, heading):
    assert HEADINGS[column(HEADINGS, attack, defense)] == heading


def test_the_assault_die_stops_at_ten():
    box = {("assault-columns", "top", "headings"): " ".join(HEADINGS), ("assault-results", "10", "3-1"): "-/5"}
    result = rolled("assault", 9, box=box, attack=8, defense=4, shifts=4, drm=4)
    assert result == {"column": "3-1", "attacker_hits": 0, "defender_hits": 5}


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
    play.do("b", "strike", target="Tanks", dice=[10, 7, 7])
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


@pytest.mark.parametrize(("turns", "shifts", "against_us"), [(0, 5, 5), (2, 5, 5), (3, 3, 0), (5, 3, 0), (6, 1, 0)])
def test_chemicals_wear_off(turns, shifts, against_us):
    assert rolled("chemical", turns=turns) == {"shifts": shifts}
    assert rolled("chemical", turns=turns, us_only=True) == {"shifts": against_us}


@pytest.mark.parametrize("suffered", [0, 1])
def test_a_chemical_attack_costs_a_hit_first_and_never_the_last(suffered):
    """The Hit flips it, so 6 against 4 is +2. Armor shifts 2 right and chemicals 5."""
    play = battle(TANKS, RIFLES, box=only({(5, "6-1"): suffered}))
    play.set("Tanks", hits=8)
    assert "chemical" not in play.fields("a", "ground-attack")
    play.set("Tanks", hits=6)
    play.do("a", "ground-attack", chemical="Tanks", dice=[5])
    assert (play["Tanks"].hits, play["Tanks"].flipped) == (7 + suffered, True)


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


@pytest.mark.parametrize(
    ("counter", "flips", "dies"),
    [
        ("size=division", 7, 9),
        ("size=division quality=militia", 5, 6),
        ("size=brigade", 2, 3),
        ("size=battalion", 1, 1),
    ],
)
def test_hit_thresholds(counter, flips, dies):
    for hits in {flips - 1, flips, dies - 1, dies}:
        play = battle(
            TANKS,
            f"b|Rifles|ground|nation=Iran strength=4 hex=2015 formation=reconstitution {counter}",
            result=(0, hits),
        )
        play.do("a", "ground-attack", dice=[5])
        assert (play["Rifles"].flipped or play["Rifles"].lost, play["Rifles"].lost) == (hits >= flips, hits >= dies)


def test_a_declared_combat_is_resolved_when_the_segment_ends():
    play = battle(TANKS, RIFLES, result=(2, 0)).at("initiative-2")
    assert play["Tanks"].hits == 2


@pytest.mark.parametrize(("hits", "holder"), [(14, "a"), (15, "b")])
def test_the_initiative_passes_next_turn_after_fifteen_hits(hits, holder):
    second = TANKS.replace("Tanks", "More").replace("2014", "1915")
    play = battle(TANKS, second, RIFLES, result=(hits, 0), attackers=("Tanks", "More"))
    play.do("a", "ground-attack", dice=[5])
    assert play.at("assignment", 2).view().one(Turn).initiative == "a"
    assert play.at("initiative-1").view().one(Turn).initiative == holder


def test_a_division_takes_a_turn_to_reach_the_map_edge_and_then_pays_for_the_hex():
    play = Gulf(TANKS.replace("2014", "N6"), start_supply=400).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="M-06")
    with pytest.raises(Refusal, match="have 0"):
        play.do("a", "move-ground", units=["Tanks"], path="7237", in_7237="rough")
    play.at("initiative-1", 2).do("a", "move-ground", units=["Tanks"], path="7237", in_7237="rough")
    assert (play["Tanks"].hex, play["Tanks"].spent) == ("7237", 3)


def test_leaving_the_operational_map_costs_the_hex_left_and_ends_the_move():
    play = Gulf(TANKS.replace("2014", "7353"), start_supply=400).at("initiative-1")
    play.set("Tanks", ma=5)
    with pytest.raises(Refusal, match="costs 6 MP"):
        play.do("a", "move-ground", units=["Tanks"], path="7453 M8", in_7453="rough")
    play.set("Tanks", ma=8)
    play.do("a", "move-ground", units=["Tanks"], path="7453 M8", in_7453="rough")
    assert play["Tanks"].hex == "M8"
    with pytest.raises(Refusal):
        play.do("a", "move-ground", units=["Tanks"], path="M9")


def test_zones_of_control_and_interdiction():
    play = Gulf(TANKS, RIFLES).at("initiative-1")
    play.run(lambda t: t.change(play.site("2013"), interdicted=True))
    play.do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Tanks"].spent == 1 + 1 + 2
    assert not play.site("2013").interdicted
    play = Gulf(TANKS.replace("2014", "2013"), f"{RIFLES} formation=hasty-defense").at("initiative-1")
    with pytest.raises(Refusal, match="must stop in 2014"):
        play.do("a", "move-ground", units=["Tanks"], path="2014 2114")


def test_stacking_and_one_formation_a_stack():
    other = TANKS.replace("Tanks", "More").replace("2014", "2013")
    with pytest.raises(Refusal, match="6 brigades"):
        Gulf(TANKS, other).at("initiative-1").do("a", "move-ground", units=["More"], path="2014")
    play = Gulf(f"{TANKS} formation=travel", other.replace("division", "brigade")).at("initiative-1")
    with pytest.raises(Refusal, match="one formation"):
        play.do("a", "move-ground", units=["More"], path="2014")
    play.do("a", "move-ground", units=["More"], path="2014", formation="travel")
    with pytest.raises(Refusal, match="has changed formation"):
        play.do("a", "move-ground", units=["More"], formation="hasty-assault")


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


def test_breakdown_shares_hits_and_recombination_sums_them():
    play = Gulf(f"{TANKS} hits=4")
    play.do("a", "break-down", unit="Tanks", strength=4)
    assert [(play[f"Tanks/{n}"].hits, play[f"Tanks/{n}"].flipped) for n in (1, 2, 3)] == [
        (2, True),
        (1, False),
        (1, False),
    ]
    play.set("Tanks/3", hits=2)
    play.do("a", "recombine", unit="Tanks")
    assert (play["Tanks"].hits, play["Tanks"].hex) == (5, "2014")
    assert play.fields("a", "break-down")
    play.set("Tanks", flipped=True)
    assert play.fields("a", "break-down") is None


def test_a_surrounded_source_has_no_income_and_feeds_only_those_inside():
    inside, outside = (
        f"b|{name}|ground|nation=Saudi strength=2 hex={hex}" for name, hex in (("In", "0462"), ("Out", "0470"))
    )
    play = Gulf(inside, outside, start="gulf-strike-1")
    play.do("b", "set-source", who="Saudi Arabia", state="surrounded")
    play.at("assignment", 2)
    assert (play.points("Saudi Arabia"), play["In"].hits, play["Out"].hits) == (20, 0, 1)
    play.do("b", "set-source", who="Saudi Arabia", state="functioning")
    assert play.at("assignment", 3).points("Saudi Arabia") == 30


@pytest.mark.parametrize(
    ("formation", "is_enough"), [("movement-to-contact", True), ("travel", True), ("hasty-assault", False)]
)
def test_one_depot_feeds_a_cut_off_armored_division_only_in_the_cheap_formations(formation, is_enough):
    play = Gulf(f"{TANKS} formation={formation}", "a|Dump|depot|nation=USSR hex=2012")
    play.do("a", "set-supply", units=["Tanks"], line="cut", depots=["Dump"])
    play.at("assignment", 2)
    assert (play["Tanks"].hits, play["Dump"].lost) == (0 if is_enough else 1, is_enough)


def test_lack_of_supply_never_gives_the_last_hit_and_bars_attacks():
    play = Gulf(f"{TANKS} hits=8", RIFLES)
    play.do("a", "set-supply", units=["Tanks"], line="cut")
    with pytest.raises(Refusal, match="out of supply"):
        play.at("initiative-1").do("a", "declare-combat", target="Rifles", units=["Tanks"])
    assert play.at("assignment", 2)["Tanks"].hits == 8


def test_depots_cost_and_return_four_points_and_are_overrun():
    play = Gulf(TANKS, "b|HQ|ground|role=hq nation=Iran hex=3030")
    for hex in ("2013", "3030"):
        play.do("b", "build-depot", hex=hex)
    assert play.points("Iran") == 32
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Iran Depot 1"].lost
    play.at("end").do("b", "dismantle-depot", units=["Iran Depot 2"])
    assert play.points("Iran") == 36


def test_a_reconstituting_armored_division_mends_one_hit_for_four_points_and_not_from_a_depot():
    play = Gulf(f"{TANKS} hits=7 formation=reconstitution", "a|Dump|depot|nation=USSR hex=2014").at("end")
    play.set("Tanks", line="cut")
    with pytest.raises(Refusal, match="from a source"):
        play.do("a", "repair", units=["Tanks"])
    play.set("Tanks", line="source")
    before = play.points("USSR A")
    play.do("a", "repair", units=["Tanks"])
    assert (play["Tanks"].hits, play["Tanks"].flipped, play.points("USSR A")) == (6, True, before - 4)
    with pytest.raises(Refusal, match="has been repaired"):
        play.do("a", "repair", units=["Tanks"])


def test_a_river_needs_engineers_or_their_bridge():
    play = Gulf(TANKS, "a|Sappers|ground|role=engineer nation=USSR hex=2014 formation=reconstitution").at(
        "initiative-1"
    )
    with pytest.raises(Refusal, match="river"):
        play.do("a", "move-ground", units=["Tanks"], path="2015", rivers=["2015"])
    play.at("end").do("a", "build-bridge", hex="2015")
    play.at("initiative-1", 2).do("a", "move-ground", units=["Tanks"], path="2015", rivers=["2015"])
    assert play["Tanks"].hex == "2015"
    play.set("Sappers", hex="2013")
    with pytest.raises(Refusal, match="at each end"):
        play.at("end").do("a", "destroy-bridge", bridge="2014/2015")
    play.set("Sappers", hex="2014")
    play.do("a", "destroy-bridge", bridge="2014/2015")
    assert play.site("2014").bridges == ()


def test_a_truck_pays_two_points_to_load_and_takes_no_armor():
    foot, tracks = (
        f"a|{name}|ground|role={role} hex=2014" for name, role in (("Foot", "infantry"), ("Tracks", "armor"))
    )
    play = Gulf("a|Truck|ground|role=truck ma=8 hex=2014", foot, tracks).at("initiative-1")
    with pytest.raises(Refusal, match="Armor and artillery"):
        play.do("a", "load", units=["Tracks"])
    play.do("a", "load", units=["Foot"])
    play.do("a", "move-ground", units=["Truck"], path="2016")
    play.do("a", "unload")
    assert (play["Foot"].hex, play["Truck"].spent) == ("2016", 2 + 1 + 2)


@pytest.mark.parametrize(
    ("die", "terrain", "fired_on", "outcome"),
    [
        (6, "clear", False, "safe"),
        (7, "desert", False, "hit"),
        (4, "rough", False, "hit"),
        (0, "clear", False, "hit"),
        (5, "rough-desert", True, "lost"),
    ],
)
def test_paradrop_table(die, terrain, fired_on, outcome):
    assert rolled("paradrop", die, terrain=terrain, fired_on=fired_on) == {"outcome": outcome}


def test_dropped_troops_take_their_hit_and_have_half_their_allowance():
    plane = "a|Herc|air|role=transport nation=US ma=9 capacity=2 base=Field"
    play = Gulf("a|Field|base|nation=US hex=2010", plane, "a|Paras|ground|role=airborne nation=US ma=4 hex=2010")
    play.at("initiative-1").fly("a", "Herc", mission="transport", load=["Paras"], to="2020")
    assert not play.knows("b", "Paras")
    play.do("a", "unload", unit="Herc", how="drop", terrain="clear", dice=[7])
    assert (play["Paras"].hex, play["Paras"].hits) == ("2020", 1)
    with pytest.raises(Refusal, match="have 2"):
        play.do("a", "move-ground", units=["Paras"], path="2023")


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


def test_a_pursuer_attacks_again_only_the_defender_that_it_pursued():
    play = battle(TANKS, RIFLES, "b|Bystander|ground|role=hq nation=Iran hex=2115", result=(0, 1))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016")
    play.answer("a", pursue="2015")
    play.at("initiative-2")
    with pytest.raises(Refusal, match="that it pursued"):
        play.do("a", "declare-combat", target="Bystander", units=["Tanks"])
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])


@pytest.mark.parametrize(("hits", "next_holder"), [(14, "b"), (15, "a")])
def test_a_corrected_initiative_and_its_hits_decide_who_has_it_next_turn(hits, next_holder):
    play = Gulf().at("initiative-1")
    play.do("a", "set-initiative", holder="b", hits=hits)
    assert play.view("table").one(Turn).initiative == "b"
    assert play.at("initiative-1", 2).view().one(Turn).initiative == next_holder


def test_correcting_the_initiative_alone_leaves_the_hits_as_they_were():
    play = Gulf().at("initiative-1")
    play.do("umpire", "set-initiative", holder="b", hits=7)
    play.do("umpire", "set-initiative", holder="a")
    play.do("umpire", "set-initiative", holder="b")
    assert [play.view().one(Tally, side).hits for side in "ab"] == [0, 7]
