"""Search and rescue [26]."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.state.questions import Question
from referee.rules.baltic.counters.ships import VISUAL
from referee.rules.baltic.flights.csar import Crew
from tests.support.baltic import (
    offered_now,
    raid,
    resolve,
)


@pytest.mark.parametrize(
    ("given", "needs"),
    [
        ({"side": "nato"}, 7),
        ({"side": "wp"}, 8),
        ({"side": "nato", "enemy_ship": "yes"}, 9),
        ({"side": "wp", "rough_sea": "yes", "friendly_side": "yes", "helo": "yes", "patrol": "yes", "coast": "yes"}, 2),
    ],
)
def test_simple_csar(given, needs):
    assert [resolve("csar-simple", [die], **given)["crew"] for die in (needs - 1, needs)] == ["KIA", "rescued"]


@pytest.mark.parametrize(
    ("side", "hex", "friendly", "dice", "fate"),
    [
        ("wp", "3415", True, [], "rescued"),
        ("nato", "3415", False, [], "captured"),
        ("nato", "3415", True, [6], "KIA"),
        ("nato", "3418", True, [5], "rescued"),
        ("wp", "3417", True, [4], "rescued"),
        ("wp", "3418", True, [5], "KIA"),
    ],
)
def test_the_app_counts_ships_near_a_crew(side, hex, friendly, dice, fate):
    play = raid(phase="admin")
    play.set("TF 1", radar_on=True)
    play.do(side, "crew-down", hex=hex, friendly_side=friendly, dice=dice)
    assert [(crew.side, crew.fate) for crew in play.view("table").all(Crew)] == [(side, fate)]


@pytest.mark.parametrize(
    ("given", "needs"),
    [
        ({"rough_sea": "yes"}, 6),
        ({"night": "yes"}, 3),
        ({"at_sea": "yes", "friendly_side": "yes"}, 5),
        ({"at_sea": "yes", "rough_sea": "yes"}, 8),
    ],
)
def test_triggering_a_csar_mission(given, needs):
    assert resolve("csar-trigger", [needs], **given)["triggered"]
    assert resolve("csar-trigger", [needs - 1], **given) == {"triggered": False, "crew": "captured"}


def test_a_triggered_mission_waits_for_its_outcome():
    play = raid(phase="admin", csar="detailed")
    play.do("nato", "crew-down", hex="2020", dice=[5])
    assert "OOB Table E2" in play.last("nato")
    play.do("nato", "settle-crew", fate="rescued")
    assert play["NATO crew in 2020"].fate == "rescued"


def test_a_crew_is_offered_for_each_aircraft_shot_down():
    play = raid(level=VISUAL)
    assert "crew-down" not in offered_now(play.go_to("admin"), "nato")
    play.go_to("movement").do("nato", "update-flight", flight="Kestrel", number=1)
    assert "crew-down" in offered_now(play.go_to("admin"), "nato")
    play.do("nato", "crew-down", hex="2020")
    assert "crew-down" not in offered_now(play, "nato")


def test_26_3_no_mission_is_rolled_for_a_crew_on_friendly_land():
    with pytest.raises(Refusal, match=r"26\.3"):
        resolve("csar-trigger", [2], friendly_side="yes")


def test_a_request_to_undo_a_crew_quotes_the_question_that_the_enemy_has_about_it():
    play = raid(phase="admin")
    play.do("nato", "crew-down", hex=play["TF 1"].hex, friendly_side=False)
    crew = play.question("wp")
    play.do("nato", "undo")
    (request,) = (each for each in play.view("wp").all(Question) if each.id != crew.id)
    assert f"“{crew.title}”" in request.help and "nothing" not in request.help
