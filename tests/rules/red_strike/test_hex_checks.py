"""Every hex that a unit is sent to is on the map, fit for it, within its reach and not held by a known enemy."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield.hits import take_hits
from tests.support.air import AirWar
from tests.support.blind import painted
from tests.support.fleets import position, sail
from tests.support.ground import fight, front
from tests.support.play import Play

SHORE = {"clear": "0101-2020", "sea": "0909"}


def assert_objects(act, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        act()
    assert refusal.value.overridable


def ashore(more="", **options):
    play = front(more, **options)
    painted(play, SHORE)
    return play


def retreating(more=""):
    play = fight(ashore(more, defender="R"))
    play.answer("nato", way="0h1r")
    play.answer("nato", route="other")
    return play


@pytest.mark.parametrize(
    ("hex", "reason"),
    [
        ("1110", "held by Red"),
        ("0909", "it is sea"),
        ("0810", "the most is 1"),
        ("9999", "off the map"),
        ("1010", "now"),
    ],
)
def test_a_retreat_another_way_is_checked(hex, reason):
    play = retreating()
    assert_objects(lambda: play.answer("nato", hex1=hex), reason)
    assert play["Blue"].hex == "1010"
    play.submit("nato", play.question("nato").id, anyway=True, hex1=hex)
    assert play["Blue"].hex == hex


@pytest.mark.parametrize(
    ("hex", "reason"), [("0910", "held by Blue"), ("0909", "it is sea"), ("0505", "the most is 2")]
)
def test_an_advance_is_checked(hex, reason):
    play = retreating()
    play.answer("nato", hex1="0910")
    play.answer("wp", advance="some")
    assert_objects(lambda: play.answer("wp", hex=hex), reason)
    play.answer("wp", hex="1010")
    assert play["Red"].hex == "1010"


def test_an_advance_in_one_tap_does_not_enter_a_hex_that_is_still_held():
    play = fight(ashore("nato,Grey,ground,infantry,1010,4,2", defender="R"), also=[], anyway=True)
    play.answer("nato", way="0h1r")
    play.answer("nato", route="0910")
    assert_objects(lambda: play.answer("wp", advance="1010"), "held by Grey")


def test_a_division_does_not_move_off_the_map():
    play = Play("red-strike-practice").go_to("initiative-1")
    play.do("wp", "place", unit="1st Red Tank", hex="2711")
    assert_objects(lambda: play.do("wp", "move-ground", units=["1st Red Tank"], hex="6060"), "off the map")
    assert play["1st Red Tank"].hex == "2711"


def test_a_move_is_held_to_two_road_hexes_a_point_and_a_train_is_not():
    """[11.1, 11.1.1]"""
    play = front("wp,Pink,ground,armor,2020,4,2,regiment,,,,USSR,4", phase="initiative-1")
    assert_objects(lambda: play.do("wp", "move-ground", units=["Pink"], hex="2029"), "the most is 8")
    play.set("Pink", supply="out")
    assert_objects(lambda: play.do("wp", "move-ground", units=["Pink"], hex="2025"), "the most is 4")
    play.do("wp", "move-ground", units=["Pink"], hex="2060", by="rail", capacity=9)
    assert play["Pink"].hex == "2060"


@pytest.mark.parametrize("by", [{"by": "road"}, {"by": "rail", "capacity": 9}])
@pytest.mark.parametrize(("hex", "reason"), [("1010", "held by Blue"), ("0909", "it is sea")])
def test_troops_do_not_go_into_the_sea_or_the_enemy(by, hex, reason):
    play = ashore(phase="initiative-1")
    assert_objects(lambda: play.do("wp", "move-ground", units=["Red"], hex=hex, **by), reason)


def test_a_hidden_enemy_is_no_ground_for_a_refusal():
    play = ashore(phase="initiative-1", hidden_hqs=True)
    play.do("wp", "move-ground", units=["Red"], hex="0710")
    assert "A hidden enemy holds 0710" in play.question("wp").title


def test_a_march_is_held_to_its_reach():
    play = front(
        "wp,Pink,ground,armor,2020,4,2,regiment,,,,USSR,2", phase="initiative-1", mode="blind", hidden_ground=True
    )
    assert_objects(lambda: play.do("wp", "march", units=["Pink"], path="2025"), "at most 4")


def test_a_reinforcement_does_not_arrive_at_sea():
    play = ashore("wp,Late,ground,armor,2020,9,6,division,,,,,,GT2").go_to("assignment", 2)
    assert_objects(lambda: play.do("wp", "bring-on", hex="0909"), "it is sea")


def test_an_hq_is_not_rebuilt_in_the_enemys_hex():
    play = ashore(phase="end")
    play.run(lambda t: take_hits(t, play["3 Army HQ"], 9))
    assert_objects(lambda: play.do("wp", "rebuild-hq", hq="3 Army HQ", way="pay", hex="1010"), "held by Blue")


def test_an_emergency_base_and_a_wallmeister_marker_need_land():
    war = AirWar(flying="", wallmeister=True)
    painted(war, SHORE)
    assert_objects(lambda: war.do("nato", "deploy-eab", hex="0909"), "it is sea")
    assert_objects(lambda: war.do("nato", "place-wallmeister", hex1="0909"), "it is sea")


@pytest.mark.parametrize(
    ("action", "unit"), [("place-cap", "Eagle"), ("place-ewda", "Sentry"), ("place-jammer", "Raven")]
)
def test_a_station_is_on_the_map(action, unit):
    war = AirWar("nato Sentry ewda hex=1014\nnato Raven air role=ew base=Home ecm=9", flying="", jamming=True)
    painted(war, SHORE)
    assert_objects(lambda: war.do("nato", action, unit=unit, hex="9999"), "off the map")


def test_theatre_transport_does_not_put_troops_down_among_the_enemy():
    play = position("nato Marines ground 1010 strength=6", "wp Rifles ground 1818 strength=4")
    assert_objects(lambda: play.do("nato", "theatre-transport", units=["Marines"], hex="1818", each_turn=3), "held by")


def test_a_ship_does_not_sail_off_the_map():
    play = position("nato Alder surface 1010", chart="area: 0101-2020; sea: 0101-2020")
    assert_objects(lambda: sail(play, "nato", "Alder", hex="3030"), "off the map")


def test_a_blind_strike_that_cannot_return_is_warned_of():
    war = AirWar("wp Fitter air ma=20", mode="blind")
    war.launch("Fitter")
    assert_objects(lambda: war.do("wp", "strike", target="HQ"), "cannot get back to Drewitz")


def test_no_correction_puts_troops_on_the_strategic_map_unquestioned():
    """[22.1, 25]"""
    play = ashore()
    assert_objects(lambda: play.do("nato", "place", unit="Blue", hex="C7"), "on the Strategic Map")
