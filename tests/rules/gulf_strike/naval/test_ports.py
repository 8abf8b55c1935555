"""Ships in and out of port, and their missile stocks [Naval Unit Modes; Naval Unit Supply]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.strike.detection.sensors import target_kind
from tests.support.gulf import CARRIER, DESTROYER, Gulf

NAVIES = (("a", "US"), ("b", "USSR"))


def test_two_fires_an_end_stage_from_the_ports_stock_and_one_repair_a_game():
    play = Gulf(f"{CARRIER} hits=2".replace("N11", "S22"), "a|Diego Garcia|port|nation=US hex=S22").at("end")
    play.set("CV-63", fired=5)
    play.do("a", "assign-naval-modes", units=["CV-63"])
    play.do("a", "reload")
    assert (play["CV-63"].fired, play["Diego Garcia"].fires - play["Diego Garcia"].fired) == (3, 8)
    with pytest.raises(Refusal, match="has not spent"):
        play.do("a", "repair", units=["CV-63"])
    play.at("end", 2).do("a", "repair", units=["CV-63"])
    assert play.at("end", 3).fields("a", "repair") is None
    play.set("Diego Garcia", hits=3)
    with pytest.raises(Refusal, match="no missiles"):
        play.do("a", "reload")
    play.do("a", "assign-naval-modes", units=[])
    assert (play["CV-63"].hits, play["CV-63"].detected) == (1, True)


def test_no_ship_stays_in_a_port_that_has_taken_ten_hits():
    """[Hits]"""
    play = Gulf(CARRIER, "a|Haven|port|nation=US hex=N11")
    play.do("a", "assign-naval-modes", units=["CV-63"])
    play.run(lambda t: take_hits(t, play["Haven"], 10))
    assert (play["CV-63"].in_port, play.marker("CV-63").hex) == (False, "N11")


def test_a_submarine_in_port_is_sought_as_a_surface_unit():
    """[Submarines; Optional Detection]"""
    play = Gulf("a|Boat|submarine|nation=US hex=N11", lose_ships=True)
    play.do("a", "assign-naval-modes", units=["Boat"])
    assert target_kind(play["Boat"]) == "surface"


def test_two_ships_may_share_a_ports_two_fires():
    """[Naval Unit Supply]"""
    ships = [f"a|DD {n}|surface|nation=US as=5 hex=2030 mode=in-port" for n in (1, 2)]
    play = Gulf(*ships).at("end")
    for name in ("DD 1", "DD 2"):
        play.set(name, fired=2)
    play.do("a", "reload", most=1)
    assert (play["DD 1"].fired, play["DD 2"].fired) == (1, 1)


@pytest.mark.parametrize("port", [(), ("a|Diego Garcia|port|hex=S22",)])
def test_the_fires_at_diego_garcia_are_for_us_ships(port):
    """[Naval Unit Supply]"""
    play = Gulf("a|Frigate|surface|nation=France as=5 hex=S22 mode=in-port", *port).at("end")
    play.set("Frigate", fired=2)
    with pytest.raises(Refusal, match="not a port of France"):
        play.do("a", "reload")


def test_a_ship_does_not_dock_in_a_port_that_enemy_troops_hold():
    """[Naval Unit Modes]"""
    troops = "b|Troops|ground|role=infantry nation=USSR strength=2 hex=2031"
    play = Gulf(DESTROYER, "a|Harbor|port|nation=US hex=2031", troops).at("end")
    with pytest.raises(Refusal, match="no friendly port"):
        play.do("a", "assign-naval-modes", units=["Destroyer"])


def test_a_ship_does_not_dock_replenish_and_sail_in_one_end_stage():
    play = Gulf(DESTROYER).at("end")
    play.set("Destroyer", fired=2)
    play.do("a", "assign-naval-modes", units=["Destroyer"])
    play.do("a", "reload")
    with pytest.raises(Refusal, match="next End Stage"):
        play.do("a", "assign-naval-modes", units=[])


def test_enemy_troops_that_enter_a_strategic_port_hex_put_its_ships_to_sea():
    """[Naval Unit Modes]"""
    ship = "b|Frigate|surface|role=ff nation=US capacity=3 mode=in-port hex=D15"
    play = Gulf(ship, "a|Rifles|ground|role=infantry nation=USSR strength=2 ma=4 hex=D16")
    assert play["Frigate"].in_port
    play.at("initiative-1").do("a", "move-ground", units=["Rifles"], path="D15")
    assert not play["Frigate"].in_port


def spent_in_port(*ports, hex=""):
    ships = (f"{side}|{navy} ship|surface|role=bb nation={navy} as=5 mode=in-port {hex}" for side, navy in NAVIES)
    play = Gulf(*ships, *ports).at("end")
    for _, navy in NAVIES:
        play.set(f"{navy} ship", fired=2)
    return play


def test_ships_with_no_hex_do_not_share_one_port():
    """[Naval Unit Supply]"""
    play = spent_in_port()
    play.do("a", "reload")
    play.do("b", "reload")
    play.at("end", 2).set("US ship", fired=2)
    with pytest.raises(Refusal, match="no missiles"):
        play.do("a", "reload")
    play.do("a", "reload", unlisted=True)
    assert (play["US ship"].fired, play["USSR ship"].fired) == (0, 0)


@pytest.mark.parametrize(("port", "ship"), [("hex=S22", ""), ("", "hex=H17")])
def test_the_port_is_named_where_the_app_lacks_its_hex_or_the_ships(port, ship):
    """[Naval Unit Supply]"""
    play = spent_in_port(f"a|Diego Garcia|port|nation=US {port}", "a|Haven|port|nation=US", hex=ship)
    play.do("a", "reload", port="Diego Garcia")
    assert (play["US ship"].fired, play["Diego Garcia"].fired, play["Haven"].fired) == (0, 2, 0)
