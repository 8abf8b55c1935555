"""Ships in port [8.4, 17.2]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from tests.support.fleets import position, supply

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
FLINT = "wp Flint surface 1016 role=sag as=6 b=3 ecm=4 capacity=4 ma=30"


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


def test_a_ship_cannot_stay_in_a_port_that_has_been_mined():
    """[8.4, 17.2.2]"""
    play = position("nato Harbor installation 1010 role=port zone=Channel", "nato Oak surface 1010 mode=in-port")
    play.do("wp", "set-mine-level", zone="Channel", level=5)
    assert play["Oak"].in_port and not play.go_to("supply")["Oak"].in_port


@pytest.mark.parametrize("what", ["port", "city"])
def test_a_convoy_is_lost_with_a_port_that_is_not_entered_as_an_installation(what):
    """[17.8]"""
    play = position("nato Cedar surface 1010 role=convoy mode=in-port", phase="assignment")
    play.do("wp", "take-objective", what=what, hex="1010")
    assert play["Cedar"].lost


def test_the_owner_may_put_every_hit_from_a_port_on_one_ship():
    """[8.4]"""
    docked = [f"wp {name} surface 1011 capacity=4 mode=in-port" for name in ("Flint", "Jasper")]
    play = position("nato Oak surface 1010 b=9", "wp Harbor installation 1011 role=port", *docked)
    play.do("nato", "shore-bombardment", unit="Oak", target="Harbor", dice=[1])
    for _ in range(2):
        play.answer("wp", units=["Jasper"])
    assert [play[name].hits for name in ("Harbor", "Flint", "Jasper")] == [2, 0, 2]


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_ship_that_leaves_the_port_of_a_city_is_detected_there(mode):
    """[13.2]"""
    chart = "area: 0101-2020; city: 1010; port: 1010"
    play = position(f"{ALDER} mode=in-port", chart=chart, mode=mode).go_to("assignment", 2)
    play.do("nato", "assign-naval-modes", units=[])
    assert play.knows("wp", "Alder")


def test_a_sides_own_mines_do_not_close_a_port_that_it_has_captured():
    """[17.7.2]"""
    play = position("nato Harbor installation 1016 role=port zone=Channel", FLINT, phase="assignment")
    play.do("wp", "set-mine-level", zone="Channel", level=5)
    play.do("wp", "take-objective", what="port", hex="1016")
    play.do("wp", "assign-naval-modes", units=["Flint"])
    assert play["Flint"].in_port


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("turn", "is_detected"), [(1, True), (2, False)])
def test_a_ship_that_docks_and_thinks_again_is_still_detected(mode, turn, is_detected):
    """It has one mode a turn [17.2], so only a stay in port shakes off the enemy [13.2]."""
    play = position("nato Alder surface 1010 capacity=4", seen=["Alder"], phase="assignment", mode=mode)
    play.do("nato", "assign-naval-modes", units=["Alder"])
    play.go_to("assignment", turn)
    play.do("nato", "assign-naval-modes", units=[])
    assert play["Alder"].detected == is_detected


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_no_ship_docks_among_enemy_troops(mode):
    """[8.4, 17.2.2]"""
    chart = "area: 0101-2020; clear: 1010; port: 1010"
    play = position(ALDER, "wp Tanks ground 1010 strength=8", chart=chart, mode=mode).go_to("assignment", 2)
    with pytest.raises(Refusal, match="the enemy holds"):
        play.do("nato", "assign-naval-modes", units=["Alder"])


def test_a_port_falls_with_its_city():
    """[8.4, 17.2.2]"""
    play = position(ALDER, phase="assignment")
    play.do("wp", "take-objective", what="city", hex="1010")
    with pytest.raises(Refusal, match="the enemy holds"):
        play.do("nato", "assign-naval-modes", units=["Alder"])


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("is_mined_first", [False, True])
def test_mines_close_a_captured_port_to_its_captor(mode, is_mined_first):
    """[8.4, 17.7.2]"""
    play = position("nato Harbor installation 1016 role=port zone=Channel", FLINT, phase="assignment", mode=mode)
    play.do("nato", "set-mine-level", zone="Channel", level=5 if is_mined_first else 4)
    play.do("wp", "take-objective", what="port", hex="1016")
    if not is_mined_first:
        play.do("nato", "set-mine-level", zone="Channel", level=5)
    with pytest.raises(Refusal, match="is mined"):
        play.do("wp", "assign-naval-modes", units=["Flint"])
    play.do("nato", "set-mine-level", zone="Channel", level=4)
    play.do("wp", "assign-naval-modes", units=["Flint"])
    assert play["Flint"].in_port


def _port_struck(*docked, **options):
    guns, harbor = "nato Oak surface b=9", "wp Harbor installation role=port"
    play = position(guns, harbor, *(f"wp {name} surface capacity=4 mode=in-port" for name in docked), **options)
    play.do("nato", "shore-bombardment", unit="Oak", target="Harbor", dice=[1])
    return play


@pytest.mark.parametrize("hidden_damage", [False, True])
@pytest.mark.parametrize(("there", "hits"), [(["Jasper"], [0, 2]), ([], [0, 0])])
def test_with_no_hexes_the_owner_says_which_ships_share_a_ports_hits(there, hits, hidden_damage):
    """[8.4]"""
    play = _port_struck("Flint", "Jasper", hidden_damage=hidden_damage)
    play.answer("wp", units=there)
    assert [play[name].hits for name in ("Flint", "Jasper")] == hits and not play.question("wp")


def test_the_ships_in_a_port_are_named_once_for_all_its_hits():
    """[8.4]"""
    play = _port_struck("Flint", "Jasper", "Quartz")
    for units in (["Flint", "Jasper"], ["Jasper"], ["Flint"]):
        play.answer("wp", units=units)
    assert [play[name].hits for name in ("Flint", "Jasper", "Quartz")] == [1, 1, 0] and not play.question("wp")


def test_the_attacker_does_not_wait_while_the_ships_in_a_secretly_damaged_port_are_named():
    """[30.24]"""
    play = _port_struck("Flint", hidden_damage=True)
    assert play.question("wp")
    assert not holds.waiting(play.view("nato"))


@pytest.mark.parametrize("hex", ["", "1010"])
def test_with_no_painted_zones_a_ships_own_tells_that_its_port_is_mined(hex):
    """[17.2.2, 17.7.2]"""
    play = position(f"nato Oak surface {hex} zone=Channel mode=in-port")
    play.do("wp", "set-mine-level", zone="Channel", level=5)
    assert not play.go_to("supply")["Oak"].in_port
    with pytest.raises(Refusal, match="is mined"):
        play.go_to("assignment").do("nato", "assign-naval-modes", units=["Oak"])
    play.do("wp", "set-mine-level", zone="Channel", level=4)
    play.do("nato", "assign-naval-modes", units=["Oak"])
