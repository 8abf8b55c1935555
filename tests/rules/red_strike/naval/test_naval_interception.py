"""Naval interception [17.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import timing
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.naval.activations import Chase, remaining
from referee.rules.strike.counters import markers
from tests.support.fleets import allow, detect, hex_of, marker_of, position, sail
from tests.support.ground import is_allowed
from tests.support.play import named

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
FLINT = "wp Flint surface 1016 role=sag as=6 b=3 ecm=4 capacity=4 ma=30"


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


def chase(mode="table", **more):
    """Flint, three hexes behind or more, has set out after Alder."""
    play = position(ALDER, FLINT, seen=["Alder"], mode=mode, chart="area: 0101-2030; sea: 0101-2030", **more)
    play.set("Alder", sailed="initiative-1")
    play.do("wp", "naval-intercept", units=["Flint"])
    return play


def walk(play, side, name, path):
    play.do(side, "move-path", marker=marker_of(play, name), path=path, stop=False)


def test_blind_an_interception_is_held_to_steps_of_two_hexes():
    play = chase("blind")
    with pytest.raises(Refusal, match="at most 2 hexes"):
        walk(play, "wp", "Flint", "1013")
    assert not play.view("nato").all(Chase)
    detect(play, "Flint")
    walk(play, "wp", "Flint", "1014")
    with pytest.raises(Refusal, match="at most 2 hexes"):
        walk(play, "nato", "Alder", "1007")
    walk(play, "nato", "Alder", "1008")
    with pytest.raises(Refusal, match="waits for"):
        walk(play, "nato", "Alder", "1007")


def test_blind_an_interceptor_does_not_learn_that_its_quarry_has_seen_it():
    views = []
    for is_seen in (False, True):
        play = chase("blind")
        if is_seen:
            detect(play, "Flint")
        play.do("wp", "move-path", marker=marker_of(play, "Flint"), path="1015", anyway=True)
        views.append((play.view("wp").things.by_id, play.log("wp")))
        assert bool(play.view("nato").all(Chase)) == is_seen
    assert views[0] == views[1]


@pytest.mark.parametrize("evades", [True, False])
def test_a_detected_interceptor_lets_its_quarry_step_in_between(evades):
    play = chase()
    detect(play, "Flint")
    sail(play, "wp", "Flint", hex="1014")
    sail(play, "wp", "Flint", hex="1012")
    assert hex_of(play, "Flint") == "1014"
    if evades:
        sail(play, "nato", "Alder", hex="1008")
    else:
        play.answer("nato", **{"pass": "pass"})
    assert (hex_of(play, "Flint"), hex_of(play, "Alder")) == ("1012", "1008" if evades else "1010")


def test_intercepted_ships_do_nothing_else():
    play = chase()
    play.set("Alder", mines="lay")
    with pytest.raises(Refusal, match="in an interception"):
        play.do("nato", "mines", zone="Baltic")


@pytest.mark.parametrize(
    ("action", "field"), [("naval-attack", {"unit": "Flint"}), ("intercept-ship", {"units": ["Badger"]})]
)
def test_a_ship_must_have_entered_a_hex_to_be_intercepted(action, field):
    """[16.4.3.7, 17.4]"""
    air = "wp Home base 1020 capacity=3", "wp Badger air as=5 base=Home mode=interception"
    play = position(ALDER + " mines=lay", FLINT.replace("1016", "1011"), *air, seen=["Alder"])
    play.do("nato", "mines", zone="Baltic")
    with pytest.raises(Refusal, match="not moving"):
        play.do("wp", action, target="Alder", **field)
    sail(play, "nato", "Alder", hex="1011")
    play.do("wp", action, target="Alder", **field)


def test_a_quarry_may_attack_its_interceptor_in_the_second_segment_too():
    """[17.4], though the interceptor was not detected when it began to move [9.1.1.2]."""
    play = position(ALDER, FLINT.replace("1016", "1014"), seen=["Alder"], initiative="wp", phase="reaction-1")
    play.set("Alder", sailed="reaction-1")
    play.do("wp", "naval-intercept", units=["Flint"])
    sail(play, "wp", "Flint", hex="1012")
    detect(play, "Flint")
    sail(play, "nato", "Alder", hex="1011")
    play.do("nato", "naval-attack", target="Flint", unit="Alder", rating="b", dice=[10])
    assert play["Alder"].attacked_in == 1


def test_a_step_from_one_map_to_the_other_is_no_longer():
    play = position(ALDER.replace("1010", "1806"), FLINT.replace("1016", "D16"), seen=["Alder"])
    sail(play, "nato", "Alder", hex="1805")
    play.do("wp", "naval-intercept", target=f"nato:{marker_of(play, 'Alder')}", units=["Flint"])
    with pytest.raises(Refusal, match="each step is at most"):
        sail(play, "wp", "Flint", hex="1805")
    sail(play, "wp", "Flint", hex="1800")


def test_an_interceptor_whose_quarry_has_sunk_sails_no_farther():
    """[11.3]"""
    play = chase()
    play.run(lambda t: markers.eliminate(t, play["Alder"]))
    with pytest.raises(Refusal, match="can only intercept"):
        sail(play, "wp", "Flint", hex="1030")


def test_a_quarry_whose_interceptor_has_sunk_is_free():
    play = chase()
    play.set("Alder", mines="lay")
    play.run(lambda t: markers.eliminate(t, play["Flint"]))
    play.do("nato", "mines", zone="Baltic")
    assert play["Alder"].mp_spent == 10


def test_no_second_stack_joins_in_an_interception():
    """[17.4]"""
    play = position(ALDER, FLINT, "wp Gale surface 1012 b=3 capacity=4", seen=["Alder"])
    sail(play, "nato", "Alder", hex="1011")
    play.do("wp", "naval-intercept", units=["Flint"])
    with pytest.raises(Refusal, match="Only one unit or stack"):
        play.do("wp", "naval-attack", target="Alder", unit="Gale", rating="b")


def test_a_quarry_does_not_slip_away_with_another_marker():
    play = position(ALDER, FLINT, "nato Birch surface 1011 capacity=4", seen=["Alder"])
    sail(play, "nato", "Alder", hex="1011")
    play.do("wp", "naval-intercept", units=["Flint"])
    with pytest.raises(Refusal, match="stays together"):
        play.do("nato", "sail", marker=marker_of(play, "Birch"), units=["Alder"], hex="1001")


def fires_unseen(mode, *, is_seen=False):
    """Alder comes up and shells the shore. Flint's submarine is in range of it, and has failed to detect it."""
    boat = "wp Flint submarine 1012 ss=5 capacity=4 ma=30"
    play = position(
        ALDER.replace("1010", "1005"), boat, "wp Guards ground 1111 strength=4", mode=mode, seen=["Alder"] * is_seen
    )
    play.set("Alder", sailed="initiative-1")
    play.run(lambda t: markers.move(t, t.lookup(play["Alder"].marker), "1011"))
    dice = [10] * (1 if is_seen or mode == "blind" else 2)
    play.do("nato", "shore-bombardment", unit="Alder", target="Guards", dice=dice)
    return play


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(
    ("action", "fields"),
    [("naval-attack", {"target": "Alder", "unit": "Flint"}), ("naval-intercept", {"units": ["Flint"]})],
)
def test_a_ship_that_only_its_fire_gives_away_must_move_before_ships_intercept_it(mode, action, fields):
    """[17.3, 17.4]"""
    play = fires_unseen(mode)
    assert not is_allowed(play, "wp", action, **fields)
    if mode == "table":
        sail(play, "nato", "Alder", hex="1012")
        assert is_allowed(play, "wp", action, **fields)
    assert is_allowed(fires_unseen(mode, is_seen=True), "wp", action, **fields)


