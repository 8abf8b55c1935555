"""Detection at a table: the Standard tables [13], range bands [24] and the optional rules that bear on them."""

from fractions import Fraction

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.odds import procedure_odds
from referee.rules import game_named
from referee.rules.red_strike.detection import detection_table
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from tests.support.blind import airborne, painted
from tests.support.play import Play, quick_roll

GAME = game_named("red-strike")
HEAD = "side,name,type,model,role,nation,hex,ecm\n"


def table(units, **options):
    return Play("red-strike", HEAD + units, practice=False, **options)


def detects(play, side, target, hex, die, **more):
    """Whether the target is found when its marker is in this hex and everything in range tries."""
    marker = play.state.alias(side, play[target].marker)
    if play[target].is_naval:
        # A ship is where its owner has put it.
        play.run(lambda t: t.change(t.lookup(play[target].marker), hex=hex))
    play.do(side, "detect", marker=marker, hex=hex, dice=die if isinstance(die, list) else [die], **more)
    return play[target].detected


@pytest.mark.parametrize(
    ("side", "detector", "target", "reach", "needed"),
    [
        ("nato", "air", "air", 2, 5),
        ("nato", "ewda", "surface", 10, 8),
        ("nato", "mpa", "submarine", 2, 5),
        ("nato", "ground", "helicopter", 0, 5),
        ("nato", "adn", "air", 6, 5),
        ("wp", "ewda", "air", 8, 5),
        ("wp", "surface", "surface", 3, 6),
        ("wp", "submarine", "submarine", 1, 3),
        ("wp", "ground", "helicopter", 0, 3),
    ],
)
def test_the_standard_tables_at_their_edges(side, detector, target, reach, needed):
    fields = {"side": side, "detector": detector, "target": target}
    assert quick_roll("detect", [needed], range=reach, **fields) == {"possible": True, "detected": True}
    assert quick_roll("detect", [needed + 1], range=reach, **fields) == {"possible": True, "detected": False}
    assert quick_roll("detect", [0], range=reach, **fields)["detected"] is False
    assert quick_roll("detect", [], range=reach + 1, **fields) == {"possible": False, "detected": False}


def test_the_two_submarines_of_rule_13():
    play = table("nato,German,submarine,,,,1010\nwp,Soviet,submarine,,,,1011")
    assert not detects(play, "nato", "Soviet", "1011", 8)
    assert detects(play, "wp", "German", "1010", 1)
    with pytest.raises(Refusal, match="tried already"):
        detects(play, "nato", "Soviet", "1011", [], others=["German"])
    play.do("nato", "place", unit="German", hex="1011")
    assert not detects(play, "nato", "Soviet", "1011", 9)
    with pytest.raises(Refusal, match="tried already"):
        detects(play, "nato", "Soviet", "1011", [], others=["German"])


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
    assert detects(play, "nato", "Cruiser", "1012", 1) == found


def test_a_ship_in_a_coastal_city_is_detected():
    play = table("wp,Cruiser,surface,,,,1012")
    painted(play, {"city coast": "1011"})
    play.do("umpire", "move-marker", hex="1011")
    assert play.knows("nato", "Cruiser")


@pytest.mark.parametrize(("range", "band"), [(0, 0), (1, 1), (5, 1), (6, 2), (15, 2), (16, 3), (25, 3)])
def test_the_bands(range, band):
    assert bands.band(Span(range)) == band


@pytest.mark.parametrize(
    ("detector", "target", "tries"),
    [
        ("nato,Finder,surface,,,US", "wp,Target,air", [(6, 4), (1, 9), (0, 6)]),
        ("nato,Finder,ground,,hq,US", "wp,Target,air", [(1, 5)]),
        ("nato,Finder,ewda,E-3A,,US", "wp,Target,air", [(20, 7), (15, 3)]),
        ("nato,Finder,mpa,Br.1150 Atlantic,,France", "wp,Target,submarine", [(2, 1)]),
        ("wp,Finder,surface,,,USSR", "nato,Target,air", [(9, 6), (5, 4)]),
    ],
)
def test_the_examples_of_section_24_need_only_printed_cells(detector, target, tries):
    play = table(f"{detector},1010\n{target},,,,1040", range_bands=True)
    if "mpa" in detector:
        play.do("nato", "enter-ranges", row="Br1150 v surface", max=-1)
    for name in ("Finder", "Target"):
        if play[name].is_air:
            airborne(play, name)
    found = [detects(play, play["Finder"].side, "Target", f"10{10 + range}", die) for range, die in tries]
    assert found == [False] * (len(tries) - 1) + [True]
    assert not play.question("umpire")


def test_the_two_submarines_of_rule_24_5():
    play = table("nato,US boat,submarine,,,US,1010\nwp,Soviet boat,submarine,,,USSR,1012", range_bands=True)
    # The example gives no numbers against surface ships, which are read too lest the asking say what is there.
    for side, row in (("nato", "US"), ("wp", "Soviet")):
        play.do(side, "enter-ranges", row=f"{row} submarine v surface", max=-1)
    assert not detects(play, "nato", "Soviet boat", "1012", 8)
    assert detects(play, "wp", "US boat", "1010", 1)
    with pytest.raises(Refusal, match="in this range band"):
        detects(play, "nato", "Soviet boat", "1011", [], others=["US boat"])


