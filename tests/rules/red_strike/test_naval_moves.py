"""Activations, movement, modes and interception [11.3, 17.2, 17.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.activations import Activations, mp_left, remaining
from tests.support.fleets import allow, detect, hex_of, marker_of, points, position, sail, supply
from tests.support.play import quick_roll

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
BIRCH = "nato Birch surface 1010 role=sag as=5 ecm=4 capacity=3 ma=20"
CEDAR = "nato Cedar surface 1010 role=convoy ecm=2 ma=20"
FLINT = "wp Flint surface 1016 role=sag as=6 b=3 ecm=4 capacity=4 ma=30"


@pytest.mark.parametrize(("die", "units"), [(1, 1), (2, 1), (3, 2), (9, 5), (0, 5)])
def test_activations_are_half_a_die_rounded_up(die, units):
    assert quick_roll("naval-activation", [die]) == {"units": units}


def test_each_ship_of_a_stack_takes_an_activation_and_the_enemy_cannot_count_them():
    play = position(ALDER, BIRCH, CEDAR, moves=2)
    with pytest.raises(Refusal, match="takes 3 naval activations, and you have 2"):
        sail(play, "nato", "Alder", "Birch", "Cedar", hex="1012")
    sail(play, "nato", "Alder", "Birch", hex="1012")
    assert (hex_of(play, "Alder"), hex_of(play, "Cedar"), remaining(play.view(), "nato")) == ("1012", "1010", 0)
    assert play.view("wp").one(Activations, "nato").used == 0


def test_a_ship_moves_in_one_segment_of_a_turn_and_as_far_as_the_slowest():
    play = position(ALDER, BIRCH)
    sail(play, "nato", "Alder", "Birch", hex="1025")
    with pytest.raises(Refusal, match="costs 6 MP, and Birch has 5 left"):
        sail(play, "nato", "Alder", "Birch", hex="1031")
    sail(play, "nato", "Alder", "Birch", hex="1030")
    assert remaining(play.view(), "nato") == 3
    play.go_to("initiative-2")
    with pytest.raises(Refusal, match="its one move"):
        sail(play, "nato", "Alder", hex="1031")
    play.go_to("initiative-1", 2)
    sail(play, "nato", "Alder", hex="1031")
    assert play["Alder"].mp_spent == 1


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


def test_two_sags_share_a_convoys_activation_while_they_stay_with_it():
    play = position(ALDER, BIRCH, CEDAR, BIRCH.replace("Birch", "Damson"), moves=2, naval_c3=True)
    sail(play, "nato", "Alder", "Birch", "Cedar", "Damson", hex="1012")
    assert remaining(play.view(), "nato") == 0
    with pytest.raises(Refusal, match=r"30\.25"):
        sail(play, "nato", "Alder", hex="1013")


@pytest.mark.parametrize(("option", "hits", "left"), [(True, 1, 25), (True, 2, 13), (False, 2, 25)])
def test_a_capital_ship_is_slowed_by_its_second_hit(option, hits, left):
    play = position(f"nato Oak surface 1010 capital=yes capacity=6 ma=25 hits={hits}", capital_damage=option)
    with pytest.raises(Refusal, match=f"has {left} left"):
        sail(play, "nato", "Oak", hex="1040")


def test_a_ship_in_port_is_detected_cannot_move_and_reloads_at_a_point_a_shot():
    play = position(ALDER, phase="assignment")
    play.set("Alder", fired=2)
    play.do("nato", "assign-naval-modes", units=["Alder"])
    assert play.knows("wp", "Alder")
    play.go_to("supply")
    before = supply(play, "nato")
    play.do("nato", "reload")
    assert (before - supply(play, "nato"), play["Alder"].fired) == (2, 0)
    assert play.fields("nato", "sail") is None
    play.go_to("assignment", 2).do("nato", "assign-naval-modes", units=[])
    assert not play.knows("wp", "Alder")


def test_a_ship_docks_only_in_a_working_port():
    play = position(ALDER, phase="assignment", chart="area: 0101-2020; sea: 0101-2020")
    with pytest.raises(Refusal, match="1010 has no port"):
        play.do("nato", "assign-naval-modes", units=["Alder"])


def test_hits_on_a_port_fall_on_ships_there_and_troops_drive_them_to_sea():
    port, troops = "wp Harbor installation 1011 role=port", "nato Marines ground 1012 strength=3"
    play = position(ALDER, port, troops, FLINT.replace("1016", "1011") + " mode=in-port")
    play.do("nato", "shore-bombardment", unit="Alder", target="Harbor", dice=[3])
    assert (play["Harbor"].hits, play["Flint"].hits) == (1, 1)
    play.do("nato", "move-ground", units=["Marines"], hex="1011")
    assert not play["Flint"].in_port and not play.knows("nato", "Flint")


def test_an_interception_goes_by_steps_and_ends_both_moves():
    play = position(ALDER, FLINT, seen=["Alder"])
    assert play.fields("wp", "naval-intercept") is None
    sail(play, "nato", "Alder", hex="1011")
    with pytest.raises(Refusal, match="can only intercept"):
        sail(play, "wp", "Flint", hex="1014")
    play.do("wp", "naval-intercept", target=f"nato:{marker_of(play, 'Alder')}", units=["Flint"])
    with pytest.raises(Refusal, match="at most 2 hexes"):
        sail(play, "wp", "Flint", hex="1013")
    sail(play, "wp", "Flint", hex="1014")
    with pytest.raises(Refusal, match="to be detected"):
        sail(play, "nato", "Alder", hex="1009")
    detect(play, "Flint")
    sail(play, "nato", "Alder", hex="1013")
    play.do("wp", "naval-attack", target="Alder", unit="Flint", rating="b", dice=[10])
    play.answer("nato", rating="hold")
    assert remaining(play.view(), "wp") == 4
    with pytest.raises(Refusal, match="its one move"):
        sail(play, "nato", "Alder", hex="1012")


def test_an_interception_needs_an_activation():
    play = position(ALDER, FLINT.replace("1016", "1012"), seen=["Alder"])
    sail(play, "nato", "Alder", hex="1011")
    allow(play, 0)
    with pytest.raises(Refusal, match="activation"):
        play.do("wp", "naval-attack", target="Alder", unit="Flint", rating="b")


def test_blind_a_standing_order_intercepts_and_stops_the_mover():
    play = position(ALDER, FLINT, seen=["Alder"], mode="blind", chart="area: 0101-2030; sea: 0101-2030")
    play.run(lambda t: t.add(t.game.kinds["order"](side="wp", name="naval-intercept", answer="yes")))
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1020", stop=False, anyway=True)
    assert hex_of(play, "Alder") == "1015"
    assert "Flint at Alder: B 3" in play.log("nato") and "Alder at Flint: B" in play.log("wp")
    assert not play.question("umpire")


def test_blind_a_path_takes_activations_and_mps():
    play = position(ALDER, BIRCH, moves=1, mode="blind", chart="area: 0101-2040; sea: 0101-2040")
    play.run(lambda t: [t.add(t.game.kinds["ready"](side=side)) for side in t.sides])
    with pytest.raises(Refusal, match="takes 2 naval activations"):
        play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1012")
    assert not play.view("wp").all(Activations, "nato")


@pytest.mark.parametrize(("hunter", "hidden"), [("1030", True), ("1011", False)])
def test_an_ssbn_hides_only_out_of_detection_range(hunter, hidden):
    boats = "nato Trident submarine 1010 role=ssbn capacity=1", f"wp Onyx submarine {hunter} capacity=1"
    play = position(*boats, phase="end", ssbn=True)
    play.do("nato", "hide-ssbn")
    assert (points(play, "nato"), play.knows("nato", "Trident")) == (2 * hidden, not hidden)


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