def test_blind_a_ship_does_not_learn_whether_it_fired_unseen():
    first, second = (fires_unseen("blind", is_seen=is_seen) for is_seen in (False, True))
    assert named(first.view("nato"), "Alder") == named(second.view("nato"), "Alder")


@pytest.mark.parametrize("is_seen", [False, True])
def test_blind_a_transport_that_knows_it_is_intercepted_lands_no_troops(is_seen):
    """[17.4, 17.10]"""
    marines = "nato Marines ground 1010 role=infantry strength=6 lift=marine"
    coast = "area: 0101-2020; sea: 0101-2020; port: 1010; coast: 1012"
    play = position(marines, FLINT.replace("1016", "1020"), chart=coast, mode="blind")
    play.do("nato", "sealift", units=["Marines"], each_turn=3)
    walk(play, "nato", "Amphibious transport", "1012")
    detect(play, "Amphibious transport")
    play.do("wp", "naval-intercept", units=["Flint"])
    if is_seen:
        detect(play, "Flint")
    walk(play, "wp", "Flint", "1018")
    play.do("nato", "land-troops", hex="1012")
    assert bool(play["Marines"].aboard) == is_seen


def step(play, side, name, hex):
    if play.view().blind:
        walk(play, side, name, hex)
    else:
        sail(play, side, name, hex=hex)


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("side", "name"), [("wp", "Flint"), ("nato", "Alder")])
def test_the_same_hex_is_the_last_chance_to_attack(mode, side, name):
    """[17.4]"""
    play = chase(mode)
    play.run(lambda t: markers.move(t, t.lookup(play["Flint"].marker), "1011"))
    detect(play, "Flint")
    step(play, "wp", "Flint", "1010")
    with pytest.raises(Refusal, match="last chance"):
        step(play, side, name, "1009")
    play.do("wp", "break-off")
    step(play, "nato", "Alder", "1005")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("is_sunk", [False, True])
