"""Special forces [28, 30.26]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.fleets import allowance_left, position, sail
from tests.support.ground import is_allowed
from tests.support.play import quick_roll

PARAS = "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne"


@pytest.mark.parametrize(
    ("target", "fields", "dice", "result"),
    [
        ("lrmu", {}, [2, 3], (1, False)),
        ("lrmu", {}, [3, 4], (0, True)),
        ("hq", {"recon": "yes"}, [3, 3], (2, False)),
        ("hq", {"guarded": "yes"}, [3, 3], (0, True)),
        ("adn", {"guarded": "yes"}, [5, 3], (1, False)),
        ("installation", {}, [7, 0], (1, True)),
        ("installation", {}, [8, 1], (0, False)),
    ],
)
def test_the_raid_table(target, fields, dice, result):
    assert tuple(quick_roll("sf-raid", dice, target=target, **fields).values()) == result


def test_a_raid_kills_only_a_missile_unit_and_a_casualty_lowers_next_turns_limit():
    targets = "wp Scud ground 1020 role=missile", "wp Radar adn 1020 hits=2", "wp Far adn 1021"
    play = position(PARAS, *targets, advanced=True)
    with pytest.raises(Refusal, match="reaches 10 hexes"):
        play.do("nato", "sf-raid", target="Far", each_turn=2)
    play.do("nato", "sf-raid", target="Scud", each_turn=2, dice=[2, 4])
    play.do("nato", "sf-raid", target="Radar", recon=True, dice=[5, 1])
    with pytest.raises(Refusal, match="0 remain"):
        play.do("nato", "sf-raid", target="Radar")
    assert (play["Scud"].lost, play["Radar"].hits, allowance_left(play.go_to("supply", 2), "sf")) == (True, 3, 1)


@pytest.mark.parametrize(("dice", "found", "teams"), [([1, 6], True, 2), ([10, 7], False, 1)])
def test_reconnaissance_has_any_range_and_loses_a_team_on_seven(dice, found, teams):
    play = position(PARAS, "wp Rifles ground 4040 strength=4", advanced=True)
    play.do("nato", "sf-recon", target="Rifles", each_turn=2, dice=dice)
    assert hexmarks.reconnoitred(play.view(), play["Rifles"]) == found
    assert allowance_left(play.go_to("supply", 2), "sf") == teams


def test_spetsnaz_take_an_empty_base_and_a_casualty_costs_all_three():
    bases = (
        "nato Near base 1012 capacity=3",
        "nato Rear base 1002 capacity=3",
        "nato Eagle air aa=8 base=Near capacity=3",
    )
    play = position(*bases, "wp Tanks ground 1020 strength=8", initiative="wp", spetsnaz=True)
    play.do("wp", "seize-base", target="Near", each_turn=4, dice=[7, 4])
    while play.question("nato"):
        play.answer("nato")
    assert (play["Eagle"].base, play["Eagle"].sorties) == (play["Rear"].id, 0)
    play.do("wp", "theatre-transport", units=["Tanks"], hex="1012", each_turn=3)
    assert allowance_left(play.go_to("initiative-1", 2), "sf", "wp") == 1 and play.fields("wp", "seize-base") is None


def test_special_forces_find_a_hidden_hq_by_its_hex():
    play = position(PARAS, "wp Army ground 3030 role=hq", advanced=True, hidden_hqs=True)
    assert not play.knows("nato", "Army")
    play.do("nato", "sf-recon", hex="3030", each_turn=1, dice=[1, 1])
    assert play.knows("nato", "Army")


def test_a_raid_needs_a_supplied_unit_and_the_spetsnaz_try_once():
    bases = "nato Near base 1012 capacity=3", "nato Next base 1013 capacity=3"
    play = position(*bases, "wp Tanks ground 1020 strength=8", initiative="wp", spetsnaz=True, advanced=True)
    play.do("wp", "seize-base", target="Near", each_turn=9, dice=[8, 1])
    assert play.fields("wp", "seize-base") is None
    play.set("Tanks", supply="out")
    with pytest.raises(Refusal, match="supplied assault unit"):
        play.do("wp", "sf-raid", target="Next")


@pytest.mark.parametrize(("recon", "hits"), [(False, 0), (True, 1)])
def test_a_hardened_base_halves_a_raids_hits(recon, hits):
    """[30.6]"""
    play = position("wp Strip base 1010 capacity=4", advanced=True, hardened_bases=True)
    play.do("nato", "sf-raid", target="Strip", recon=recon, each_turn=2, dice=[1, 1])
    assert play["Strip"].hits == hits


def test_a_raids_range_is_measured_onto_the_strategic_map():
    """[22.2, 28.2]"""
    play = position(PARAS, "wp Kola base P25", advanced=True, box={("crossings", "E16", "Map edge hexes"): "0101"})
    with pytest.raises(Refusal, match="reaches 10 hexes"):
        play.do("nato", "sf-raid", target="Kola", each_turn=2)


def test_the_spetsnaz_seize_no_civil_airport():
    """[16.1.4, 30.26]"""
    bases = "nato Civil base 1012 role=airport", "nato Strip base 1013 role=eab"
    play = position(*bases, initiative="wp", spetsnaz=True)
    offered = play.fields("wp", "seize-base")["target"].choices
    assert [play.view("wp").lookup(id).name for id, _ in offered] == ["Strip"]


@pytest.mark.parametrize(("target", "reaches"), [("1001", False), ("1035", True)])
def test_a_raids_range_from_embarked_troops_is_from_their_transport(target, reaches):
    """[28.2]"""
    play = position("nato Marines ground 1010 strength=4 lift=marine", f"wp Radar adn {target}", advanced=True)
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    sail(play, "nato", "Amphibious transport", hex="1030")
    assert is_allowed(play, "nato", "sf-raid", target="Radar", each_turn=2) == reaches


@pytest.mark.parametrize("neighbour", ["adn", "base"])
def test_troops_are_flown_into_a_seized_base_whatever_else_stands_in_its_hex(neighbour):
    """[30.26]"""
    sites = "nato Near base 1012 capacity=3", f"nato Other {neighbour} 1012"
    play = position(*sites, "wp Tanks ground 1020 strength=8", initiative="wp", spetsnaz=True)
    play.do("wp", "seize-base", target="Near", each_turn=4, dice=[7, 1])
    play.answer("nato")
    play.do("wp", "theatre-transport", units=["Tanks"], hex="1012", each_turn=3)
    assert play["Tanks"].hex == "1012"