def test_out_of_range_and_a_second_try_in_one_band_are_refused():
    play = table("nato,Finder,surface,,,US,1010\nwp,Target,air,,,,1040", range_bands=True)
    airborne(play, "Target")
    with pytest.raises(Refusal, match="cannot detect at range 10"):
        detects(play, "nato", "Target", "1020", [], others=["Finder"])
    assert not detects(play, "nato", "Target", "1019", 2)
    with pytest.raises(Refusal, match="in this range band"):
        detects(play, "nato", "Target", "1016", [], others=["Finder"])


def test_a_missing_number_is_asked_of_the_detector_alone_and_kept():
    play = table("nato,Finder,surface,,,US,1010\nwp,Target,air,,,,1013", range_bands=True)
    airborne(play, "Target")
    before = play.view("wp").seq
    detects(play, "nato", "Target", "1013", [])
    assert play.view("wp").seq == before
    play.answer("nato", dice=[6], **{"cell:3": 6})
    assert play["Target"].detected
    assert play.view("wp").cell("range-detection", "US surface v air", "3", "wp") is None


@pytest.mark.parametrize(("hex", "needed"), [("F19", 5), ("F20", 3)])
@pytest.mark.parametrize("over", [0, 1])
def test_a_radar_on_the_strategic_map(hex, needed, over):
    play = table("nato,Radar,adn,,,,F19\nwp,Bear,air,,,,F23", advanced=True)
    airborne(play, "Bear")
    its_fire = [10] * (hex == "F19" and not over)
    assert detects(play, "nato", "Bear", hex, [needed + over, *its_fire]) == (not over)


def test_the_e2_traces_its_range_through_a_transitional_hex():
    play = table("nato,Hawkeye,ewda,E-2C,,US,D15\nwp,Target,air,,,,1800", advanced=True)
    airborne(play, "Target")
    assert bands.span(play.view(), "D15", "1800") == Span(15)
    assert "detectors" in play.fields("nato", "detect", marker="Air A", hex="1800")
    assert "detectors" not in play.fields("nato", "detect", marker="Air A", hex="1801")


@pytest.mark.parametrize(("mission", "found"), [("cas", False), ("strike", True)])
def test_in_the_advanced_game_only_a_helicopter_on_cas_is_harder_to_find(mission, found):
    play = table("nato,HQ,ground,,hq,US,1010\nwp,Hind,helicopter,,,,1011", advanced=True)
    airborne(play, "Hind", mission=mission)
    assert detects(play, "nato", "Hind", "1011", 6) == found


def test_sonobuoys_miss_one_submarine_in_twenty():
    odds = procedure_odds(GAME, GAME.procedures["sonobuoy"], {}, {})
    assert ({"detected": False}, Fraction(1, 20)) in odds.outcomes


@pytest.mark.parametrize(("dice", "found"), [([2, 4], False), ([3, 4], True)])
def test_a_submarine_enters_a_sonobuoy_hex(dice, found):
    play = table("wp,Victor,submarine,,,,K11", advanced=True)
    painted(play, {"sea sonobuoy": "K10"})
    play.do("umpire", "move-marker", hex="K10", dice=dice)
    assert play.knows("nato", "Victor") == found
    assert ("onobuoy" in play.log("nato")) == found


def test_destroyed_sonobuoys_hear_nothing():
    play = table("wp,Victor,submarine,,,,K11", advanced=True)
    painted(play, {"sea sonobuoy": "K10"})
    play.do("wp", "destroy-sonobuoys", hex="K10")
    play.do("umpire", "move-marker", hex="K10", dice=[])


@pytest.mark.parametrize(("advanced", "ship_is_kept"), [(False, True), (True, False)])
def test_out_of_range_a_submarine_is_lost_and_in_the_advanced_game_a_ship_too(advanced, ship_is_kept):
    play = table("wp,Victor,submarine,,,,1010\nwp,Cruiser,surface,,,,1010", advanced=advanced)
    for name in ("Victor", "Cruiser"):
        play.set(name, detected=True)
    play.go_to("assignment", turn=2)
    assert (play.knows("nato", "Victor"), play.knows("nato", "Cruiser")) == (False, ship_is_kept)


@pytest.mark.parametrize(("die", "is_kept"), [(4, False), (5, True)])
def test_a_submarine_in_range_slips_away_on_its_ecm_less_hits(die, is_kept):
    play = table("nato,Boat,submarine,,,US,1010\nwp,Victor,submarine,,,,1011,5", advanced=True)
    play.set("Victor", detected=True, hits=1)
    play.go_to("end")
    play.answer("nato", dice=[die])
    assert play.knows("nato", "Victor") == is_kept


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


@pytest.mark.parametrize(("model", "finds"), [("Tu-142", "submarine"), ("Ka-27", "submarine"), ("Tu-16K", "surface")])
def test_some_patrol_aircraft_are_listed_against_one_kind_of_target(model, finds):
    patrol = table(f"wp,Patrol,mpa,{model},,,1010")["Patrol"]
    assert [target for target in ("surface", "submarine") if detection_table.row(patrol, target)] == [finds]
