"""Declaring a ground combat [Ground-Ground Combat]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.ground.combats import Combat
from tests.support.gulf import RIFLES, TANKS, Gulf, always, only
from tests.support.gulf_positions import battle


def test_a_pursuer_attacks_again_only_the_defender_that_it_pursued():
    play = battle(TANKS, RIFLES, "b|Bystander|ground|role=hq nation=Iran hex=2115", result=(0, 1))
    play.do("a", "ground-attack", dice=[5])
    play.answer("b", retreat="2016")
    play.answer("a", pursue="2015")
    play.at("initiative-2")
    with pytest.raises(Refusal, match="that it pursued"):
        play.do("a", "declare-combat", target="Bystander", units=["Tanks"])
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])


FOOT = "a|Foot|ground|role=infantry nation=USSR strength=4 ma=4 hex=2017"
GUARD = (
    "b|Staff|ground|role=hq nation=Iran hex=2018",
    "b|Guard|ground|role=infantry nation=Iran strength=2 ma=8 mode=reserve hex=2015",
)


def declared(*units, attackers=("Tanks",), box=None):
    play = Gulf(*units, box=box or always(1, 0), start_supply=400).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=attackers)
    return play


@pytest.mark.parametrize("order", [{"path": "2010"}, {"formation": "hasty-defense"}])
def test_an_attacker_stays_and_keeps_its_formation_or_by_override_is_out_of_the_combat(order):
    """All declared combats are resolved [Ground-Ground Combat], and not from a defense formation [Formations]."""
    play = declared(TANKS, RIFLES)
    with pytest.raises(Refusal, match="must stay"):
        play.do("a", "move-ground", units=["Tanks"], **order)
    play.do("a", "move-ground", units=["Tanks"], anyway=True, **order)
    play.at("assault-1").do("a", "ground-attack", dice=[])
    assert play["Tanks"].hits == 0


def test_a_unit_that_moves_up_later_joins_the_one_combat_against_the_hex():
    """12 and 4 against 4 is 4-1, and armor shifts 2 right [Ground-Ground Combat]."""
    play = declared(TANKS, RIFLES, FOOT, box=only({(5, "6-1"): 12}))
    play.do("a", "move-ground", units=["Foot"], path="2016")
    play.do("a", "declare-combat", target="Rifles", units=["Foot"])
    assert len(play.view().all(Combat)) == 1
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert (play["Tanks"].lost, play["Foot"].lost) == (True, True)


def test_artillery_may_join_a_combat_though_it_cannot_start_one():
    play = declared(TANKS, RIFLES, "a|Guns|ground|role=artillery nation=USSR hex=2016", box=only({(7, "5-1"): 1}))
    play.do("a", "declare-combat", target="Rifles", units=["Guns"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1


def test_an_attacker_leaves_neither_by_truck_nor_by_air_nor_by_withdrawal():
    lifts = (
        "a|Truck|ground|role=truck nation=USSR ma=8 hex=2016",
        "a|Pad|base|nation=USSR hex=2016",
        "a|Hook|helicopter|role=transport nation=USSR ma=2 base=Pad",
    )
    play = declared(FOOT.replace("2017", "2016"), f"{RIFLES} formation=travel", *lifts, attackers=["Foot"])
    with pytest.raises(Refusal, match="must stay"):
        play.do("a", "load", unit="Truck", units=["Foot"])
    with pytest.raises(Refusal, match="must stay"):
        play.fly("a", "Hook", mission="transport", load=["Foot"])
    with pytest.raises(Refusal, match="must stay"):
        play.do("a", "withdraw", units=["Foot"], hex="2017")


def test_a_defender_in_reserve_cannot_leave_for_another_combat():
    others = ("b|Post|ground|nation=Iran hex=2016", FOOT)
    play = declared(TANKS, RIFLES, *GUARD, *others)
    play.do("a", "declare-combat", target="Post", units=["Foot"])
    with pytest.raises(Refusal, match="must stay"):
        play.at("reaction-1").do("b", "move-ground", units=["Guard"], path="2016")


def test_a_defender_does_not_follow_a_withdrawal_out_of_its_hex():
    armor = RIFLES.replace("role=infantry", "role=armor") + " formation=hasty-defense"
    play = declared(TANKS, armor, FOOT.replace("2017", "2016"))
    play.do("a", "withdraw", units=["Foot"], hex="2017", dice=[5])
    assert (play["Foot"].hex, play.question("b")) == ("2017", None)


def test_a_reserve_joins_a_combat_whose_hex_the_app_lacks():
    """12 against 4 and 2 is 2-1, and armor shifts 2 right."""
    units = (unit.rpartition(" hex=")[0] for unit in (TANKS, RIFLES, *GUARD))
    play = declared(*units, box=only({(5, "4-1"): 1})).at("reaction-1")
    play.do("b", "move-ground", units=["Guard"], join="Combat at Rifles")
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    assert play["Tanks"].hits == 1


def test_from_the_strategic_map_only_the_entry_hex_is_attacked():
    """M-06 leads to 7237 [Inter-Map Movement]."""
    tanks = TANKS.replace("2014", "M6")
    with pytest.raises(Refusal, match="does not join"):
        declared(tanks, RIFLES)
    assert declared(tanks, RIFLES.replace("2015", "7237")).view().all(Combat)


def test_a_bridge_marker_makes_a_river_hexside_clear():
    play = Gulf(TANKS, RIFLES, start_supply=400).at("initiative-1")
    play.run(lambda t: t.change(play.site("2015"), bridges=("2014",)))
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"], across=["Tanks"])
    assert not play.view().all(Combat)[0].across


@pytest.mark.parametrize(
    ("guard", "reason"), [("size=division", "6 brigades"), ("formation=hasty-defense", "one formation")]
)
def test_a_reserve_stacks_with_the_defenders_even_where_the_app_lacks_their_hex(guard, reason):
    """[Stacking; Formations]"""
    units = (unit.rpartition(" hex=")[0] for unit in (TANKS, RIFLES))
    reserves = (f"b|Guard|ground|nation=Iran mode=reserve {guard}", "b|Staff|ground|role=hq nation=Iran")
    play = declared(*units, *reserves).at("reaction-1")
    with pytest.raises(Refusal, match=reason):
        play.do("b", "move-ground", units=["Guard"], join="Combat at Rifles")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_without_hexes_a_pursuer_still_attacks_again_only_the_defender_that_it_pursued(mode):
    units = (TANKS.replace(" hex=2014", ""), RIFLES.replace(" hex=2015", ""), "b|Bystander|ground|nation=Iran")
    play = Gulf(*units, box=always(0, 1), mode=mode).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack")
    play.answer("b", retreat="1")
    play.answer("a", pursue="1")
    with pytest.raises(Refusal, match="only the defender that it pursued"):
        play.at("initiative-2").do("a", "declare-combat", target="Bystander", units=["Tanks"])
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
