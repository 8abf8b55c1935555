"""Detection by range band, and the ranges of weapons: the Ranged Characteristics Summary [Detection]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.counters.hits import take_hits
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.counters import bands
from referee.rules.strike.detection import sensors
from tests.support.gulf import CARRIER, CRUISER, DESTROYER, EAGLE, US_BASE, Gulf


def looks(play, side, name, hex, die):
    """Whether `side` detects a unit, now in `hex`, with this die."""
    marker = play.marker(name)
    play.do(side, "detect", marker=f"{marker.side}:{marker.name}", hex=hex, dice=[die])
    return play[name].detected


def flying_past(detector, *, side="b"):
    nation = "USSR" if side == "b" else "US"
    play = Gulf(
        detector, f"{side}|Field|base|nation={nation} hex=6060", f"{side}|Raider|air|nation={nation} b=5 base=Field"
    )
    play.at("reaction-1" if side == "b" else "initiative-1").fly(side, "Raider")
    return play


def test_a_us_ship_has_one_try_from_six_to_twelve_hexes_and_one_within_five():
    play = flying_past(DESTROYER.replace("2031", "2010"))
    assert not looks(play, "a", "Raider", "2022", 2)
    with pytest.raises(Refusal):
        looks(play, "a", "Raider", "2016", 1)
    assert looks(play, "a", "Raider", "2015", 7)


def test_a_us_headquarters_detects_at_one_hex():
    assert looks(flying_past("a|HQ|ground|role=hq nation=US hex=2010"), "a", "Raider", "2011", 5)


def test_an_awacs_fails_at_21_and_detects_at_15():
    play = flying_past("a|Sentry|ewda|model=AWACS nation=US hex=2010")
    assert [looks(play, "a", "Raider", hex, die) for hex, die in (("2031", 7), ("2025", 3))] == [False, True]


def test_a_soviet_ship_fails_at_11_and_detects_at_5():
    play = flying_past(CRUISER, side="a")
    assert [looks(play, "b", "Raider", hex, die) for hex, die in (("2041", 6), ("2035", 4))] == [False, True]
    play.do("a", "land")
    play.let_pass("b")
    assert not play.knows("b", "Raider")


def test_an_f15_detects_a_ship_for_good():
    play = Gulf(US_BASE, EAGLE, CRUISER).at("initiative-1")
    play.fly("a", "Eagle", to="2027")
    assert looks(play, "a", "Cruiser", "2030", 4)
    assert play.at("assignment", 3)["Cruiser"].detected


def test_a_submarine_fails_twice_and_is_found_itself():
    play = Gulf("a|Boat|submarine|nation=US ma=4 hex=2001", CRUISER).at("initiative-1")
    for hex, die in (("2005", 8), ("2015", 9)):
        play.do("a", "move-path", path=hex)
        assert not looks(play, "a", "Cruiser", "2030", die)
    play.do("a", "move-path", path="2023")
    assert looks(play, "b", "Boat", "2023", 1)


def test_eighteen_hexes_across_the_map_edge():
    tu26 = "b|Backfire|air|model=Tu-26 nation=USSR as=8 hex=6565"
    play = Gulf("a|Hawkeye|ewda|model=E-2 nation=US hex=N10", tu26, CRUISER.replace("2030", "6565"))
    assert bands.span(play.view(), "N10", "6565").range == 18
    assert [detection.can_hit(play.view(), play["Backfire"], "as", hex) for hex in ("N10", "N11")] == [True, False]
    for die, is_found in ((6, True), (7, False)):
        play = Gulf("a|Hawkeye|ewda|model=E-2 nation=US hex=N10", CRUISER.replace("2030", "6564")).at("reaction-1")
        play.do("b", "move-path", path="6565")
        assert looks(play, "a", "Cruiser", "6565", die) == is_found


def test_an_attempt_needs_a_move_by_either_unit_or_a_shared_hex():
    """[Detection]"""
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    with pytest.raises(Refusal, match="has moved"):
        play.do("b", "detect")
    play.do("a", "move-path", path="2032")
    assert (looks(play, "a", "Cruiser", "2030", 1), looks(play, "b", "Destroyer", "2032", 1)) == (True, True)


@pytest.mark.parametrize(("hex", "needed"), [("N12", 1), ("N11", 7)])
def test_on_the_strategic_map_a_band_has_its_last_value(hex, needed):
    assert [looks(flying_past(CARRIER), "a", "Raider", hex, die) for die in (needed, needed + 1)] == [True, False]


@pytest.mark.parametrize(("option", "kind"), [("lose_ships", "surface"), ("lose_submarines", "submarine")])
def test_optional_detection_lapses_out_of_range(option, kind):
    play = Gulf(DESTROYER, CRUISER.replace("surface|role=cg", f"{kind}|"), **{option: True}).at("initiative-1")
    play.spot("Cruiser")
    assert play.at("reaction-1")["Cruiser"].detected
    play.do("b", "move-path", path="2010")
    assert not play.at("initiative-2").knows("a", "Cruiser")


BOAT = "b|Boat|submarine|nation=USSR capacity=2 ma=4 hex=2020"
ORION = "a|Orion|mpa|nation=US ss=6 capacity=3 ma=9 base=Home"


def is_held(play, name):
    return next(unit for unit in play.view().all(Unit) if unit.name == name).detected


def go(play, side, path):
    play.do(side, "move-path", path=path, **({"stop": False} if play.view().blind else {}))


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize("lands", [True, False])
def test_a_track_lapses_once_the_last_detector_has_left(mode, lands):
    """[Optional Detection]"""
    play = Gulf(US_BASE, ORION, BOAT, mode=mode, lose_submarines=True).at("initiative-1")
    marker = play.fly("a", "Orion", mission="patrol")
    go(play, "a", "2019")
    play.spot("Boat")
    if lands:
        play.do("a", "land", marker=marker)
    else:
        go(play, "a", "2012")
    while play.question("b"):
        play.let_pass("b")
    assert not is_held(play, "Boat")


def test_in_a_blind_game_the_owner_does_not_hear_that_a_track_has_lapsed():
    play = Gulf(US_BASE, ORION, BOAT, mode="blind", lose_submarines=True).at("initiative-1")
    play.fly("a", "Orion", mission="patrol")
    go(play, "a", "2019")
    play.spot("Boat")
    seq = play.view("b").seq
    go(play, "a", "2012")
    assert play.view("b").seq == seq


def test_a_track_lapses_when_ewda_is_placed_elsewhere_or_driven_off():
    """[Optional Detection]"""
    units = (US_BASE, EAGLE, DESTROYER, "b|Moss|ewda|nation=USSR hex=2025")
    play = Gulf(*units, lose_ships=True).at("assignment", 2)
    play.spot("Destroyer")
    play.do("b", "place-ewda", unit="Moss", hex="5050")
    assert not play.at("initiative-1")["Destroyer"].detected
    play = Gulf(*units, lose_ships=True, solo=True).at("initiative-1")
    play.spot("Destroyer")
    play.fly("a", "Eagle", mission="anti-air", to="2025")
    assert (play["Moss"].hex, play["Destroyer"].detected) == ("", False)


def test_a_track_lapses_when_the_last_detector_is_sunk():
    """[Optional Detection]"""
    play = Gulf(DESTROYER, CRUISER, lose_ships=True).at("initiative-1")
    play.spot("Cruiser")
    play.run(lambda t: take_hits(t, play["Destroyer"], 3))
    assert not play["Cruiser"].detected


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_ship_that_sails_out_of_range_attacks_undetected(mode):
    """[Optional Detection] At one board the enemy first has its chance at the path."""
    play = Gulf(DESTROYER, CRUISER, "a|Dump|depot|nation=US hex=2020", mode=mode, lose_ships=True).at("reaction-1")
    play.spot("Cruiser")
    go(play, "b", "2021")
    assert is_held(play, "Cruiser") == (mode == "table")
    play.do("b", "naval-attack", target="Dump")
    while play.question("a"):
        play.let_pass("a")
    assert not is_held(play, "Cruiser")


def test_with_optional_detection_a_port_does_not_reveal_a_ship():
    assert Gulf(f"{CRUISER} mode=in-port").knows("a", "Cruiser")
    assert not Gulf(f"{CRUISER} mode=in-port", lose_ships=True).knows("a", "Cruiser")


def test_hidden_ground_units_move_unseen_until_they_meet():
    tanks, rifles = "a|Tanks|ground|role=armor ma=8 hex=2010", "b|Rifles|ground|hex=2016"
    play = Gulf(tanks, rifles, mode="blind", hidden_ground=True).at("initiative-1")
    seq = play.view("b").seq
    play.do("a", "move-ground", units=["Tanks"], path="2012")
    assert play.view("b").seq == seq
    play.do("a", "move-ground", units=["Tanks"], path="2017")
    assert (play["Tanks"].hex, play.knows("a", "Rifles"), play.knows("b", "Tanks")) == ("2015", True, True)


def test_an_air_unit_with_an_ss_rating_does_not_lend_its_range_to_one_without():
    hunter, plain = (f"a|{name}|air|nation=US base=Home {more}" for name, more in (("Hunter", "ss=4"), ("Plain", "")))
    box = {("detection", "US patrol v surface", "range"): 9, ("detection", "US air v surface", "range"): 2}
    play = Gulf(US_BASE, hunter, plain, box=box)
    assert [sensors.reaches(play.view("a"), play[name])["surface"] for name in ("Hunter", "Plain")] == [9, 2]


def _sees(row, number):
    return {("detection", row, str(hexes)): number for hexes in range(26)}


def test_in_a_blind_game_an_e2_searches_as_it_moves_with_its_carrier():
    """[Air-Naval Detection; EWDA Mission]"""
    box = _sees("E-2 v surface", 10) | _sees("US surface v surface", 0)
    hawkeye = "a|Hawkeye|ewda|model=E-2 nation=US base=CV-63"
    play = Gulf(CARRIER, hawkeye, CRUISER.replace("2030", "N15"), mode="blind", box=box).at("initiative-1")
    assert not play["Cruiser"].detected
    play.do("a", "move-path", path="N14")
    assert play["Cruiser"].detected
    assert play.marker("CV-63").hex == "N13"


def test_in_a_blind_game_the_cruiser_that_shadows_the_carrier_searches_as_it_moves():
    """[Naval-Naval Detection]"""
    picket = "a|Picket|surface|nation=US capacity=3 hex=N15"
    play = Gulf(
        CARRIER, picket, CRUISER.replace("2030", "N11"), mode="blind", box=_sees("Soviet surface v surface", 10)
    )
    play.set("Cruiser", shadows=True)
    play.at("initiative-1").do("a", "move-path", marker=play.marker("CV-63").name, path="N15", stop=False)
    assert play["Picket"].detected


@pytest.mark.parametrize(("hex", "is_found"), [("N15", True), ("N14", False)])
def test_in_a_blind_game_ewda_tries_for_a_ship_whose_hex_it_is_placed_in(hex, is_found):
    """[Detection] At any other range one of the two must move in an Action Stage."""
    hawkeye = "a|Hawkeye|ewda|model=E-2 nation=US hex=N5"
    play = Gulf(hawkeye, CRUISER.replace("2030", "N15"), mode="blind", box=_sees("E-2 v surface", 10))
    play.at("assignment", 2).do("a", "place-ewda", hex=hex)
    assert play.at("initiative-1", 2)["Cruiser"].detected == is_found
