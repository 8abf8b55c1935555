import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.detection.detection_table import search_in_reach
from tests.support.blind import airborne, painted
from tests.support.detecting import detects, table
from tests.support.fleets import marker_of, position, sail


def test_a_detector_tries_again_once_its_target_has_spent_10_mp():
    play = table("nato,Sentry,ewda,,,,2020\nwp,Fencer,air,,,,2030")
    airborne(play, "Fencer")
    assert not detects(play, "nato", "Fencer", "2030", 8)
    with pytest.raises(Refusal, match="Pick a detector"):
        detects(play, "nato", "Fencer", "2021", [])
    assert detects(play, "nato", "Fencer", "2019", 7)


def test_a_stack_of_aircraft_is_found_whole_and_ships_and_submarines_apart():
    play = table(
        """nato,Frigate,surface,,,,1010
        wp,Fencer,air,,,,1011
        wp,Fitter,air,,,,1011
        wp,Cruiser,surface,,,,1011
        wp,Victor,submarine,,,,1011"""
    )
    airborne(play, "Fencer", "Fitter")
    assert detects(play, "nato", "Fencer", "1011", 6)
    assert [play[name].detected for name in ("Fitter", "Cruiser", "Victor")] == [True, False, False]
    assert detects(play, "nato", "Cruiser", "1011", 7)
    assert not play.knows("nato", "Victor")


@pytest.mark.parametrize(("between", "found"), [("sea", True), ("clear coast", False)])
def test_ships_need_a_line_of_open_water(between, found):
    play = table("nato,Frigate,surface,,,,1010\nwp,Cruiser,surface,,,,1012")
    painted(play, {between: "1011"})
    assert ("detectors" in play.fields("nato", "detect")) == found


def test_a_ship_in_a_coastal_city_is_detected():
    play = table("wp,Cruiser,surface,,,,1012")
    painted(play, {"city coast": "1011"})
    play.do("umpire", "move-marker", hex="1011")
    assert play.knows("nato", "Cruiser")


@pytest.mark.parametrize(("hex", "needed"), [("F19", 5), ("F20", 3)])
@pytest.mark.parametrize("over", [0, 1])
def test_a_radar_on_the_strategic_map(hex, needed, over):
    play = table("nato,Radar,adn,,,,F19\nwp,Bear,air,,,,F23", advanced=True)
    airborne(play, "Bear")
    its_fire = [10] * (hex == "F19" and not over)
    assert detects(play, "nato", "Bear", hex, [needed + over, *its_fire]) == (not over)


@pytest.mark.parametrize(("mission", "found"), [("cas", False), ("strike", True)])
def test_in_the_advanced_game_only_a_helicopter_on_cas_is_harder_to_find(mission, found):
    play = table("nato,HQ,ground,,hq,US,1010\nwp,Hind,helicopter,,,,1011", advanced=True)
    airborne(play, "Hind", mission=mission)
    assert detects(play, "nato", "Hind", "1011", 6) == found


def test_hqs_and_missile_units_hide_until_an_enemy_is_adjacent():
    play = table(
        """wp,Army HQ,ground,,hq,,1010
        wp,Scud,ground,,missile,,1020
        wp,Tanks,ground,,armor,,1030
        nato,Cavalry,ground,,armor,,1013""",
        hidden_hqs=True,
    )
    assert [play.knows("nato", name) for name in ("Army HQ", "Scud", "Tanks")] == [False, False, True]
    play.do("wp", "place", unit="Army HQ", hex="1011")
    assert "Army HQ" not in play.log("nato") + play.log("table")
    play.do("nato", "place", unit="Cavalry", hex="1012")
    play.go_to("initiative-1")
    play.do("nato", "place", unit="Cavalry", hex="1015")
    play.go_to("assignment", turn=2)
    assert [play.knows("nato", name) for name in ("Army HQ", "Scud")] == [True, False]


@pytest.mark.parametrize(("die", "found"), [(3, True), (4, False)])
def test_a_single_sortie_halves_the_detection_number(die, found):
    play = table("wp,Mainstay,ewda,,,,1010\nnato,Aardvark,air,,,US,1015", single_sortie=True)
    airborne(play, "Aardvark")
    play.set("Aardvark", single=True)
    assert detects(play, "wp", "Aardvark", "1015", die) == found


@pytest.mark.parametrize(("hex", "die", "found"), [("1011", 1, False), ("1010", 2, True), ("1010", 3, False)])
def test_a_stealth_aircraft_is_found_only_in_the_same_hex_with_the_die_doubled(hex, die, found):
    play = table("wp,Mainstay,ewda,,,,1010\nnato,Nighthawk,air,F-117,,US,1015", stealth=True)
    airborne(play, "Nighthawk")
    assert detects(play, "wp", "Nighthawk", hex, die) == found


def test_bad_weather_halves_detection_ranges():
    play = table("nato,Sentry,ewda,,,,1010\nwp,Fencer,air,,,,1020")
    airborne(play, "Fencer")
    play.do("umpire", "bad-weather")
    assert "detectors" not in play.fields("nato", "detect", marker="Air A", hex="1016")
    assert detects(play, "nato", "Fencer", "1015", 7)


def test_a_search_that_land_blocks_is_not_a_try():
    """[13.2]"""
    play = table("nato,Frigate,surface,,,,1010\nwp,Cruiser,surface,,,,1012")
    painted(play, {"clear": "1011"})
    play.run(lambda t: t.then(search_in_reach, marker=play["Cruiser"].marker))
    assert detects(play, "nato", "Cruiser", "1210", 7)


