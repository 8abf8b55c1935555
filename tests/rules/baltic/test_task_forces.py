"""Setting up, orders of battle, searches and corrections."""

import pytest

from referee.engine.catalogue import CATALOGUE
from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL, Ship, TaskForce
from tests.support.baltic import FLEET, FLIGHTS, GAME, SURE, order, raid, resolve, two
from tests.support.play import Play
from tests.support.served import Served


def test_a_sixth_ship_is_refused_with_its_rule_and_changes_nothing():
    play = Play(GAME, order(*(f"nato,S{n},FF" for n in range(6))))
    before = dict(play.view().things.by_id), play.view("nato").seq
    with pytest.raises(Refusal, match=r"6 ships.*35\.21"):
        play.do("nato", "form-task-force", ships=[f"S{n}" for n in range(6)], hex="2012", anyway=True)
    assert (play.view().things.by_id, play.view("nato").seq) == before


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([f"nato,S{n},FF,,2012" for n in range(6)], r"35\.21"),
        (["nato,A,FF,,2012,1", "nato,B,FF,,2013,1"], "one task force, yet in 2012 and 2013"),
        (["nato,A,FF,,2012,1", "nato,B,FF,,2012,2"], "do not stack"),
        (["nato,A,dummy,,2012"], "number of ships it claims"),
        (["nato,A,FF,,2012,,,,,,20-10"], "column ewr"),
        (["nato,A,FF,,2012,,,,,,,,Goalkeeper"], "column aaa"),
        (["nato,A,air,,,,,,,,,,,,,,,2,,Harpoon"], "how many it carries"),
    ],
)
def test_a_faulty_order_of_battle_is_refused(rows, reason):
    with pytest.raises(Refusal, match=reason):
        Play(GAME, order(*rows))


def test_dummies_keep_to_the_allowance_and_never_come_back():
    play = Play(GAME, order(FLEET), wp_dummies=1)
    with pytest.raises(Refusal, match=r"do not stack.*35\.2"):
        play.do("wp", "add-dummy", hex="3414", claims="2")
    play.do("wp", "add-dummy", hex="3118", claims="2", number=7)
    with pytest.raises(Refusal, match=r"allowance.*35\.22"):
        play.do("wp", "add-dummy", hex="3119", claims="2")
    play.go_to("radar")
    assert "TF 7" not in [label.split("\n")[0] for _, label in play.fields("wp", "tf-radar")["radars"].choices]
    play.do("wp", "remove-dummy")
    assert [force.hex for force in play.view("nato").all(TaskForce)] == ["3414"]
    with pytest.raises(Refusal, match=r"once play has begun.*35\.22"):
        play.do("wp", "add-dummy", hex="3119", claims="2")


def test_the_enemys_hidden_hex_is_not_refused_and_the_clash_is_named_at_deployment():
    play = Play(GAME, order(FLEET), nato_dummies=1)
    play.do("nato", "add-dummy", hex="3414", claims="1")
    assert "Both sides chose 3414" in play.go_to("radar").log("table")


def test_a_scenarios_task_force_with_no_hex_is_offered_whole():
    play = Play(GAME, order("nato,A,FF,,,4", "nato,B,FF,,,4", "nato,C,FF,,,6"))
    play.do("nato", "form-task-force", hex="2012")
    assert (play["TF 4"].count, play["C"].force) == (2, "")


def test_the_home_page_offers_only_what_has_a_use():
    play = raid(phase="detection")
    assert [each.id for each in offers.usable(play.view("nato"), now=True)] == ["search"]
    assert offers.usable(play.view("wp"), now=True) == []


def test_a_class_is_typed_once():
    box = {(CATALOGUE, "Koln", column): value for column, value in {"type": "ff", "limit": 9, "aaa": "L"}.items()}
    play = Play(GAME, box=box)
    play.do("nato", "add-ship", like="Koln", quantity=2)
    play.do("nato", "add-ship", model="Thetis", type="ffl", limit=5, ewr="[12/6/6]", helo=True)
    play.do("nato", "add-ship", like="Thetis", name="Sister")
    assert (play["Koln 2"].limit, play["Koln 2"].aaa) == (9, "L")
    assert (play["Sister"].limit, play["Sister"].ewr, play["Sister"].helo) == (5, "[12/6/6]", True)
    assert [name for name, _ in play.fields("wp", "add-ship")["like"].choices] == ["Koln"]


def test_ships_in_port_start_visually_identified():
    play = Play(GAME, order("wp,A,LST,Shelf,,,9,medium"))
    play.do("wp", "form-task-force", hex="3620", in_port=True)
    assert not play.view("nato").all(Ship)
    assert "in port in 3620: 1 Shelf LST" in play.go_to("radar").log("nato")