def test_an_interceptor_that_has_given_up_has_had_its_move(mode, is_sunk):
    """[11.3, 17.4]"""
    birch = "nato Birch surface 1013 capacity=4"
    play = position(ALDER, FLINT, birch, seen=["Alder", "Birch"], mode=mode, chart="area: 0101-2030; sea: 0101-2030")
    for name in ("Alder", "Birch"):
        play.set(name, sailed="initiative-1")
    play.do("wp", "naval-intercept", target=f"nato:{marker_of(play, 'Alder')}", units=["Flint"])
    step(play, "wp", "Flint", "1014")
    if is_sunk:
        play.run(lambda t: markers.eliminate(t, play["Alder"]))
    else:
        play.do("wp", "break-off")
    assert play.fields("wp", "naval-intercept") is None
    with pytest.raises(Refusal, match="its one move"):
        play.do("wp", "naval-attack", target="Birch", unit="Flint", rating="b")


@pytest.mark.parametrize(("start", "end", "is_a_step"), [("1800", "D15", False), ("D16", "1801", True)])
def test_a_step_between_the_maps_goes_by_the_hexes_that_it_enters(start, end, is_a_step):
    """[17.4]"""
    play = position(ALDER.replace("1010", "1806"), FLINT.replace("1016", start), seen=["Alder"])
    sail(play, "nato", "Alder", hex="1805")
    play.do("wp", "naval-intercept", units=["Flint"])
    assert is_allowed(play, "wp", "sail", marker=marker_of(play, "Flint"), hex=end) == is_a_step


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("ending", ["broken off", "sunk", "lapsed"])
def test_an_interceptor_that_neither_moved_nor_fired_keeps_its_move_and_activation(mode, ending):
    """[11.3, 17.4]"""
    play = chase(mode)
    if ending == "broken off":
        play.do("wp", "break-off")
    elif ending == "sunk":
        play.run(lambda t: markers.eliminate(t, play["Alder"]))
    play.go_to("reaction-1")
    assert (play["Flint"].sailed, remaining(play.view(), "wp")) == ("", 5)
    step(play, "wp", "Flint", "1020")


