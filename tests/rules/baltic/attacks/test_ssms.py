"""Launching SSMs [35.92, 35.94]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn, is_active
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import RADAR
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import (
    ESCORT,
    default_choice,
    raid,
    ssm_game,
)
from tests.support.baltic_cards import game_with_cards


def test_ssms_wait_for_the_end_of_movement_and_name_only_the_task_force():
    play = ssm_game()
    with pytest.raises(Refusal, match=r"end of the Movement Phase.*35\.92"):
        play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    play.go_to("first-ssms").do("wp", "ssm-launch", ship="Basalt", force="TF 5", shots=3)
    assert "TF ? in 3414 launches SSMs" in play.last("nato") and "P-15M" not in play.log("nato")
    with pytest.raises(Refusal, match="has 1 left"):
        play.do("wp", "ssm-launch", ship="Basalt", force="TF 5", shots=2)
    play.set("Basalt", out=["ssm"])
    with pytest.raises(Refusal, match=r"35\.82"):
        play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    play.go_to("movement").do("nato", "engage-missiles", by="aircraft")
    assert "+10 on your Morale Checks" in play.last("nato")


@pytest.mark.parametrize("lapse", [{"altitude": "deck"}, {"evasion": "maneuver"}, {"hex": "6014"}])
def test_an_ssm_crashes_without_its_relay(lapse):
    play = ssm_game().go_to("first-ssms")
    with pytest.raises(Refusal, match=r"needs a data relay.*35\.94"):
        play.do("wp", "ssm-launch", ship="Granite", force="TF 5")
    play.do("wp", "ssm-launch", ship="Granite", force="TF 5", relay="Albatros")
    assert "WP flight 1 is the data relay" in play.last("nato")
    play.go_to("movement").do("wp", "update-flight", flight="Albatros", **lapse)
    assert not play.view().all(Missiles) and score(play.view(), "nato") == 0


@pytest.mark.parametrize(("die", "first"), [(4, "nato"), (7, "wp")])
def test_a_die_orders_ssm_launches(die, first):
    play = raid(ESCORT, ssms="both", level=RADAR)
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    play.do("umpire", "next-phase", dice=[die])
    table = play.view("table")
    assert table.one(Turn).phase == "first-ssms"
    assert [side for side in table.sides if is_active(table, side)] == [first]


def test_an_ssm_flies_by_its_printed_line():
    play = game_with_cards(ssms="wp").go_to("first-ssms")
    launch = {"ship": "Granite", "force": "nato:TF 2"}
    for range in (2, 18):
        with pytest.raises(Refusal, match="3 to 17"):
            play.do("wp", "ssm-launch", **launch, range=range)
    play.do("wp", "ssm-launch", **launch, range=7)
    (flight,) = play.view().all(Missiles)
    assert (flight.speed, flight.altitude, flight.damage, flight.ew, flight.small) == (7, "medium", 3, "A", False)
    play.go_to("movement").do("wp", "missile-run")
    assert (play[flight.name].profile, play[flight.name].altitude) == ("dive", "low")


def test_an_ssm_launch_starts_on_a_launcher_that_reaches():
    play = raid("nato,Alder,DDG,Oak,1414,5,14,medium", ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    assert default_choice(play, "wp", "ssm-launch", "ship") == "Granite"
    assert play.fields("wp", "ssm-launch", ship="Basalt")["range"].help == "P-15M: 2 to 15 (practice)."


def test_35_92_no_typed_range_brings_a_target_within_an_ssms_reach():
    play = raid("nato,Alder,DDG,Oak,1414,5,14,medium", ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    with pytest.raises(Refusal, match="2 to 15"):
        play.go_to("first-ssms").do("wp", "ssm-launch", ship="Basalt", force="TF 5", range=10)


def test_17_82_a_ships_ssms_form_the_fewest_flights():
    play = ssm_game().go_to("first-ssms")
    play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    with pytest.raises(Refusal, match="fewest flights"):
        play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")


def test_35_4_a_batterys_missiles_start_in_a_land_hex():
    play = raid(ESCORT, "wp,Headland,battery,,2020,,,,,,,,,,P-15M", ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    play.go_to("first-ssms").do("wp", "ssm-launch", ship="Headland", force="TF 5")
    assert play["WP missiles 1"].over_land


def test_the_form_says_when_a_launch_needs_a_relay():
    play = ssm_game().go_to("first-ssms")
    assert play.fields("wp", "ssm-launch", ship="Granite")["relay"].help == "At this range the 3M44 needs one."
    assert "At this range" not in play.fields("wp", "ssm-launch", ship="Basalt")["relay"].help
