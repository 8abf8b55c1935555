"""The cheapest way by the map, and a stack's reach [Ground Unit Movement; Terrain; Zones of Control]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.territory.bridges import set_bridge
from referee.rules.strike import ledger
from tests.support.gulf import Gulf
from tests.support.gulf_maps import ARMOR, FOOT, drawn, hidden, mapped, moves, reach, river, without

TANKS, INFANTRY = f"a|Tanks|ground|{ARMOR} hex=2010", f"a|Foot|ground|{FOOT} hex=2010"
SAPPERS = "a|Sappers|ground|role=engineer ma=8 hex=2010"


def moving(start, *units, **options):
    return mapped(start, *units, **options).at("initiative-1")


def go(play, path, *names, **fields):
    play.do("a", "move-ground", units=list(names or ["Tanks"]), path=path, **fields)
    unit = play[names[0] if names else "Tanks"]
    return unit.hex, unit.spent


def test_a_destination_is_enough_and_the_form_asks_nothing_more():
    play = moving(drawn("mountain: 2011"), TANKS)
    fields = play.fields("a", "move-ground", units=["Tanks"], path="2012")
    assert [name for name, field in fields.items() if not field.hidden] == ["units", "path", "formation", "change"]
    assert go(play, "2012") == ("2012", 3)


def test_touching_hexes_are_taken_as_given():
    assert go(moving(drawn("mountain: 2011"), TANKS), "2011 2012") == ("2012", 7)


def test_a_declared_terrain_or_river_comes_before_the_map():
    assert go(moving(drawn(), TANKS), "2012", in_2011="rough", in_2012="rough") == ("2012", 6)
    assert go(moving(drawn(river(10)), TANKS), "2011", in_2011="road") == ("2011", 1)
    with pytest.raises(Refusal, match="river at 2011"):
        go(moving(drawn(), TANKS), "2012", rivers=["2011"])


def test_a_road_negates_terrain_and_bridges_a_river():
    play = moving(drawn("impassable: 2011", river(11), "road: 2010/2011 2011/2012"), TANKS)
    assert go(play, "2012") == ("2012", 2)


def test_a_river_needs_engineers_or_a_bridge_marker():
    play = moving(drawn(river(10)), TANKS, SAPPERS)
    assert "2011" not in reach(play, "Tanks")
    assert reach(play, "Tanks", "Sappers")["2011"] == 1
    with pytest.raises(Refusal, match="needs a road, a bridge or engineers"):
        go(play, "2011")
    play.run(lambda t: set_bridge(t, "2210", "2211", True))
    assert go(play, "2011") == ("2011", 5)


def test_not_even_engineers_cross_a_blocked_hexside():
    play = moving(drawn("blocked: 2010/2011"), SAPPERS)
    assert reach(play, "Sappers")["2011"] == 2
    with pytest.raises(Refusal, match="No ground unit crosses"):
        go(play, "2011 2012", "Sappers")


def test_the_way_goes_by_the_formation_that_the_units_move_in():
    """In the practice chart Travel costs 1 MP to enter, and halves the terrain."""
    assert go(moving(drawn(), TANKS), "2024", formation="travel") == ("2024", 8)


def test_interdiction_costs_two_more_except_with_engineers():
    play = moving(drawn(), TANKS, SAPPERS)
    play.run(lambda t: geography.mark(t, "2011", interdicted=True))
    assert (reach(play, "Tanks")["2011"], reach(play, "Tanks", "Sappers")["2011"]) == (3, 1)


@pytest.mark.parametrize(("formation", "beyond"), [("movement-to-contact", 3), ("hasty-defense", None)])
def test_a_fluid_zone_costs_one_to_leave_and_a_locking_one_stops(formation, beyond):
    play = moving(
        drawn("sea: 1501-1960 2101-2560", "clear: 2111"), TANKS.replace("2010", "2009"), f"b|Foe|ground|{FOOT}"
    )
    play.set("Foe", hex="2111", formation=formation)
    assert (reach(play, "Tanks")["2010"], reach(play, "Tanks").get("2011")) == (1, beyond)


def test_a_zone_crosses_a_river_only_from_a_stack_that_could():
    play = moving(
        drawn(river(10)), INFANTRY, f"b|Foe|ground|{ARMOR} hex=2011", "b|Sappers|ground|role=engineer hex=2020"
    )
    play.set("Foe", formation="hasty-defense")
    assert reach(play, "Foot")["2009"] == 1
    play.set("Sappers", hex="2011", formation="hasty-defense")
    assert reach(play, "Foot") == {}
    with pytest.raises(Refusal, match="only Withdrawal"):
        go(play, "2009", "Foot")


def test_a_mixed_stack_takes_a_way_that_each_can_afford():
    """By the desert it would cost the tanks 3 MP, and the infantry 5 of their 4."""
    start = drawn("sea: 1501-2560", "clear: 2010 2012", "rough: 2011", "desert: 2111 2112")
    play = moving(start, TANKS.replace("ma=8", "ma=4"), INFANTRY)
    assert "2012" in reach(play, "Foot", "Tanks")
    go(play, "2012", "Tanks", "Foot")
    assert (play["Tanks"].spent, play["Foot"].spent) == (4, 3)


def test_a_full_hex_is_passed_through_and_not_offered():
    crowd = [f"a|Crowd {n}|ground|{FOOT} hex=2011" for n in range(5)]
    found = reach(moving(drawn(), TANKS, *crowd), "Tanks")
    assert (found.get("2011"), found["2012"]) == (None, 2)


def test_an_unpainted_hex_is_asked_for_and_never_taken_as_clear():
    play = moving(drawn("clear: 2010 2012", ground=""), TANKS)
    assert (reach(play, "Tanks"), moves(play, "Tanks").note) == ({}, "Unpainted hexes are left out.")
    with pytest.raises(Refusal, match="Terrain in 2011"):
        go(play, "2012")
    assert go(play, "2012", in_2011="rough") == ("2012", 4)


def test_a_missing_cost_is_asked_for_only_if_the_way_needs_it_and_privately_for_hidden_units():
    box = without("terrain", "swamp")
    play = hidden(drawn("swamp: 2111 1501-2508"), TANKS, box=box, practice=False).at("initiative-1")
    assert go(play, "2112") == ("2112", 2)
    heard = play.view("b").seq
    play.do("a", "move-ground", units=["Tanks"], path="2108")
    assert play.question("a").title == "Terrain Effects Chart: terrain swamp"
    play.answer("a", **{play.question("a").fields[0].name: "2"})
    assert (play["Tanks"].hex, play["Tanks"].spent, play.view("b").seq) == ("2108", 8, heard)


def test_a_hidden_unit_changes_no_reach_and_stops_the_move_beside_it():
    play = hidden(drawn(), TANKS, f"b|Foe|ground|{FOOT} hex=2014").at("initiative-1")
    assert reach(play, "Tanks") == reach(hidden(drawn(), TANKS).at("initiative-1"), "Tanks")
    assert go(play, "2011 2012 2013 2014 2015") == ("2013", 3)


@pytest.mark.parametrize(
    ("complete", "phase", "unit", "note"),
    [
        ("roads", "initiative-1", TANKS, "rivers"),
        ("rivers roads", "end", TANKS, "Movement Segments"),
        ("rivers roads", "initiative-1", TANKS.replace(" ma=8", ""), "Movement Allowance"),
    ],
)
def test_no_reach_says_why(complete, phase, unit, note):
    found = moves(mapped(drawn(complete=complete), unit).at(phase), "Tanks")
    assert not found.ways.onward()
    assert note in found.note


def test_with_roads_unknown_the_reach_is_off_the_road_and_a_road_is_declared():
    play = moving(drawn("rough: 2011", "road: 2010/2011", complete="rivers"), TANKS)
    assert reach(play, "Tanks")["2011"] == 3
    assert "off the road" in moves(play, "Tanks").note
    assert go(play, "2011", in_2011="road") == ("2011", 1)


def test_the_books_division_leaves_the_map_by_7453_for_six_points():
    """[Inter-Map Movement]"""
    start = drawn("supply USSR: 7353", area="7250-7455", ground="rough")
    play = moving(start, f"a|Tanks|ground|{ARMOR} nation=USSR hex=7353")
    assert "M8" not in reach(play, "Tanks")
    play.run(lambda t: [ledger.record(t, "a", 40, "", pool=pool) for pool in ("USSR C", "USSR D")])
    found = moves(play, "Tanks")
    assert (found.ways.onward()["7453"], found.ways.onward()["M8"]) == (3, 6)
    play.do("a", found.action, **found.fields("M8"))
    assert play["Tanks"].hex == "M8"


def test_the_practice_game_opens_as_it_says():
    play = Gulf(start="gulf-strike-practice").at("initiative-1")
    assert go(play, "2015", "1st Red Tank") == ("2015", 1)
    assert go(play, "2112 2114", "Red Trucks") == ("2114", 1.5)
    play.do("a", "declare-combat", target="Green Militia", units=["1st Red Tank"])
    play.at("end")
    assert "Cut off" not in play.log()
    assert "cannot trace" not in play.log()
