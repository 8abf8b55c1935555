"""Getting aircraft home [20.3]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.flights.csar import Crew
from tests.support.baltic import (
    FLEET,
    FLIGHTS,
    GAME,
    harpoons,
    order,
    raid,
    resolve,
    ssm_game,
    two,
)
from tests.support.play import Play


@pytest.mark.parametrize(
    ("given", "dice", "recovered", "crew"),
    [
        ({"where": "landed", "state": "crippled", "fuel": 9}, [], True, "safe"),
        ({"where": "sea"}, [], True, "safe"),
        ({"where": "land", "state": "damaged"}, two(5), True, "safe"),
        ({"where": "land", "state": "damaged"}, two(4), False, "rescued"),
        ({"where": "sea", "fuel": 1}, [*two(2), 4], False, "rescued"),
        ({"where": "sea", "fuel": 1}, [*two(2), 3], False, "KIA"),
        ({"where": "enemy"}, two(2), False, "captured"),
    ],
)
def test_recovery(given, dice, recovered, crew):
    assert resolve("recovery", dice, **given) == {"recovered": recovered, "crew": crew}


def test_with_fuel_to_spare_only_the_damaged_aircraft_rolls():
    play = raid()
    play.do("nato", "set-hits", unit="Kestrel", hits=1)
    play.do("nato", "recover-flight", flight="Kestrel", where="land", dice=two(2))
    assert play.rolled() == [("nato", "recovery", 1), ("nato", "recovery", 1)]
    assert [crew.fate for crew in play.view("wp").all(Crew)] == ["rescued"] and play["Kestrel"].gone


def test_a_missing_recovery_modifier_does_not_tell_the_enemy_of_damage():
    play = Play(GAME, order(FLEET, FLIGHTS), practice=False).go_to("movement")
    play.do("nato", "set-hits", unit="Kestrel", hits=1)
    play.do("nato", "recover-flight", flight="Kestrel")
    play.answer("nato", **{"cell:DRM": -3}, dice=two(10))
    assert "all aircraft are safe" in play.last("wp") and "damaged" not in play.log("wp").lower()


def test_20_3_a_side_is_not_done_until_its_damaged_aircraft_have_rolled():
    play = raid()
    play.do("nato", "set-hits", unit="Kestrel", hits=1)
    play.do("umpire", "end-scenario")
    with pytest.raises(Refusal, match=r"20\.3"):
        play.do("nato", "next-phase")
    play.do("nato", "recover-flight", flight="Kestrel", where="land")
    play.do("nato", "next-phase")


def test_the_form_warns_that_a_relays_missiles_would_crash():
    play = ssm_game().go_to("first-ssms")
    play.do("wp", "ssm-launch", ship="Granite", force="TF 5", relay="Albatros")
    assert "WP missiles 1 would crash" in play.fields("wp", "recover-flight", flight="Albatros")["flight"].help


def test_the_form_warns_of_a_poor_data_link_for_the_launcher_alone():
    play = harpoons(raid(level=RADAR))
    assert "Poor Data Link" in play.fields("nato", "recover-flight", flight="Osprey")["flight"].help
    assert not play.fields("nato", "recover-flight", flight="Kestrel")["flight"].help


def test_a_total_below_zero_has_the_minus_sign_of_its_modifiers():
    play = raid()
    play.do("nato", "set-hits", unit="Kestrel", hits=1)
    play.do("nato", "recover-flight", flight="Kestrel", where="land", dice=two(2))
    assert "−3 damaged → −1" in play.last("nato")
