"""Launches, missile flights, defensive fire and damage."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from referee.engine.state.questions import Question
from referee.rules.baltic.attacks.launches import flights_of
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import DETECTED, RADAR, VISUAL
from referee.rules.baltic.scenario.victory import score
from tests.support.baltic import harpoons, raid, resolve, two

MISSILES = "NATO missiles 1"
ESCORT = "nato,Alder,DDG,Oak,2014,5,14,medium,P1\nwp,Albatros,mpa,Practice patrol"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"range": 1}, r"2 to 20 hexes.*17\.82"),
        ({"range": 21}, r"2 to 20 hexes.*17\.82"),
        ({"altitude": "medium"}, r"from Deck or Low.*17\.82"),
        ({"ahead": False}, r"forward arc.*17\.82"),
        ({"moved": False}, r"spending an MP.*17\.82"),
        ({"obstacle": True}, r"Urban.*17\.82"),
        ({"speed": 6}, r"16\.23"),
        ({"shots": 7}, r"carries 6.*17\.82"),
    ],
)
def test_an_illegal_launch_is_refused_with_its_rule_and_changes_nothing(change, reason):
    play = raid(level=RADAR)
    before = dict(play.view().things.by_id), play.log()
    with pytest.raises(Refusal, match=reason):
        play.do("nato", "asm-launch", **{"flight": "Osprey", "force": "TF 1", "range": 6, **change})
    assert (play.view().things.by_id, play.log()) == before


@pytest.mark.parametrize(
    ("action", "fields", "rule"),
    [
        ("asm-launch", {"flight": "Osprey", "range": 6}, r"17\.82"),
        ("bomb-run", {"flight": "Kestrel"}, r"35\.81"),
        ("arm-attack", {"flight": "Shrike"}, r"35\.83"),
    ],
)
def test_no_override_attacks_an_unidentified_force_or_a_silent_radar(action, fields, rule):
    with pytest.raises(Refusal, match=rule):
        raid(level=DETECTED).do("nato", action, **fields, force="TF 1", anyway=True)


def offered(play, action):
    fields = play.fields("nato", action)
    return [label.partition("\n")[0].split()[0] for _, label in fields["flight"].choices] if fields else []


@pytest.mark.parametrize("state", [{"emptied": 1}, {"aborted": True}])
def test_a_flight_that_is_spent_or_has_aborted_is_offered_no_attack(state):
    play = raid(level=RADAR)
    attacks = "bomb-run", "arm-attack", "asm-launch"
    armed = [["Kestrel", "Shrike", "Osprey"], ["Shrike", "Kestrel"], ["Osprey"]]
    assert [offered(play, each) for each in attacks] == armed
    play.set("Kestrel", **state)
    play.set("Osprey", **state)
    assert [offered(play, each) for each in attacks] == [["Shrike"], ["Shrike"], []]


def test_a_flight_marked_as_spent_by_mistake_gets_its_attack_back():
    play = raid(level=RADAR)
    play.set("Kestrel", emptied=1)
    play.do("nato", "update-flight", flight="Kestrel", rearmed=True)
    assert "Kestrel" in offered(play, "bomb-run") and not play["Kestrel"].rejoin_by


def test_one_target_a_turn_rockets_only_on_the_deck_and_patrols_do_not_attack():
    play = raid("wp,Gneiss,FF,,3616,2,9,medium", level=RADAR)
    play.do("wp", "reveal", force="TF 2", level="radar identified")
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=6)
    with pytest.raises(Refusal, match="share one target"):
        play.do("nato", "asm-launch", flight="Osprey", force="TF 2", shots=1, range=6)
    with pytest.raises(Refusal, match=r"17\.63"):
        play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="level", altitude="low", rockets=True)
    with pytest.raises(Refusal, match="not one you can pick"):
        play.do("nato", "bomb-run", flight="Petrel", force="TF 1")
    with pytest.raises(Refusal, match="turn after launch"):
        play.do("nato", "missile-run")


@given(st.integers(1, 32))
def test_missiles_form_the_fewest_flights(missiles):
    flights = flights_of(missiles)
    assert sum(flights) == missiles and len(flights) == -(-missiles // 4) and set(flights[:-1]) <= {4}


def test_a_missile_turns_once_keeps_out_of_sweden_and_is_lost_in_the_track_phase():
    play = harpoons(raid(level=RADAR))
    play.do("nato", "asm-flight", missiles=MISSILES, turn="60", detected=True)
    with pytest.raises(Refusal, match="only 1 turn"):
        play.do("nato", "asm-flight", missiles=MISSILES, turn="-30")
    with pytest.raises(Refusal, match=r"29\.22"):
        play.do("nato", "asm-flight", missiles=MISSILES, sweden=True)
    assert play[MISSILES].detected and not play.go_to("admin")[MISSILES].detected


def test_an_as_6_turns_twice_can_be_intercepted_and_dives_from_medium():
    play = raid("nato,Whale,air,Big,,,,,,,,,,,,,,1,naval-strike,AS-6,2", level=RADAR)
    play.do("nato", "asm-launch", flight="Whale", force="TF 1", range=30, altitude="high")
    play.go_to("admin").go_to("movement")
    for _ in range(2):
        play.do("nato", "asm-flight", missiles=MISSILES, turn="60")
    play.do("wp", "engage-missiles", by="aircraft")
    play.answer("wp", kills=1)
    play.do("nato", "missile-run")
    assert (play[MISSILES].number, play[MISSILES].altitude, score(play.view(), "wp")) == (1, "medium", 1)


def test_aircraft_cannot_engage_a_harpoon():
    play = harpoons(raid(level=RADAR))
    play.do("wp", "engage-missiles", by="aircraft")
    assert "cannot engage" in play.last("wp") and not play.question("wp")


@pytest.mark.parametrize("trouble", [{"disordered": True}, {"aborted": True}, {"evasion": "bvr-avoid"}, {"number": 0}])
def test_a_launcher_in_trouble_spoils_the_data_link(trouble):
    play = harpoons(raid(level=VISUAL))
    play.do("nato", "update-flight", flight="Osprey", **trouble)
    play.do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="impact", dice=two(2))
    assert "+1 EW, −2 Poor Data Link" in play.last("nato") and not play.view().all(Missiles)


def test_close_defense_covers_only_its_own_ship_and_depletes_over_a_phase():
    play = harpoons(raid(level=VISUAL), 6)
    play.do("nato", "missile-run", missiles=MISSILES, dice=[1, 1, 5, 5])
    play.answer("wp", fire="close-defense", dice=[*two(2, 2), 6, *two(2, 2, 2, 2)])
    assert play["TF 1"].radar_on and not play["Granite"].depleted
    play.do("nato", "missile-run", dice=[1, 1])
    play.answer("wp", fire="close-defense", dice=[*two(20, 20, 20, 20), 7])
    assert "rolled 7, −3 attacks after the first → 4: depleted" in play.last("wp")
    assert "deplet" not in play.log("nato") and score(play.view(), "wp") == 2


def test_a_salvo_is_summed_up_by_ship():
    play = harpoons(raid(level=RADAR), 3)
    play.do("nato", "missile-run", dice=[10, 1, 1])
    critical, ewr, hull = two(20, 20), 4, 1
    play.answer("wp", fire="impact", dice=[*two(2), *critical, ewr, *critical, hull])
    assert "3 × Harpoon attack TF 1: 21 DP on ship 1." in play.last("nato")


def test_a_sam_fires_from_the_defenders_menu_and_any_hit_downs_a_missile():
    play = raid(level=RADAR)
    play.do("nato", "asm-launch", flight="Osprey", force="TF 1", shots=1, range=6)
    play.go_to("acquisition").do("wp", "sam-acquire", force="TF 1", target=MISSILES, range=6, state="full", quick=True)
    play.go_to("movement").do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="1-sam1")
    play.answer("wp", shots=2)
    play.answer("wp", sam_1="D", sam_2="K")
    assert not play.view().all(Missiles) and not play.question("wp")
    assert (score(play.view(), "wp"), play["Granite"].spent, play["Granite"].dp) == (1, {"sam1": 2}, 0)


def test_missiles_downed_by_a_loal_attack_during_their_run_never_strike():
    play = harpoons(raid(level=RADAR), 1)
    play.do("nato", "missile-run", dice=[1])
    play.do("wp", "naval-sam", force="TF 1", target=MISSILES, loal=True)
    card = next(each for each in play.view("wp").all(Question) if each.fields[0].name == "fire")
    with pytest.raises(Refusal, match="Outcome of the SAM attack"):
        play.match.submit(Submission("wp", card.id, {"fire": "impact"}), Record("", "wp"))
    play.answer("wp", sam_1="K", dice=[])
    assert score(play.view(), "wp") == 1
    assert not play.question("wp") and play["Granite"].dp == 0 and "skipped" not in play.log()


def test_a_sam_needs_radar_acquisition_and_stock_and_loses_a_flight_below_the_horizon():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel", hex="3420")
    aim = {"force": "TF 1", "target": "NATO flight 1", "mount": "1-sam1"}
    with pytest.raises(Refusal, match="only a LOAL"):
        play.do("wp", "naval-sam", **aim)
    play.go_to("acquisition").do("wp", "sam-acquire", **aim, state="full", quick=True)
    assert "Granite" not in play.log("nato") and play.view("nato").all(Acquisition)[0].system == ""
    play.go_to("movement").do("wp", "naval-sam", **aim, shots=2)
    play.answer("wp", sam_1="avoid")
    assert play["Petrel"].evasion == "sam-avoid"
    with pytest.raises(Refusal, match="1 missile left"):
        play.do("wp", "naval-sam", **aim, shots=2)
    play.do("nato", "update-flight", flight="Petrel", hex="3423", altitude="deck")
    assert play.view().all(Acquisition)
    play.do("nato", "update-flight", flight="Petrel", hex="3424")
    assert not play.view().all(Acquisition)


@pytest.mark.parametrize("harm", [{"out": ["sam1"]}, {"dp": 18}])
def test_the_marker_of_a_sam_that_is_out_can_be_lifted_with_the_radar_on(harm):
    play = raid()
    play.do("nato", "update-flight", flight="Petrel")
    play.go_to("acquisition").do("wp", "sam-acquire", force="TF 1", mount="1-sam1", range=4, state="full", quick=True)
    play.set("Granite", **harm)
    assert "lift the marker" in play.go_to("admin").last("wp") and "lift" not in play.log("nato")
    play.do("wp", "sam-release", markers=[play.view("wp").all(Acquisition)[0].id])
    assert play["TF 1"].radar_on and not play.view("nato").all(Acquisition)


def test_radar_aaa_fires_once_a_turn_and_any_damage_aborts_a_patrol():
    play = raid()
    play.do("nato", "update-flight", flight="Petrel")
    shot = {"force": "TF 1", "target": "NATO flight 1", "weapon": "3-aaa1", "altitude": "deck", "speed": 3}
    with pytest.raises(Refusal, match=r"one hex.*35\.51"):
        play.do("wp", "fire-aaa", **shot, range=2)
    play.do("wp", "fire-aaa", **shot, range=1, dice=two(20, 11))
    assert play["TF 1"].radar_on and play["TF 1"].aaa_fired and play["Petrel"].aborted
    assert "medium" not in play.log("nato").lower()
    with pytest.raises(Refusal, match="has fired"):
        play.do("wp", "fire-aaa", **shot)
    play.go_to("movement", turn=2).do("wp", "fire-aaa", **shot, dice=two(2))


def ssm_game():
    play = raid(ESCORT, ssms="wp")
    play.do("nato", "reveal", force="TF 5", level="radar identified")
    return play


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
    assert f"SSM launches: {first.upper()}." in play.last("table")


def test_a_flight_can_split_its_bombs_between_ships():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.answer("wp", fire="hold")
    play.answer("nato", ship="2", aircraft_2="3", result_2=3, result_3=3, dice=[*two(11), 4, *two(11), 1])
    assert [play[name].dp for name in ("Granite", "Basalt", "Flint")] == [0, 6, 7]


def test_aaa_at_a_flight_on_its_bomb_run_has_the_modifier_and_the_survivors_attack():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.do("wp", "fire-aaa", weapon="1-aaa2", dice=two(20, 20))
    assert "−1 speed 4, +1 bomb run" in play.last("wp") and play["Kestrel"].number == 1
    play.answer("wp", fire="hold")
    play.answer("nato", ship="2", result_2=3, dice=[*two(11), 4])
    assert [play[name].dp for name in ("Basalt", "Flint")] == [6, 0]
    assert not play.fields("wp", "fire-aaa", target="NATO flight 1")["bomb_run"].default


@pytest.mark.parametrize(("moved", "range"), [({}, None), ({"hex": "3014"}, 10)])
def test_no_range_is_worked_out_from_a_hex_that_missiles_have_left(moved, range):
    play = ssm_game().go_to("first-ssms")
    play.do("wp", "ssm-launch", ship="Basalt", force="TF 5")
    assert play.go_to("detection").fields("nato", "watch")["range"].default == 14
    play.go_to("movement")
    if moved:
        play.do("wp", "asm-flight", **moved)
    assert play.go_to("detection").fields("nato", "watch")["range"].default == range


def test_guided_shots_are_rolled_one_by_one_and_a_sinking_ship_loses_everything():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", profile="lgb-level")
    play.answer("wp", fire="hold")
    play.answer("nato", ship="3", dice=[*two(20, 20), 4, *two(20, 20), 1])
    assert (play["Flint"].dp, play["Flint"].status, play["Flint"].undamaged()) == (10, "sinking", [])
    assert play["Kestrel"].emptied == 1


@pytest.mark.parametrize(
    ("procedure", "values", "dice", "result"),
    [
        ("ship-attack", {"result": 3}, two(11), {"damage": "H", "dp": 6}),
        ("ship-attack", {"result": 0}, [], {"damage": "none", "dp": 0}),
        ("asm-attack", {"bonus": 2, "poor_link": "yes"}, two(16, 9), {"damage": "H", "dp": 6}),
        ("naval-aaa", {"gun": "light", "mounts": 9, "speed": 3}, two(20, 11), {"effect": "D"}),
        ("naval-aaa", {"gun": "light", "mounts": 1, "speed": 3}, two(20, 11), {"effect": "none"}),
        ("missile-target", {"ships": 1}, [], {"ship": 1}),
        ("missile-flights", {"missiles": 6}, [], {"flights": [4, 2]}),
        ("sea-horizon", {"range": 8, "altitude": "deck"}, [], {"blocked": False, "acquisition_lost": False}),
        ("sea-horizon", {"range": 9, "altitude": "deck"}, [], {"blocked": True, "acquisition_lost": True}),
        (
            "sea-horizon",
            {"range": 9, "altitude": "deck", "dived": "y"},
            [],
            {"blocked": True, "acquisition_lost": False},
        ),
    ],
)
def test_rolls_with_no_game(procedure, values, dice, result):
    assert resolve(procedure, dice, **values) == result


@given(st.integers(1, 40), st.integers(0, 45), st.sampled_from("SHT"), st.booleans())
def test_ship_damage(limit, dp, result, hull):
    done = resolve("ship-damage", limit=limit, dp=dp, result=result, hull="yes" if hull else "no")
    assert done["dp"] == (dp if dp >= limit else dp + {"S": 3, "H": 6, "T": 10}[result] + hull)
    assert (done["status"] == "sinking") == (done["dp"] >= limit)
    assert (done["status"] == "damaged") == (2 * done["dp"] <= limit)
