"""Moving ships [11.3]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.activations import Activations, mp_left
from tests.support.fleets import allow, hex_of, marker_of, position, sail
from tests.support.ground import is_allowed, mapped

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
BIRCH = "nato Birch surface 1010 role=sag as=5 ecm=4 capacity=3 ma=20"
CEDAR = "nato Cedar surface 1010 role=convoy ecm=2 ma=20"


@pytest.mark.parametrize(("start", "end", "cost"), [("1010", "1011", 1), ("1010", "1012", 6), ("C3", "C5", 20)])
def test_sea_coast_and_strategic_hexes(start, end, cost):
    play = position(ALDER.replace("1010", start), chart="area: 0101-2020; sea: 0101-2020; coast: 1012")
    sail(play, "nato", "Alder", hex=end)
    assert play["Alder"].mp_spent == cost


def test_land_is_refused_and_a_coastal_city_detects():
    play = position(ALDER, chart="area: 0101-2020; sea: 0101-2020; clear: 1013; city: 1011; coast: 1011")
    with pytest.raises(Refusal, match="it is land"):
        sail(play, "nato", "Alder", hex="1013")
    sail(play, "nato", "Alder", hex="1011")
    assert play.knows("wp", "Alder")


def test_blind_a_path_takes_activations_and_mps():
    play = position(ALDER, BIRCH, moves=1, mode="blind", chart="area: 0101-2040; sea: 0101-2040")
    play.run(lambda t: [t.add(t.game.kinds["ready"](side=side)) for side in t.sides])
    with pytest.raises(Refusal, match="takes 2 naval activations"):
        play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1012")
    assert not play.view("wp").all(Activations, "nato")


def test_a_side_cannot_move_ships_as_a_mere_marker():
    assert position(ALDER).fields("nato", "move-marker") is None


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_the_canal_costs_nato_two_mp_a_hex(mode):
    play = position(ALDER.replace("1010", "3222"), mode=mode)
    if mode == "table":
        sail(play, "nato", "Alder", hex="2920")
    else:
        play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="3122 3121 3020 2920", anyway=True)
    assert mp_left(play.view(), play["Alder"]) == 30 - 4 * 2


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("water", "mp"), [("coast: 3222 2920", 4), ("coast: 3222", 0), ("sea: 0101-4030", 2)])
def test_a_scenarios_map_has_the_canal_if_it_has_its_land_and_both_mouths(mode, water, mp):
    """[11.3.1]"""
    play = position(ALDER.replace("1010", "3222"), mode=mode, chart=f"area: 0101-4030; clear: 0101-4030; {water}")
    play.run(lambda t: [t.add(t.game.kinds["ready"](side=side)) for side in t.sides])
    action, to = ("sail", {"hex": "3121"}) if mode == "table" else ("move-path", {"path": "3122 3121"})
    is_allowed(play, "nato", action, marker=marker_of(play, "Alder"), **to)
    assert mp_left(play.view(), play["Alder"]) == 30 - mp


def test_blind_ships_that_leave_port_can_form_a_stack_unheard():
    play = position(*(f"{ship} mode=in-port" for ship in (ALDER, CEDAR)), mode="blind", phase="assignment")
    play.do("nato", "assign-naval-modes", units=[])
    before = play.view("wp").seq
    play.do("nato", "form-stack", marker=marker_of(play, "Cedar"))
    assert play["Alder"].marker == play["Cedar"].marker and play.view("wp").seq == before


def test_a_hawkeye_follows_its_carrier():
    play = position("nato Oak surface 1010 role=carrier capacity=6", "nato Hawkeye ewda 1010 model=E-2C")
    sail(play, "nato", "Oak", hex="1014")
    assert play["Hawkeye"].hex == "1014"


def test_only_ships_that_began_in_one_hex_move_together():
    """[11.3]"""
    play = position(ALDER, BIRCH.replace("1010", "1012"))
    sail(play, "nato", "Alder", hex="1012")
    with pytest.raises(Refusal, match="began"):
        sail(play, "nato", "Birch", "Alder", hex="1014")


@pytest.mark.parametrize(("mp", "may"), [(5, True), (4, False)])
def test_a_move_costs_no_less_than_its_shortest_way(mp, may):
    assert is_allowed(position(ALDER), "nato", "sail", hex="1015", mp=mp) == may


@pytest.mark.parametrize(("end", "cost"), [("1800", 5), ("1802", 11)])
def test_a_coastal_hex_beyond_a_change_of_map_costs_five(end, cost):
    """[11.3, 22.1]"""
    play = position(ALDER.replace("1010", "D16"), chart="area: 0100-2020; coast: 1800 1802")
    sail(play, "nato", "Alder", hex=end)
    assert play["Alder"].mp_spent == cost


@pytest.mark.parametrize(("option", "end"), [(True, "1011"), (False, "1021")])
def test_blind_a_capital_ship_is_slowed_in_the_middle_of_its_path(option, end):
    """[30.22]"""
    chart = "area: 0101-2030; sea: 0101-2030; zone Channel: 0103-2030"
    carrier = "nato Oak surface 1001 role=carrier capacity=6 ma=20"
    play = position(carrier, chart=chart, mode="blind", capital_damage=option)
    play.do("wp", "set-mine-level", zone="Channel", level=8)
    play.do("nato", "move-path", marker=marker_of(play, "Oak"), path="1021", dice=[1])
    assert (play["Oak"].hits, hex_of(play, "Oak")) == (2, end)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_ship_enters_a_neutral_hex(mode):
    play = position(ALDER, chart="area: 0101-2020; sea: 0101-2020; coast: 1011; neutral: 1011", mode=mode)
    action, to = ("sail", "hex") if mode == "table" else ("move-path", "path")
    with pytest.raises(Refusal, match="it is neutral"):
        play.do("nato", action, marker=play["Alder"].marker, **{to: "1011"})


def test_no_path_crosses_a_blocked_hexside():
    ship = "nato,Alder,surface,sag,0310,,,,,,,,30\n"
    play = mapped("sea: 0101-0520\nblocked: 0311/0312", ship, "reaction-1", mode="blind")
    allow(play, 1)
    with pytest.raises(Refusal, match="between 0311 and 0312 is blocked"):
        play.do("nato", "move-path", marker=play["Alder"].marker, path="0313")
    play.do("nato", "move-path", marker=play["Alder"].marker, path="0311 0411 0312")
    assert hex_of(play, "Alder") == "0312"
