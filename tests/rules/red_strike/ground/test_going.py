"""Moving by the painted map [2.6, 11.1-11.1.7, 15.1.2.4, 30.1]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from referee.rules.red_strike.politics.escalation import Cloud
from tests.support.ground import FIELD, mapped, one_result, options_of, order, reach_of
from tests.support.play import Play, on_map

RED = "wp,Red,ground,armor,1510,15,10,division,3 Army,,,USSR,6"
BLUE = "nato,Blue,ground,armor,1513,9,6,division,V Corps,,,US,6"
LANE = "impassable: 1401-1420 1601-1620\n"
"""It leaves the hexes 1501 to 1520 in single file."""


def costs(play, name="Red"):
    return reach_of(play, name).ways.onward()


@pytest.mark.parametrize(
    ("lines", "cost"),
    [
        ("", 1),
        ("woods: 1511", 2),
        ("woods: 1511\nriver: 1510/1511", 3),
        ("major-river: 1510/1511", 4),
        ("woods: 1511\nmajor-river: 1510/1511\nroad: 1510/1511", 0.5),
        ("woods: 1511\nrail: 1510/1511", 0.5),
        ("woods: 1511\nroad: 1511/1512\nroad: 1509/1510", 2),
        ("blocked: 1510/1511", None),
        ("sea: 1511", None),
        ("neutral: 1511", None),
    ],
)
def test_a_step_costs_its_terrain_and_river_or_half_a_point_by_road(lines, cost):
    assert costs(mapped(LANE + lines, RED)).get("1511") == cost


def test_pontoons_lower_a_rivers_cost_within_command_range():
    def crossing(hq_hex):
        hq = f"wp,HQ,ground,hq,{hq_hex},1,,army,3 Army,,pontoon,USSR,6"
        return costs(mapped(f"{LANE}major-river: 1510/1511", f"{RED}\n{hq}"))["1511"]

    assert (crossing("1506"), crossing("1505")) == (2, 4)


def test_interdiction_and_contamination_add_two_each_and_a_fallen_bridge_carries_no_road():
    play = mapped(f"{LANE}river: 1510/1511\nroad: 1508/1509/1510/1511", RED, bridges=True)
    play.run(lambda t: (hexmarks.interdict(t, "nato", "1511", 1), t.add(Cloud(hex="1509"))))
    assert (costs(play)["1509"], costs(play)["1511"]) == (0.5 + 2, 1 + 1 + 2)


def test_a_zone_of_control_stops_a_move_and_costs_two_to_leave():
    play = mapped("", f"{RED}\n{BLUE}")
    assert (costs(play)["1512"], "1513" in costs(play)) == (2, False)
    assert "1514" not in costs(play), "it is four hexes by the zone, and seven round it"
    play.set("Red", hex="1512")
    assert (costs(play)["1511"], costs(play)["1412"]) == (3, 3)


@pytest.mark.parametrize(
    ("lines", "blue", "leaving"),
    [
        ("", BLUE, 3),
        ("river: 1512/1513", BLUE, 3),
        ("major-river: 1512/1513", BLUE, 1),
        ("blocked: 1512/1513", BLUE, 1),
        ("west-berlin: 1513", BLUE, 1),
        ("", BLUE.replace("division", "brigade"), 1),
    ],
)
def test_a_zone_takes_three_re_and_crosses_no_major_river(lines, blue, leaving):
    assert costs(mapped(lines, f"{RED.replace('1510', '1512')}\n{blue}"))["1511"] == leaving


def test_out_of_supply_halves_the_reach_and_a_unit_that_may_not_move_has_none():
    play = mapped(LANE, f"{RED}\n{BLUE.replace('1513', '0505')}")
    assert max(costs(play).values()) == 6
    play.set("Red", supply="out")
    assert max(costs(play).values()) == 3
    play.do("wp", "move-ground", units=["Red"], hex="1511")
    assert (costs(play), costs(play, "Blue")) == ({}, {})
    assert "has moved" in reach_of(play, "Red").note


def test_a_move_past_the_allowance_is_refused_with_its_cost_and_can_be_overruled():
    play = mapped(f"{LANE}mountain: 1511-1512", RED)
    with pytest.raises(Refusal, match="costs 8 MP, and Red can spend 6"):
        play.do("wp", "move-ground", units=["Red"], hex="1512")
    with pytest.raises(Refusal, match="costs 8 MP, and 6 are left"):
        play.do("wp", "march", units=["Red"], path="1512")
    play.do("wp", "move-ground", units=["Red"], hex="1512", anyway=True)
    assert play["Red"].hex == "1512"


def test_the_way_goes_round_contamination_if_it_can_afford_to():
    play = mapped("road: 1510/1511/1512/1513\nwoods: 1401-1420 1601-1620", RED)
    play.run(lambda t: t.add(Cloud(hex="1511")))
    play.do("wp", "move-ground", units=["Red"], hex="1512")
    assert (play["Red"].hex, play["Red"].hits, play["Red"].flipped) == ("1512", 0, False)


def test_a_missing_cost_is_asked_for_once_and_only_if_the_way_needs_it():
    box = {("movement", "clear", "MP"): "1"}
    play = mapped(f"{LANE}woods: 1511\nrough: 1509", f"{RED}\n{RED.replace('Red', 'Rust')}", practice=False, box=box)
    assert (costs(play), "rough and woods" in reach_of(play, "Red").note) == ({}, True)
    play.do("wp", "move-ground", units=["Red"], hex="1512")
    assert "woods" in play.question("wp").title
    play.answer("wp", **{"cell:MP": "2"})
    play.do("wp", "move-ground", units=["Rust"], hex="1512")
    assert (play["Red"].hex, play["Rust"].hex, play.question("wp")) == ("1512", "1512", None)


def test_an_unpainted_hex_is_not_taken_as_clear_and_the_player_counts_a_way_over_it():
    play = mapped(f"{LANE}erase: 1511", RED)
    assert ("1511" in costs(play), "unpainted" in reach_of(play, "Red").note) == (False, True)
    play.do("wp", "move-ground", units=["Red"], hex="1512")
    assert play["Red"].hex == "1512"


def test_a_map_without_its_rivers_gives_no_reach_and_refuses_no_move():
    play = Play(on_map("red-strike", f"{FIELD}mountain: 0101-2020\ncomplete:"), order(RED)).go_to("initiative-1")
    assert (costs(play), "rivers" in reach_of(play, "Red").note) == ({}, True)
    play.do("wp", "move-ground", units=["Red"], hex="1515")
    assert play["Red"].hex == "1515"


def test_a_train_keeps_to_open_track():
    def ride(lines, hex):
        play = mapped(f"rail: {'/'.join(f'15{n:02}' for n in range(1, 21))}\n{lines}", RED)
        play.do("wp", "move-ground", units=["Red"], by="rail", capacity=9, hex=hex)
        return play["Red"].hex

    assert ride("", "1520") == "1520"
    for lines, hex in (("", "1620"), ("control nato: 1515", "1520")):
        with pytest.raises(Refusal, match="No open railroad"):
            ride(lines, hex)


FIGHT = (
    "nato,Blue,ground,armor,1010,6,4,brigade,V Corps,,,US,6\nwp,Red,ground,armor,1110,18,10,division,3 Army,,,USSR,6"
)


def declared(lines, more="", **results):
    play = mapped(lines, f"{FIGHT}\n{more}", "combat-1", box=one_result(**results))
    play.do("wp", "ground-attack", target="Blue")
    for side in ("wp", "nato"):
        play.answer(side)
    return play


@pytest.mark.parametrize(
    ("lines", "more", "column"),
    [
        ("", "", "3-1"),
        ("river: 1010/1110", "", "2-1"),
        ("woods: 1010\nmajor-river: 1010/1110", "", "1-1"),
        ("mountain: 1010\nriver: 1010/1110", "", "1-2"),
        ("river: 1010/1110", "wp,Rust,ground,armor,1111,6,4,regiment,3 Army,,,USSR,6", "4-1"),
    ],
)
def test_the_defender_has_the_better_of_its_hex_and_a_river_that_every_attacker_crosses(lines, more, column):
    assert f"The odds are {column}." in declared(lines, more).question("wp").help


def test_no_attack_crosses_a_blocked_hexside():
    with pytest.raises(Refusal, match="could not enter 1010"):
        declared("blocked: 1010/1110")


def test_only_legal_retreats_are_offered():
    play = declared("blocked: 0910/1010\nneutral: 0911", defender="R")
    play.answer("wp", dice=[5])
    play.answer("nato", **{play.question("nato").fields[0].name: options_of(play, "nato")[0]})
    assert set(options_of(play, "nato")) == {"1011", "other"}, "1009 and 1111 are in the attacker's zone"


def test_troops_aboard_a_transport_have_no_reach():
    """[11.4]"""
    play = mapped("", f"{RED}\n{RED.replace('Red', 'Lift')}")
    play.set("Red", aboard=play["Lift"].id)
    assert (costs(play), "aboard" in reach_of(play, "Red").note) == ({}, True)