def hunted_by_air(mode="table"):
    """Alder is detected only once it has moved, so no question holds it."""
    air = "wp Home base 1020 capacity=3", "wp Badger air as=5 base=Home mode=interception"
    play = position(ALDER, *air, mode=mode, chart="area: 0101-2020; sea: 0101-2019; clear: 1020")
    if mode == "table":
        sail(play, "nato", "Alder", hex="1011")
    else:
        walk(play, "nato", "Alder", "1011")
    detect(play, "Alder")
    play.do("wp", "intercept-ship", units=["Badger"], target="Alder")
    return play


def test_a_ship_stops_until_the_aircraft_that_intercept_it_have_struck():
    """[16.4.3.7]"""
    play = hunted_by_air()
    with pytest.raises(Refusal, match="stops until"):
        sail(play, "nato", "Alder", hex="1012")
    play.set("Badger", task="")
    sail(play, "nato", "Alder", hex="1012")


def test_blind_only_interceptors_that_it_has_detected_stop_a_ship():
    play = hunted_by_air("blind")
    move = {"marker": marker_of(play, "Alder"), "path": "1010"}
    assert is_allowed(play, "nato", "move-path", **move)
    play = hunted_by_air("blind")
    detect(play, "Badger")
    assert not is_allowed(play, "nato", "move-path", marker=marker_of(play, "Alder"), path="1010")


def test_aircraft_that_intercept_a_ship_must_attack_it_before_they_land():
    """[16.4.3.7]"""
    play = hunted_by_air()
    with pytest.raises(Refusal, match="must attack"):
        play.do("wp", "land")
    play.run(lambda t: markers.eliminate(t, play["Alder"]))
    play.do("wp", "land")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_aircraft_intercept_a_ship_again_only_in_its_next_hex(mode):
    """[16.4.3.7]"""
    air = [f"wp {name} air as=5 base=Home mode=interception" for name in ("Badger", "Blinder", "Flanker")]
    chart = "area: 0101-2020; sea: 0101-2019; clear: 1020"
    play = position(ALDER, "wp Home base 1020 capacity=3", *air, mode=mode, chart=chart, seen=["Alder"])
    play.do("wp", "place-cap", unit="Flanker", hex="1014", anyway=True)
    step(play, "nato", "Alder", "1011")
    before = play.view("nato").get(Unit, play["Alder"].id)
    play.do("wp", "intercept-ship", units=["Badger"], target="Alder")
    assert mode == "table" or play.view("nato").get(Unit, before.id) == before
    play.do(
        "wp", "strike", mission=marker_of(play, "Badger"), target="Alder", dice=[10] * (2 if mode == "table" else 3)
    )
    play.do("wp", "land")
    for action, fields in (("intercept-ship", {"units": ["Blinder"]}), ("strike", {})):
        with pytest.raises(Refusal, match="next hex"):
            play.do("wp", action, target="Alder", **fields)
    assert all(timing.objection(play.view("wp"), "wp", action) for action in ("fly-strike", "launch"))
    step(play, "nato", "Alder", "1012")
    play.do("wp", "intercept-ship", units=["Blinder"], target="Alder")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("has_set_out", [False, True])
def test_a_hex_entered_gives_ships_one_interception(mode, has_set_out):
    """[17.4]"""
    gale = "wp Gale surface 1020 b=3 capacity=4"
    play = position(ALDER, FLINT, gale, seen=["Alder"], mode=mode, chart="area: 0101-2030; sea: 0101-2030")
    play.set("Alder", sailed="initiative-1")
    play.do("wp", "naval-intercept", units=["Flint"])
    if has_set_out:
        step(play, "wp", "Flint", "1015")
    play.do("wp", "break-off")
    if has_set_out:
        with pytest.raises(Refusal, match="next hex"):
            play.do("wp", "naval-intercept", units=["Gale"])
        step(play, "nato", "Alder", "1009")
    play.do("wp", "naval-intercept", units=["Gale"])