def test_at_a_table_a_ship_that_is_set_up_in_a_coastal_city_is_detected():
    """[13.2]"""
    play = table("wp,Cruiser,surface,,,,1011")
    painted(play, {"city coast": "1011"})
    assert play.go_to("initiative-1").knows("nato", "Cruiser")


def leaving_port(mode):
    """Three of the WP's leave one port, each under its own marker, next to a NATO frigate."""
    kinds = {"Cruiser": "surface", "Destroyer": "surface", "Victor": "submarine"}
    fleet = (f"wp {name} {kind} 1011 mode=in-port" for name, kind in kinds.items())
    play = position("nato Frigate surface 1010", *fleet, phase="assignment", mode=mode)
    play.do("wp", "assign-naval-modes", units=[])
    return play


@pytest.mark.parametrize("die", [4, 10])
def test_a_detector_has_one_try_at_a_hex_however_many_markers_are_there(die):
    """[13.2]"""
    play = leaving_port("table")
    assert detects(play, "nato", "Cruiser", "1011", die) == play["Victor"].detected == (die == 4)
    for name in ("Destroyer", "Victor") if die == 10 else ():
        assert "detectors" not in play.fields("nato", "detect", marker=play.state.alias("nato", play[name].marker))


def test_blind_a_detector_has_one_try_at_the_ships_in_a_hex_and_one_at_the_submarines():
    play = leaving_port("blind").go_to("supply")
    play.run(lambda t: t.change(play["Frigate"], placed_in=""))
    # Two naval activations; each side's tries all fail.
    play.do("umpire", "next-phase", dice=[10] * (2 + 2 + 3))


def test_ships_that_leave_a_stack_take_the_tries_at_it_with_them():
    """[13.2]"""
    play = position("wp Frigate surface 1010", "nato Alder surface 1011", "nato Birch surface 1011")
    assert not detects(play, "wp", "Alder", "1011", 10)
    sail(play, "nato", "Alder", hex="1012")
    assert "detectors" not in play.fields("wp", "detect", marker=play.state.alias("wp", play["Alder"].marker))


@pytest.mark.parametrize("kind", ["surface", "submarine"])
def test_a_vessel_in_port_detects_as_a_surface_ship(kind):
    """[13.2, 17.1.3]"""
    play = position(f"nato Alder {kind} 1010 mode=in-port", "wp Fencer air 1014")
    airborne(play, "Fencer")
    assert detects(play, "nato", "Fencer", "1014", 6)


def test_blind_a_ship_in_port_keeps_watch():
    play = position("nato Alder surface 1010 mode=in-port", "wp Flint surface 1014", initiative="wp", mode="blind")
    play.do("wp", "move-path", marker=marker_of(play, "Flint"), path="1013", dice=[7])
    assert play.knows("nato", "Flint")


@pytest.mark.parametrize(("between", "may_try"), [("sea", True), ("clear", False)])
def test_between_the_maps_too_ships_need_a_line_of_open_water(between, may_try):
    """[13.2, 24.7]"""
    ships = "nato Alder surface D16", "wp Flint surface 1802"
    play = position(*ships, chart=f"area: A1-H20; area: 1500-2010; {between}: 1801", advanced=True, practice=False)
    assert ("detectors" in play.fields("nato", "detect")) == may_try


def _carrier_group():
    units = "nato Oak surface 1010 role=carrier capacity=6 ma=3", "nato Hawkeye ewda 1010 model=E-2C"
    return position(*units, "wp Flint surface 1022", mode="blind")


def test_blind_a_hawkeye_searches_as_it_moves_with_its_carrier():
    """[13.2, 16.4.3.1]"""
    play = _carrier_group()
    play.do("nato", "move-path", marker=marker_of(play, "Oak"), path="1013", dice=[8])
    assert play.knows("nato", "Flint") and play["Hawkeye"].hex == "1012"


def test_blind_a_hawkeye_finds_nothing_on_a_move_that_is_against_the_rules():
    play = _carrier_group()
    play.do("nato", "move-path", marker=marker_of(play, "Oak"), path="1014", anyway=True, dice=[])
    assert not play.knows("nato", "Flint")


@pytest.mark.parametrize(("hex", "may_try"), [("F11", True), ("F12", False)])
def test_a_standard_range_of_5_is_one_strategic_hex(hex, may_try):
    """[1.8, 13.2]"""
    play = position("nato Orion mpa F10", f"wp Flint surface {hex}")
    airborne(play, "Orion")
    assert ("detectors" in play.fields("nato", "detect")) == may_try


def test_blind_a_standard_range_of_5_is_one_strategic_hex():
    play = position("nato Orion mpa F10", "wp Flint surface F13", initiative="wp", mode="blind")
    airborne(play, "Orion")
    play.do("wp", "move-path", marker=marker_of(play, "Flint"), path="F11", dice=[6])
    assert play.knows("nato", "Flint")


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize(("hex", "may_try"), [("F20", True), ("F21", False)])
def test_a_radar_on_the_strategic_map_reaches_one_hex_in_either_game(advanced, hex, may_try):
    play = table(f"nato,Radar,adn,,,,F19\nwp,Bear,air,,,,{hex}", advanced=advanced)
    airborne(play, "Bear")
    assert ("detectors" in play.fields("nato", "detect")) == may_try