def test_a_ship_with_only_the_required_columns_plays_and_its_owner_is_asked_the_rest():
    play = raid(fleet="wp,Plain,surface,,3414,1", level=DETECTED, phase="detection")
    play.do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=1, **SURE)
    play.answer("wp", size="small")
    play.go_to("movement").do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="hold")
    play.answer("nato", result_1=3, dice=two(11))
    play.answer("wp", limit=7, target_class="p3", dice=[1])
    assert play["Plain"].status == "sinking"


def test_a_real_game_asks_for_a_missing_cell_once():
    play = raid(phase="detection", practice=False, nato_level="B")
    play.do("nato", "detect")
    play.answer("nato", **{"cell:B": 30})
    play.go_to("detection", turn=2).do("nato", "detect")
    assert not play.question("nato") and "practice" not in play.log()


@pytest.mark.parametrize(
    ("given", "most"),
    [
        ({"method": "visual"}, 6),
        ({"method": "visual", "night": "yes"}, 3),
        ({"method": "visual", "identify": "yes"}, 3),
        ({"method": "visual", "identify": "yes", "night": "yes"}, 1),
        ({"method": "radar"}, 30),
        ({"method": "radar", "altitude": "deck"}, 8),
        ({"method": "radar", "identify": "yes"}, 8),
    ],
)
def test_how_far_a_search_reaches(given, most):
    given = {**given, "aircraft": "practice patrol"}
    assert resolve("naval-detection", two(20), range=most, **given) == {"possible": True, "success": True}
    assert resolve("naval-detection", range=most + 1, **given) == {"possible": False, "success": False}


@pytest.mark.parametrize(
    ("given", "most"),
    [
        ({"method": "visual"}, 4),
        ({"method": "visual", "night": "yes"}, 1),
        ({"method": "ewr", "ewr": "24/12/10"}, 24),
        ({"method": "ewr", "ewr": "24/12/10", "altitude": "deck", "over_land": "yes"}, 12),
        ({"method": "ewr", "ewr": "24/12/10", "altitude": "deck"}, 8),
        ({"method": "ewr", "ewr": "12/6/6", "altitude": "deck"}, 6),
    ],
)
def test_how_far_a_ship_sees(given, most):
    assert resolve("ship-detects-flight", two(20), range=most, **given)["detected"]
    assert not resolve("ship-detects-flight", range=most + 1, **given)["possible"]


def test_one_attempt_of_each_kind_and_a_dummy_goes_when_identified():
    play = raid(fleet="wp,Decoy,dummy,,3414,1,,,,,,,,,,,3", phase="detection")
    search = {"flight": "Petrel", "range": 3}
    play.do("nato", "search", force="TF ? in 3414", method="radar", **search, dice=two(2))
    with pytest.raises(Refusal, match=r"Only one radar detection.*35\.72"):
        play.do("nato", "search", force="TF ? in 3414", method="radar", **search)
    play.do("nato", "search", force="TF ? in 3414", method="visual", **search, **SURE)
    play.do("nato", "search", force="TF 1", method="radar", **search, **SURE)
    assert "TF 1 is a dummy" in play.last("nato") and not play.view("nato").all(TaskForce)


def test_a_disordered_flight_cannot_search_and_levels_never_fall():
    play = raid(level=RADAR, phase="detection")
    play.do("nato", "update-flight", flight="Petrel", disordered=True)
    with pytest.raises(Refusal, match="Disordered"):
        play.do("nato", "search", force="TF 1", flight="Petrel", range=1)
    with pytest.raises(Refusal, match=r"35\.71"):
        play.do("wp", "reveal", force="TF 1", level="detected")


@pytest.mark.parametrize(
    ("hex", "altitude", "night", "seen"),
    [
        ("3415", "high", False, True),
        ("3416", "low", False, False),
        ("3415", "medium", True, False),
        ("3415", "low", True, True),
    ],
)
def test_a_flight_next_to_a_ship_is_identified(hex, altitude, night, seen):
    play = raid(night=night)
    play.do("nato", "update-flight", flight="Kestrel", hex=hex, altitude=altitude)
    assert ("2 × Practice bomber" in play.log("wp")) == seen


def test_corrections_reach_the_enemy_only_where_it_can_see():
    play = raid(level=DETECTED)
    heard = play.view("nato").seq
    play.do("wp", "set-hits", unit="Flint", hits=4)
    play.do("wp", "edit-ship", unit="Flint", limit=8, erase=["sam"])
    assert play.view("nato").seq == heard and (play["Flint"].status, play["Flint"].sam) == ("damaged", "")
    play.do("wp", "place", unit="Flint", hex="3515")
    assert "now in 3515" in play.last("nato") and "Flint" not in play.log("nato")
    play = raid(level=VISUAL)
    play.do("wp", "set-hits", unit="Flint", hits=4)
    assert "TF 1 ship 3: Scree FFL · small · 4/7 DP" in play.last("nato")


