"""Recovery, rescue, weather, geography and victory points; and the rolls outside a game."""

import json

import pytest

from referee.cli import main
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules import game_named
from referee.rules.baltic.counters.ships import RADAR, VISUAL
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import GAME, order, raid, resolve, two
from tests.support.play import Play
from tests.support.served import Served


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
    assert "1 aircraft lost" in play.last("wp") and "rescued" in play.last("wp") and play["Kestrel"].gone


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
    play = raid()
    play.set("TF 1", radar_on=True)
    play.do(side, "crew-down", hex=hex, friendly_side=friendly, dice=dice)
    assert f"in {hex}: {fate}." in play.last("table")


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
    play = raid(csar="detailed")
    play.do("nato", "crew-down", hex="2020", dice=[5])
    assert "OOB Table E2" in play.last("nato")
    play.do("nato", "settle-crew", fate="rescued")
    assert play["NATO crew in 2020"].fate == "rescued"


def test_weather_is_rolled_into_the_games_conditions():
    play = Play(GAME, order("nato,A,FF"), box={("weather", "poor", "3"): "rough sea + Mist"})
    play.do("nato", "roll-weather", dice=[10, 3])
    assert [play.view("wp").option(name) for name in ("rough_sea", "mist", "rain")] == [True, True, False]
    assert resolve("break-rain", [6, 0]) == {"markers": ["direction 6, distance 10"]}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"area": "sweden", "day": 29}, {"may_enter": False, "maritime_border": "25 May+", "pregame_sead": False}),
        ({"area": "swedish-sea", "day": 30}, {"may_enter": True, "small_arms": False, "swedish_border": "original"}),
        (
            {"side": "nato", "area": "sweden", "month": "june", "day": 4},
            {"may_enter": False, "swedish_border": "June 4+"},
        ),
        ({"area": "sea", "zone": "yes", "border": 5}, {"inherent_aaa": False, "off_map_jammer": False}),
        (
            {"area": "island", "zone": "yes", "border": 6},
            {"inherent_aaa": True, "small_arms": False, "off_map_jammer": True},
        ),
        ({"area": "zealand", "day": 24}, {"small_arms": True, "pregame_sead": False, "maritime_border": "original"}),
    ],
)
def test_geography(given, expected):
    assert expected.items() <= resolve("geography", **{"side": "wp", **given}).items()


@pytest.mark.parametrize(("photographed", "points"), [(False, 3), (True, 0)])
def test_a_scenario_ends_by_consent_and_a_target_without_bda_scores(photographed, points):
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="hold")
    play.answer("nato", ship="3", result_3=4, dice=[*two(20), 4])
    with pytest.raises(Refusal, match=r"24\.4"):
        play.do("nato", "recon-run", sar=True)
    play.do("nato", "recon-run", success=photographed)
    play.do("nato", "end-scenario")
    play.answer("wp", agree="no")
    assert "EWR" not in play.log("nato")
    play.do("nato", "end-scenario")
    play.answer("wp", agree="yes")
    assert "sunk and EWR [12/6/6] out" in play.last("nato") and play.view().one(Turn).phase == "recovery"
    assert (score(play.view(), "wp"), score(play.view(), "nato")) == (points, 0)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).over


def test_ships_score_what_the_scenario_gives_and_a_sinking_one_as_sunk():
    play = raid(level=RADAR, damaged_vp=1, crippled_vp=4, sunk_vp=16)
    for ship, dp in (("Granite", 9), ("Basalt", 6), ("Flint", 7)):
        play.set(ship, dp=dp)
    play.do("umpire", "end-scenario")
    play.do("umpire", "next-phase")
    assert "Final score: NATO 21, WP 0. NATO leads by 21." in play.last("table")


def test_practice_values_agree_with_what_the_rulebook_reveals():
    charts = game_named(GAME).charts
    for chart in charts.values():
        assert all(chart.practice[place] == cell.value for place, cell in chart.known.items())
        assert all(chart.cell_field(column).read(value) == value for (_, column), value in chart.practice.items())
    assert 9 < charts["naval-aaa"].practice["close-defense", "deck"] <= 13


def test_the_command_line_and_quick_roll_serve_this_game(tmp_path, capsys):
    main(["resolve", GAME, "ship-damage", "limit=7", "result=S", "hull=yes", "--json", "--data", str(tmp_path)])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["result"], printed["dice"], printed["practice"]) == ({"dp": 4, "status": "crippled"}, [], False)
    main(["resolve", GAME, "csar-simple", "side=nato", "--odds", "--json", "--data", str(tmp_path)])
    assert {"result": {"crew": "rescued"}, "p": "2/5"} in json.loads(capsys.readouterr().out)["odds"]

    client = Served(tmp_path, GAME).app.test_client()
    for procedure in game_named(GAME).procedures.values():
        assert procedure.title.replace("'", "&#39;") in client.get(f"/quick/{GAME}/{procedure.id}").text
