"""Every way to change a flight meets the same rules [8.2, 10.4, 15.25, 17.83, 35.94]."""

import pytest

from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from tests.support.baltic import FLEET, GAME, MISSILES, harpoons, order, raid, ssm_game
from tests.support.blind import painted
from tests.support.play import Play


def by_the_umpire(name, **values):
    return "umpire", "correct-anything", {"kind": "flight", "thing": name, **{f"set:{k}": v for k, v in values.items()}}


@pytest.mark.parametrize(
    ("phase", "side", "action", "fields"),
    [
        ("detection", "wp", "search", {"force": "TF 5", "flight": "Albatros", "range": 3, "altitude": "deck"}),
        ("movement", "wp", "update-flight", {"flight": "Albatros", "altitude": "deck"}),
        ("movement", "wp", "edit-flight", {"unit": "Albatros", "altitude": "deck"}),
        ("movement", "wp", "place", {"unit": "Albatros", "hex": "6014"}),
        ("movement", "wp", "set-hits", {"unit": "Albatros", "hits": 1}),
        ("movement", "wp", "recover-flight", {"flight": "Albatros", "where": "landed"}),
        ("movement", "wp", "bomb-run", {"flight": "Albatros", "force": "TF 5", "altitude": "deck"}),
        ("movement", *by_the_umpire("Albatros", disordered=True)),
        ("movement", *by_the_umpire("Albatros", gone=True)),
    ],
)
def test_35_94_an_ssm_crashes_however_its_relay_fails(phase, side, action, fields):
    play = ssm_game().go_to("first-ssms")
    play.set("Albatros", uncounted=False, task="other" if action == "bomb-run" else "maritime-patrol")
    play.do("wp", "ssm-launch", ship="Granite", force="TF 5", relay="Albatros")
    play.go_to(phase).do(side, action, **fields)
    assert not play.view().all(Missiles)


def test_35_94_a_target_that_is_corrected_out_of_relay_range_is_lost_as_the_missiles_move():
    play = ssm_game().go_to("first-ssms")
    play.set("Albatros", hex="3014")
    play.do("wp", "ssm-launch", ship="Granite", force="TF 5", relay="Albatros")
    play.do("nato", "place", unit="TF 5", hex="0114")
    play.go_to("movement").do("wp", "asm-flight")
    assert not play.view().all(Missiles)


def test_17_83_a_launcher_that_the_umpire_disorders_spoils_the_link():
    play = harpoons(raid(level=RADAR))
    side, action, fields = by_the_umpire("Osprey", disordered=True)
    play.do(side, action, **fields)
    assert play[MISSILES].poor_link


def test_8_2_a_patrol_aborts_on_damage_that_is_entered_as_a_correction():
    play = raid()
    play.do("nato", "set-hits", unit="Petrel", hits=1)
    assert play["Petrel"].aborted


@pytest.mark.parametrize(
    ("phase", "side", "action", "fields"),
    [
        ("movement", "nato", "place", {"unit": "Kestrel", "hex": "3415"}),
        ("movement", "nato", "update-flight", {"flight": "Kestrel", "hex": "3415"}),
        ("detection", "nato", "search", {"force": "TF 1", "flight": "Kestrel", "range": 1, "drm": -20}),
    ],
)
def test_10_4_a_flight_within_one_hex_is_identified_with_or_without_hexes(phase, side, action, fields):
    play = raid(level=RADAR).go_to(phase, turn=2)
    play.do(side, action, **fields)
    assert play["Kestrel"].sighted


def test_10_4_a_flight_that_sets_up_next_to_a_ship_is_identified():
    play = Play(GAME, order(FLEET, "nato,Hawk,air,Big,3415,,,,,,,,,,,,,2"))
    assert not play["Hawk"].sighted and play.go_to("radar")["Hawk"].sighted


def test_10_4_missiles_that_are_launched_next_to_a_ship_are_identified():
    play = raid("wp,Gneiss,FF,,3411,2,9,medium", level=RADAR)
    play.set("Osprey", hex="3410")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1)
    assert play[MISSILES].sighted


def test_15_25_a_flight_that_is_put_below_the_horizon_loses_its_markers():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel", hex="3420", altitude="deck")
    play.go_to("acquisition").do("wp", "sam-acquire", target="NATO flight 1", state="full", quick=True)
    play.do("nato", "place", unit="Petrel", hex="3424")
    assert not play.view().all(Acquisition)


def test_a_bomb_run_takes_a_plotted_flight_to_its_target():
    play = raid(level=VISUAL)
    play.do("nato", "update-flight", flight="Kestrel", hex="3410")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    assert play["Kestrel"].hex == "3414" and play.fields("wp", "naval-sam")["range"].default == 0


def test_8_345_the_five_turns_begin_once_however_the_ordnance_goes():
    play = raid()
    play.do("nato", "edit-flight", unit="Osprey", asms=0)
    assert play["Osprey"].rejoin_by == 6
    play.go_to("movement", turn=2).do("nato", "update-flight", flight="Osprey", jettison=True)
    assert play["Osprey"].rejoin_by == 6


def test_15_25_a_flight_that_sets_up_over_land_is_not_below_the_seas_horizon():
    play = Play(GAME, order(FLEET, "nato,Hawk,air,Big,3424,,,,,,,,,,,,,2"))
    painted(play, {"sea": "3401-3420", "clear": "3424"})
    play.set("Hawk", altitude="deck")
    play.go_to("acquisition").do("wp", "sam-acquire", target="NATO flight 1", state="full", quick=True)
    assert play["Hawk"].over_land and play.view().all(Acquisition)