def test_the_json_view_lists_ships_and_counters(tmp_path):
    game = Served(tmp_path, GAME, "side,name,type,hex\nwp,Granite,surface,412\nnato,Alder,DDG,").go_to("detection")

    def units(seat):
        found = game.request(seat, "/api/view").json["units"]
        return [(u["side"], u["name"], u["hex"], u["hits"], u["detected"]) for u in found]

    assert units("wp") == [("wp", "Granite", "0412", 0, False)]
    assert units("nato") == [("nato", "Alder", None, 0, False), ("wp", None, "0412", None, False)]
    game.do("nato", "place", unit="Alder", hex="2012")
    game.do("nato", "set-hits", unit="Alder", hits=2)
    assert ("nato", "Alder", "2012", 2, False) in units("nato")
    assert ("nato", None, "2012", None, False) in units("wp")


def test_with_the_sequence_on_cardboard_play_starts_in_turn_one_and_can_end():
    play = Play(GAME, order(FLEET, FLIGHTS), track_sequence=False)
    play.do("umpire", "next-phase")
    assert play.view().one(Turn).number == 1 and play.view("nato").all(TaskForce)
    play.do("umpire", "end-scenario")
    assert play["TF 1"].assessed and play.fields("nato", "recover-flight")


def test_place_fills_a_task_force_to_five_ships_and_only_in_the_set_up():
    play = Play(GAME, order(*(f"nato,S{n},surface" for n in range(6))))
    for n in range(5):
        play.do("nato", "place", unit=f"S{n}", hex="2012")
    assert play.last("nato").endswith("in 2012: 5 ships. [31.2]")
    with pytest.raises(Refusal, match=r"6 ships.*35\.21"):
        play.do("nato", "place", unit="S5", hex="2012")
    play.do("nato", "undo")
    assert [force.count for force in play.view().all(TaskForce)] == [4]
    with pytest.raises(Refusal, match=r"cannot change.*35\.21"):
        play.go_to("detection").do("nato", "place", unit="S5", hex="2012")


def test_a_flight_of_unstated_size_is_counted_before_it_loses_an_aircraft():
    play = raid("nato,Hawk,air")
    play.do("nato", "set-hits", unit="Hawk", hits=2)
    play.do("nato", "update-flight", flight="Hawk")
    play.do("wp", "fire-aaa", force="TF 1", target="NATO flight 1", weapon="3-aaa1", dice=two(20, 20))
    play.answer("nato", number=4)
    assert (play["Hawk"].number, play["Hawk"].damaged, play["Hawk"].gone) == (3, 2, False)


def test_a_force_that_starts_radar_identified_can_be_looked_at_in_turn_one():
    play = Play(GAME, order(FLEET, FLIGHTS)).go_to("radar")
    play.do("wp", "reveal", force="TF 1", level="radar identified")
    play.go_to("detection").do("nato", "search", force="TF 1", flight="Petrel", method="visual", range=3, **SURE)
    assert play["TF 1"].level == VISUAL


def test_a_ship_hit_by_an_arm_alone_is_still_only_a_ship_at_assessment():
    play = raid(fleet="wp,A,FF,,3414,1,,,,,12/6/6", level=DETECTED)
    play.set("A", out=["ewr"])
    play.do("umpire", "end-scenario")
    view = play.view("nato")
    assert view.all(TaskForce)[0].card(view).detail == "3414 · 1 ship"


def test_a_missing_recovery_modifier_does_not_tell_the_enemy_of_damage():
    play = Play(GAME, order(FLEET, FLIGHTS), practice=False).go_to("movement")
    play.do("nato", "set-hits", unit="Kestrel", hits=1)
    play.do("nato", "recover-flight", flight="Kestrel")
    play.answer("nato", **{"cell:DRM": -3}, dice=two(10))
    assert "all aircraft are safe" in play.last("wp") and "damaged" not in play.log("wp").lower()


def test_the_umpires_correction_of_dp_reaches_an_enemy_who_counts_them():
    play = raid(level=RADAR)
    play.do("umpire", "correct-anything", kind="ship", thing="Flint", **{"set:dp": 4})
    assert "corrects TF 1 ship 3" in play.last("nato")
    assert sorted(ship.dp for ship in play.view("nato").all(Ship)) == [0, 0, 4]


def test_the_umpire_cannot_set_a_level_of_detection_that_does_not_exist():
    with pytest.raises(Refusal, match="between 0 and 3"):
        raid().do("umpire", "correct-anything", kind="task-force", thing="TF 1", **{"set:level": 4})
