"""Dropping airborne units [Paradrop Procedure]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.initiative import Tally
from tests.support.gulf import Gulf, rolled
from tests.support.gulf_positions import painted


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


def over_2020(*paras, box=None):
    plane = "a|Herc|air|role=transport lift=division nation=US ma=9 capacity=2 base=Field"
    troops = (f"a|{name}|ground|role=airborne nation=US ma=4 hex=2010" for name in paras)
    play = Gulf("a|Field|base|nation=US hex=2010", plane, *troops, box=box).at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=paras, to="2020")
    return play


def test_a_unit_lost_in_a_drop_takes_no_hits_towards_the_initiative():
    play = over_2020("Paras")
    play.do("a", "unload", unit="Herc", how="drop", terrain="rough", dice=[8])
    assert (play["Paras"].lost, play.view().one(Tally, "a").hits) == (True, 0)


def test_no_unit_that_drops_into_an_interdicted_hex_moves_on():
    """[Interdiction]"""
    play = over_2020("First", "Second")
    play.run(lambda t: t.change(play.site("2020"), interdicted=True))
    play.do("a", "unload", unit="Herc", how="drop", terrain="clear", dice=[1, 1])
    with pytest.raises(Refusal, match="just landed"):
        play.do("a", "move-ground", units=["Second"], path="2021")


def test_no_drop_into_a_country_that_keeps_the_side_out():
    """[Political Events]"""
    play = over_2020("Paras", box=painted("coast: 2020", "sector China: 2020", area="1901-2220"))
    with pytest.raises(Refusal, match="China is neutral"):
        play.do("a", "unload", unit="Herc", how="drop", terrain="clear")


def test_a_unit_that_drops_into_an_interdicted_hex_may_still_change_formation():
    """[Interdiction; Transport]"""
    play = over_2020("Paras")
    play.run(lambda t: t.change(play.site("2020"), interdicted=True))
    play.do("a", "unload", unit="Herc", how="drop", terrain="clear", dice=[1])
    play.do("a", "move-ground", units=["Paras"], formation="hasty-defense")
    assert play["Paras"].formation == "hasty-defense"


def drop_after_fire(home, sam, fired_at_in="", dropped_in="", dice=()):
    units = (
        f"a|Field|base|nation=US {home}",
        "a|Herc|air|role=transport nation=US ma=9 capacity=2 base=Field",
        f"a|Paras|ground|role=airborne nation=US ma=4 {home}",
        f"b|SAM|ground|role=air-defense nation=USSR aa=1 {sam}",
    )
    play = Gulf(*units, box={("weapon-ranges", "Soviet air defense", "AA"): 1}).at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Paras"], to=fired_at_in)
    play.spot("Herc")
    play.do("b", "anti-air", units=["SAM"], dice=[9])
    if dropped_in:
        play.do("a", "move-path", path=dropped_in)
    play.do("a", "unload", unit="Herc", how="drop", terrain="clear", dice=[])
    if play.question("b"):
        play.let_pass("b", dice=list(dice))
    return play


@pytest.mark.parametrize("where", [("", ""), ("", "hex=2020"), ("hex=2010", "", "2020")])
@pytest.mark.parametrize(("there", "hits"), [(False, 0), (True, 1)])
def test_where_a_hex_is_lacking_the_player_says_whether_fire_came_from_the_drop_hex(where, there, hits):
    play = drop_after_fire(*where)
    play.answer("a", there=there, dice=[4])
    assert play["Paras"].hits == hits


@pytest.mark.parametrize(("sam", "hits"), [("hex=2020", 1), ("hex=2019", 0)])
def test_fire_from_the_drop_hex_counts_though_the_transport_had_yet_to_enter_it(sam, hits):
    play = drop_after_fire("hex=2010", sam, "2019", "2020", dice=[4])
    assert play["Paras"].hits == hits
